"""The engines ranked against a delivery, beside their ranks against other references."""

from functools import partial

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from vetra.metrics.catalogue import METRICS
from vetra.metrics.significance import Standing
from vetra.wording import counted
from vetra.workflows.metrics.bias import Ranking, ReferenceBias, reference_bias
from vetra_ui.metrics.page import Page, metric_box
from vetra_ui.session import Session
from vetra_ui.theme import colour
from vetra_ui.widgets.basics import STRETCH, Item, column, label, refill, scrolling
from vetra_ui.widgets.cells import Drawing, TableColumn
from vetra_ui.widgets.painting import row_height
from vetra_ui.widgets.table import Table

_DOT_RADIUS = 3.5


class BiasPage(Page):
    title = "Reference bias"
    workbook_name = "engine ranking.xlsx"
    needs_one_delivery = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.ranked_by = metric_box("bleu")
        self.ranked_by.activated.connect(lambda: self.refresh())
        self._rankings = QWidget()
        advice = label(
            "A reference that was post-edited from an engine lifts that engine's score.", "muted", wrap=False
        )
        self.lay_out(
            [label("Rank the engines by", wrap=False), self.ranked_by, advice, STRETCH],
            scrolling(column(self._rankings, STRETCH)),
        )

    def load(self) -> None:
        metric = METRICS[self.ranked_by.currentData()]
        self.compute(
            partial(reference_bias, delivery=self.session.chosen_delivery, metric=metric), self._present
        )

    def _present(self, bias: ReferenceBias) -> None:
        items: list[Item] = [label(remark, "notice") for remark in bias.remarks]
        for ranking in bias.rankings:
            title = f"Against {ranking.title} · {counted(ranking.segments, 'segment')}"
            table = Table(title, _columns(bias, ranking))
            table.show_rows(ranking.standings)
            table.setFixedHeight(
                table.horizontalHeader().sizeHint().height() + len(table.rows) * row_height(1) + 4
            )
            items += [label(title, "heading"), table]
        refill(self._rankings, *items, label(bias.method, "muted"))
        self.show_result()


def _columns(bias: ReferenceBias, ranking: Ranking) -> list[TableColumn[Standing]]:
    standings = [standing for each in bias.rankings for standing in each.standings]
    scale = min(each.low for each in standings), max(each.high for each in standings)

    def interval(row: Standing) -> str:
        return f"{bias.metric.shown(row.low)} to {bias.metric.shown(row.high)}"

    return [
        TableColumn("Rank", lambda row: row.rank, 4, "d"),
        TableColumn("Engine", lambda row: row.system, 20),
        TableColumn(bias.metric.name, lambda row: row.score, 6, f".{bias.metric.decimals}f"),
        TableColumn("95% interval", interval, 14, sort_key=lambda row: row.low),
        TableColumn(
            "",
            lambda row: Drawing(partial(_paint_interval, row, scale), interval(row)),
            sort_key=lambda row: row.score,
            help="The score and its interval, on one scale for all rankings",
        ),
        TableColumn(
            "Ahead of the next",
            ranking.lead_over_next,
            16,
            help="Whether the gap to the engine below is more than chance, by a paired bootstrap test",
        ),
        TableColumn(
            "Change", partial(bias.movement, ranking), 17, help="Of score and rank, since the first ranking"
        ),
    ]


def _paint_interval(standing: Standing, scale: tuple[float, float], painter: QPainter, area: QRect) -> None:
    def point(score: float) -> QPointF:
        share = (score - scale[0]) / (scale[1] - scale[0] or 1)
        return QPointF(area.left() + share * area.width(), area.center().y())

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour("line"))
    painter.drawLine(point(scale[0]), point(scale[1]))
    painter.setPen(QPen(colour("accent"), 2))
    painter.setBrush(colour("accent"))
    painter.drawLine(point(standing.low), point(standing.high))
    painter.drawEllipse(point(standing.score), _DOT_RADIUS, _DOT_RADIUS)
