"""Every metric for a delivery and one other text, as a whole and by document."""

from functools import partial

from PySide6.QtCore import Qt

from vetra.metrics.catalogue import find_metrics
from vetra.metrics.comparands import Comparand
from vetra.metrics.scoring import Score
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.metrics.figures import Document, Figures, compare
from vetra.workflows.metrics.pairs import list_comparands
from vetra_ui.metrics.comparand_box import ComparandBox
from vetra_ui.metrics.dialogs import ask_for_column
from vetra_ui.metrics.page import Page, split
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, label
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.table import Table

_SCORE_COLUMNS: list[TableColumn[Score]] = [
    TableColumn("Metric", lambda row: row.metric.name, 16),
    TableColumn("Score", lambda row: row.metric.shown(row.score), 6, "s", lambda row: row.score),
    TableColumn("Closer is", lambda row: row.metric.direction, 7),
    TableColumn("What it counts", lambda row: row.metric.description),
    TableColumn(
        "Signature", lambda row: row.signature, help="The settings behind the score. Quote it with it."
    ),
]


class ComparePage(Page):
    title = "Compare"
    workbook_name = "comparison.xlsx"
    needs_one_delivery = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.against = ComparandBox()
        self.against.activated.connect(lambda: self.refresh())
        self._extent = label(role="muted", wrap=False)
        self.scores = Table("Scores", _SCORE_COLUMNS)
        self.documents: Table[Document] = Table("Documents", [], opened=self._review)
        add = button("Add a metric column…", partial(ask_for_column, session), icon_name="columns")
        self.lay_out(
            [label("Compare with", wrap=False), self.against, self._extent, STRETCH, add],
            split(Qt.Orientation.Vertical, {self.scores: 3, self.documents: 2}),
        )

    def load(self) -> None:
        self._extent.clear()
        self.session.run.query(
            self, partial(list_comparands, deliveries=[self.session.chosen_delivery]), self._offer
        )

    def _offer(self, titles: dict[Comparand, str]) -> None:
        self.against.offer(titles)
        if delivery := self.session.delivery:
            work = partial(
                compare, delivery=delivery, comparand=self.against.chosen, metrics=find_metrics([])
            )
            self.compute(work, self._present)

    def _present(self, figures: Figures) -> None:
        delivery = self.session.chosen_delivery
        self._extent.setText(
            f"{figures.totals[0].segments:,} of {delivery.size:,} segments; the delivery is the reference"
        )
        self.scores.show_rows(figures.totals)
        self.documents.setVisible(bool(figures.documents))
        self.documents.show_rows(
            figures.documents,
            [
                TableColumn("Document", lambda row: row.name),
                TableColumn("Segments", lambda row: row.segments, 5, ","),
                *map(_document_column, figures.totals),
            ],
        )
        self.show_result()

    def _review(self, document: Document, _column: str) -> None:
        self.session.review(SegmentQuery((self.session.chosen_delivery.id,), doc=document.name))


def _document_column(total: Score) -> TableColumn[Document]:
    metric = total.metric
    return TableColumn(
        metric.name, lambda row: row.scores[metric.id], 5, f".{metric.decimals}f", help=metric.description
    )
