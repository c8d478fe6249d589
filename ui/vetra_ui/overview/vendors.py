"""The vendors' scorecards."""

from collections.abc import Sequence
from functools import partial

from vetra.overview.scorecard import Scorecard, by_vendor
from vetra.workflows.browsing import SegmentIndex, SegmentQuery
from vetra.workflows.overview.status import statuses_for
from vetra.workflows.project import Project
from vetra_ui.overview.drawings import interval
from vetra_ui.overview.report_dialog import ReportDialog
from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, label, row
from vetra_ui.widgets.cells import Cell, TableColumn
from vetra_ui.widgets.table import Table

_VENDOR: TableColumn[Scorecard] = TableColumn("Vendor", lambda card: card.vendor, 24)
_DELIVERY: TableColumn[Scorecard] = TableColumn(
    "Delivery", lambda card: card.statuses[0].facts.delivery.name, 24
)
_DEFECTS = "First-pass defect rate"
_FILTER_OF_COLUMN = {
    "Rating coverage": "unscored",
    "Post-edit share": "post-edited",
    "Edit effort": "repaired",
}
_ABOUT_BATCHES = ("Rounds to accept", "Turnaround")
_EXPLANATION = (
    "First-pass defects are the defective and suspect segments as first delivered, so repairs do not lower "
    "the rate. The bar is its 95% interval. Double-click a figure, or press Enter, to see what is behind it."
)


class VendorsScreen(Screen):
    title = "Vendors"
    icon = "vendors"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._cards: list[Scorecard] = []
        self.vendors = Table("Vendor scorecards", _columns(_VENDOR, []), lines=2, opened=self._open)
        self.deliveries = Table("Its deliveries", _columns(_DELIVERY, []), lines=2, opened=self._open)
        self._heading = label(role="heading", wrap=False)
        report = button("Report on this vendor…", self._report, icon_name="report")
        layout = column(
            label(_EXPLANATION, "muted"), self.vendors, row(self._heading, STRETCH, report), self.deliveries
        )
        self.setLayout(layout)
        self.setFocusProxy(self.vendors)
        self.vendors.selectionModel().currentRowChanged.connect(self._show_deliveries)

    def refresh(self) -> None:
        self.session.run.query(self, partial(_load, index=self.session.index), self._present)

    def _present(self, cards: list[Scorecard]) -> None:
        self._cards, vendors = cards, by_vendor(cards)
        self.vendors.show_rows(vendors, _columns(_VENDOR, vendors))
        if not self.vendors.current_row():
            self.vendors.selectRow(0)

    def _show_deliveries(self) -> None:
        if chosen := self.vendors.current_row():
            own = [card for card in self._cards if card.vendor == chosen.vendor]
            own.sort(key=lambda card: (card.first_rated > 0, card.defect_rate or 0), reverse=True)
            self._heading.setText(f"{chosen.vendor}, by delivery")
            self.deliveries.show_rows(own, _columns(_DELIVERY, own))

    def _open(self, card: Scorecard, title: str) -> None:
        delivery_ids = tuple(status.facts.delivery.id for status in card.statuses)
        if title == _DEFECTS:
            heading = f"First-pass defects of {card.vendor}"
            self.session.review(SegmentQuery(delivery_ids, segment_ids=card.first_defect_ids, title=heading))
        elif title in _ABOUT_BATCHES:
            self.session.show_screen("Repairs")
        else:
            self.session.review(SegmentQuery(delivery_ids, _FILTER_OF_COLUMN.get(title, "all")))

    def _report(self) -> None:
        card = self.vendors.current_row()
        ReportDialog(self.session, card.vendor if card else None).open()


def _load(project: Project, index: SegmentIndex) -> list[Scorecard]:
    # Edit effort brings sacreBLEU with it, which the window need not wait for when it starts.
    from vetra.workflows.overview.scorecards import delivery_scorecards

    return delivery_scorecards(project, index, statuses_for(project, index.deliveries))


def _columns(first: TableColumn[Scorecard], cards: Sequence[Scorecard]) -> list[TableColumn[Scorecard]]:
    most = max((card.defect_interval[1] for card in cards if card.defect_interval), default=1)

    def defects(card: Scorecard) -> Cell:
        rate, bounds, words = card.defect_rate, card.defect_interval, card.describe_defect_rate()
        return interval(rate, bounds, most, words) if rate is not None and bounds else words

    return [
        first,
        TableColumn("Signed off", lambda card: f"{card.signed_off:,} of {len(card.statuses):,}", 9),
        TableColumn("Segments", lambda card: card.segments, 8, ","),
        TableColumn(_DEFECTS, defects, sort_key=lambda card: card.defect_rate),
        TableColumn(
            "Rating coverage",
            lambda card: card.coverage,
            6,
            ".0%",
            help="Rated as first delivered. It opens the unscored ones",
        ),
        TableColumn(
            "Post-edit share",
            lambda card: card.post_edit_share,
            6,
            ".0%",
            help="Of the deliveries that could be screened",
        ),
        TableColumn(
            "Rounds to accept",
            lambda card: card.rounds_to_acceptance,
            6,
            ".1f",
            help="Repair rounds, on average, of signed-off deliveries",
        ),
        TableColumn(
            "Turnaround",
            lambda card: None if card.turnaround is None else f"{card.turnaround:.1f} days",
            6,
            "s",
            lambda card: card.turnaround,
            "From sending a batch to reading it back, on average",
        ),
        TableColumn(
            "Edit effort",
            lambda card: card.repair_effort,
            6,
            ".0%",
            help="Word edits for each word of its repairs (HTER)",
        ),
    ]
