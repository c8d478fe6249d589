"""The Estimate screen: how far the predictions can be trusted, and where they say to look first."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from vetra.estimation.basis import NOT_A_RATING, Basis
from vetra.estimation.meaning import Grasp
from vetra.languages import language_name
from vetra.model import Delivery
from vetra.wording import counted, local_time
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.estimation.reading import (
    MEANING_MATCH,
    PREDICTED_DA,
    DocumentEstimate,
    Estimate,
    list_bases,
    read_estimate,
)
from vetra.workflows.project import Project
from vetra_ui.estimation.dialog import ask_to_estimate
from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    card,
    column,
    empty_state,
    label,
    panel,
    refill,
    row,
)
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

if TYPE_CHECKING:
    from vetra_ui.widgets.charts import Scatter

_Listed = tuple[Delivery, Basis]

_INVITATION = (
    "Vetra can predict each segment's DA without a reference, so that review and rating go first where the "
    "defects are. It works with no ratings, and learns from those that you add."
)
_DOCUMENT_COLUMNS: list[TableColumn[DocumentEstimate]] = [
    TableColumn("Document", lambda each: each.doc),
    TableColumn("Segments", lambda each: each.segments, 8, ","),
    TableColumn("Predicted DA", lambda each: each.predicted_da, 12, ".0f", help="The mean of its segments"),
    TableColumn("Lowest predicted", lambda each: each.lowest_predicted_da, 15, ".0f"),
    TableColumn("Rated", lambda each: each.rated, 6, ",", help="How many of its segments raters have scored"),
    TableColumn("Rated DA", lambda each: each.da, 10, ".0f", help="The mean of those scores"),
]


def _meaning_of(basis: Basis) -> str:
    return "muted" if not basis.accuracy else "good" if basis.orders else "warning"


def _figure(name: str, listed: _Listed) -> float | None:
    accuracy = listed[1].accuracy
    return getattr(accuracy, name) if accuracy else None


_DELIVERY_COLUMNS: list[TableColumn[_Listed]] = [
    TableColumn("Delivery", lambda each: each[0].name),
    TableColumn("Language", lambda each: language_name(each[0].lang)),
    TableColumn("Predictions", lambda each: [Pill(each[1].verdict, _meaning_of(each[1]))], 22),
    TableColumn("Tested on", partial(_figure, "ratings"), 10, ",", help="Rated segments, cross-validated"),
    TableColumn("Pearson", partial(_figure, "pearson"), 9, ".2f"),
    TableColumn("MAE", partial(_figure, "mae"), 6, ".1f", help="The mean error, in DA points"),
    TableColumn("RMSE", partial(_figure, "rmse"), 7, ".1f"),
    TableColumn(
        "Defects in worst fifth",
        partial(_figure, "share_of_defects_in_worst_fifth"),
        20,
        ".0%",
        help="Of the segments rated defective or suspect. Chance would put 20% there",
    ),
]


def _read(delivery: Delivery | None, project: Project) -> Estimate | list[_Listed] | None:
    return read_estimate(project, delivery) if delivery else list_bases(project)


class EstimateScreen(Screen):
    title = "Estimate"
    icon = "estimate"
    shows = "delivery or all"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.summary = QWidget()
        self.documents = Table(
            "Documents", _DOCUMENT_COLUMNS, opened=lambda each, _: self._review(doc=each.doc)
        )
        self.deliveries = Table(
            "Deliveries", _DELIVERY_COLUMNS, opened=lambda each, _: session.choose_delivery(each[0].id)
        )
        self._documents_pane = panel(
            column(label("Documents, lowest prediction first", "heading"), self.documents)
        )
        self._chart_column = column(label("Rated segments", "heading"))
        self._chart_pane = panel(self._chart_column)
        self._panes = (self._documents_pane, self._chart_pane, self.deliveries)
        below = row(*self._panes, spacing=16)
        below.setStretch(0, 3)
        below.setStretch(1, 2)
        self.setLayout(column(self.summary, below, spacing=14))
        self._show_panes()
        session.measures_changed.connect(self.refresh)

    @cached_property
    def _chart(self) -> "Scatter":
        from vetra_ui.widgets.charts import Scatter

        chart = Scatter(
            "Rated DA against predicted DA", lambda segment_id: self._review(segment_id=segment_id)
        )
        self._chart_column.addWidget(chart, 1)
        return chart

    def refresh(self) -> None:
        self.session.run.query(self, partial(_read, self.session.delivery), self._present)

    def _present(self, found: Estimate | list[_Listed] | None) -> None:
        if isinstance(found, Estimate):
            self._present_delivery(found)
        elif found:
            total = counted(len(self.session.deliveries), "delivery", "deliveries")
            heading = label(f"{len(found):,} of {total} estimated. {NOT_A_RATING}", wrap=False)
            refill(self.summary, row(heading, STRETCH, self._estimate_button("Estimate…")))
            self.deliveries.show_rows(found)
            self._show_panes(self.deliveries)
        else:
            start = self._estimate_button("Estimate quality…", "primary")
            refill(self.summary, empty_state(self.icon, "No predictions yet", _INVITATION, start))
            self._show_panes()

    def _present_delivery(self, found: Estimate) -> None:
        basis, panes = found.basis, []
        if found.documents:
            self.documents.show_rows(found.documents)
            panes.append(self._documents_pane)
        if basis.orders and basis.ratings:
            self._plot(found)
            panes.append(self._chart_pane)
        verdict = label(basis.verdict, _meaning_of(basis), wrap=False)
        summary = card(
            row(label("Predicted DA", "title", wrap=False), verdict, STRETCH),
            label(basis.describe_test()),
            label(f"{basis.describe_teachers()} Estimated {local_time(basis.made_at)}.", "muted"),
            label(NOT_A_RATING, "muted"),
            *(label(remark, "notice") for remark in found.remarks()),
            row(*self._buttons(basis)),
        )
        refill(self.summary, summary, *([] if panes else [STRETCH]))
        self._show_panes(*panes)

    def _plot(self, found: Estimate) -> None:
        from vetra_ui.widgets.charts import Series

        title = "Each predicted without its own rating"
        points = Series(title, "accent", found.predicted, found.da, found.delivery.segment_ids)
        self._chart.show_series([points], "Predicted DA", "Rated DA", square=(0, 100))

    def _buttons(self, basis: Basis) -> list[Item]:
        buttons: list[Item] = []
        if basis.orders:
            buttons.append(button("Review lowest predictions first", self._review, "primary"))
        if basis.grasp == Grasp.KNOWN:
            buttons.append(button("Review weakest meaning match first", partial(self._review, MEANING_MATCH)))
        return [*buttons, STRETCH, self._estimate_button("Estimate again…")]

    def _estimate_button(self, title: str, role: str = "") -> QWidget:
        return button(title, partial(ask_to_estimate, self.session), role)

    def _show_panes(self, *shown: QWidget) -> None:
        for pane in self._panes:
            pane.setVisible(pane in shown)

    def _review(
        self, sort: str = PREDICTED_DA, doc: str | None = None, segment_id: int | None = None
    ) -> None:
        self.session.review(SegmentQuery((self.session.chosen_delivery.id,), doc=doc, sort=sort), segment_id)
