"""Edit effort: each vendor's sums, and each edit before and after."""

from functools import lru_cache, partial

from PySide6.QtCore import Qt

from vetra.metrics.effort import HTER_SIGNATURE, changes
from vetra.model import Segment
from vetra.text import Tag
from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.metrics.effort import (
    Edit,
    EffortReport,
    MeasuredEdit,
    VendorEffort,
    effort_report,
    segment_edits,
)
from vetra_ui.metrics.exporting import ask_to_export_data_set
from vetra_ui.metrics.page import Page, chosen_deliveries, split
from vetra_ui.parts import DetailSection
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, label, refill
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import MarkedText, highlighted
from vetra_ui.widgets.table import Table

_HTER_HELP = f"Edits per word of the later text: 0 is untouched and 1 is rewritten.\n{HTER_SIGNATURE}"
_GAP_SIGN = "+"


@lru_cache(maxsize=256)
def _before_and_after(edit: Edit) -> tuple[MarkedText, MarkedText]:
    removed, insertions, added = changes(edit.earlier, edit.later)
    writing = edit.delivery.lang, edit.delivery.script
    gaps = tuple(Tag(offset, _GAP_SIGN) for offset in insertions)
    return (
        MarkedText(edit.earlier, *writing, gaps, highlighted(removed, "bad")),
        MarkedText(edit.later, *writing, (), highlighted(added, "good")),
    )


_VENDOR_COLUMNS: list[TableColumn[VendorEffort]] = [
    TableColumn("Vendor", lambda row: row.vendor or "Not named"),
    TableColumn("Kind", lambda row: row.title),
    TableColumn("Segments", lambda row: row.segments, 9, ","),
    TableColumn("Edits", lambda row: row.effort.edits, 9, ","),
    TableColumn("Words", lambda row: row.effort.words, 9, ","),
    TableColumn("HTER", lambda row: row.effort.hter, 6, ".3f", help=_HTER_HELP),
]
_EDIT_COLUMNS: list[TableColumn[MeasuredEdit]] = [
    TableColumn("Delivery", lambda row: row.edit.delivery.name, 11),
    TableColumn("Line", lambda row: row.edit.line, 5, "d"),
    TableColumn("Kind", lambda row: row.edit.title, 18),
    TableColumn("Before", lambda row: _before_and_after(row.edit)[0], sort_key=lambda row: row.edit.earlier),
    TableColumn("After", lambda row: _before_and_after(row.edit)[1], sort_key=lambda row: row.edit.later),
    TableColumn("HTER", lambda row: row.effort.hter, 6, ".3f", help=_HTER_HELP),
]


class EffortPage(Page):
    title = "Edit effort"
    workbook_name = "edit effort.xlsx"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.vendors = Table("Effort by vendor", _VENDOR_COLUMNS)
        self.edits = Table("Edits", _EDIT_COLUMNS, lines=3, opened=self._review)
        legend = f"Marked words were replaced, removed or added; {_GAP_SIGN} shows where words went in."
        export = button("Export a data set…", partial(ask_to_export_data_set, session), icon_name="export")
        self.lay_out(
            [label(legend, "muted", wrap=False), STRETCH, export],
            split(Qt.Orientation.Vertical, {self.vendors: 1, self.edits: 3}),
        )

    def load(self) -> None:
        self.compute(partial(effort_report, deliveries=chosen_deliveries(self.session)), self._present)

    def _present(self, report: EffortReport) -> None:
        self.vendors.show_rows(report.vendors)
        self.edits.show_rows(report.edits)
        if report.edits:
            self.show_result()
        else:
            self.say(
                "No edits yet", "Repairs, your own corrections and suspected post-edits are measured here."
            )

    def _review(self, row: MeasuredEdit, _column: str) -> None:
        delivery = row.edit.delivery
        self.session.review(SegmentQuery((delivery.id,)), delivery.segment_ids[row.edit.line - 1])


class EffortSection(DetailSection):
    title = "Edit effort"
    load = staticmethod(segment_edits)

    def present(self, segment: Segment, loaded: list[MeasuredEdit]) -> None:
        lines = (
            f"{edit.title}: HTER {cost.hter:.3f} ({cost.edits} of {counted(cost.words, 'word')})"
            for edit, cost in loaded
        )
        refill(self, *map(label, lines), spacing=3)
