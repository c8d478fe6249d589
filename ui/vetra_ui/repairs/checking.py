"""One batch's rows, before and after, and what she can do about each."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSplitter, QWidget

from vetra.marks import Mark
from vetra.model import Decision, Delivery
from vetra.repairs.values import Outcome
from vetra.review_terms import Verdict
from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.decisions import decide
from vetra.workflows.repairs.batches import BatchRow, waits_for_reviewer
from vetra_ui.ratings.rating_dialog import rate_segments
from vetra_ui.ratings.sending_dialog import send_segments_for_rating
from vetra_ui.repairs.looks import before_and_after, outcome_pill
from vetra_ui.repairs.rounds import in_full
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, label, refill, row, scrolling
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import MarkedText
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_SIGNS = {
    Mark.ERROR: Pill("Error", "bad"),
    Mark.WARNING: Pill("Warning", "warning"),
    Mark.POST_EDITED: Pill("Like MT", "machine"),
}


class BatchRows(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: list[BatchRow] = []
        self._deliveries: dict[int, Delivery] = {}
        self.table = Table("Rows of the batch", self._columns(), lines=3, opened=lambda *_: self._review())
        self.only_to_check = QCheckBox("Only what waits for me")
        self.reply = QLineEdit(placeholderText="Your reply to the vendor, or a note on accepting")
        self.reply.setAccessibleName("Reply")
        self._detail = QWidget()
        self._deciding = [
            button("Accept", partial(self._decide, Verdict.ACCEPT), icon_name="accept"),
            button("Return with reply", partial(self._decide, Verdict.REPAIR), icon_name="repair"),
            button("Rate…", self._rate),
        ]
        self._rating_sheet = button("Rating sheet…", self._send_for_rating)
        self._rating_sheet.setToolTip("Send this batch's repairs to raters")
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self.table)
        split.addWidget(scrolling(column(self._detail, STRETCH, margin=8)))
        split.setSizes([7000, 3000])
        actions = row(
            self.only_to_check,
            self.reply,
            *self._deciding,
            self._rating_sheet,
            button("Open in Review", self._review),
        )
        self.setLayout(layout := column(split, actions))
        layout.setStretchFactor(split, 1)
        self.setFocusProxy(self.table)
        self.only_to_check.toggled.connect(self._filter)
        self.table.selectionModel().selectionChanged.connect(self._show_current)
        self.reply.returnPressed.connect(partial(self._decide, Verdict.REPAIR))
        for key, act in (
            ("A", partial(self._decide, Verdict.ACCEPT)),
            ("R", self.reply.setFocus),
            ("S", self._rate),
        ):
            QShortcut(key, self.table, act, context=Qt.ShortcutContext.WidgetShortcut)

    def show_rows(self, rows: list[BatchRow]) -> None:
        self._deliveries = {delivery.id: delivery for delivery in self._session.deliveries}
        self._rows = [each for each in rows if each.delivery_id in self._deliveries]
        self._rating_sheet.setEnabled(bool(self._repairs()))
        self._filter()

    def _columns(self) -> list[TableColumn[BatchRow]]:
        return [
            TableColumn("Line", lambda each: each.line, 5, ","),
            TableColumn("Outcome", lambda each: [outcome_pill(each.outcome)] if each.outcome else None, 11),
            TableColumn("Before", lambda each: self._texts(each)[0]),
            TableColumn(
                "After, or the vendor's comment",
                lambda each: self._texts(each)[1] if each.outcome is Outcome.REPAIRED else each.comment,
            ),
            TableColumn("Now", _standing, 18),
        ]

    def _texts(self, each: BatchRow) -> tuple[MarkedText, MarkedText]:
        repair = each.answer if each.outcome is Outcome.REPAIRED else ""
        return before_and_after(each.sent, repair, self._deliveries[each.delivery_id])

    def _filter(self) -> None:
        """The cursor stays on its row, also where rows above it go."""
        everything, was = not self.only_to_check.isChecked(), self.table.current_row()
        self.table.show_rows(
            self._rows if everything else [each for each in self._rows if waits_for_reviewer(each.marks)]
        )
        segment_ids = [each.segment_id for each in self.table.rows]
        if was and was.segment_id in segment_ids:
            self.table.selectRow(segment_ids.index(was.segment_id))
        elif not self.table.current_row():
            self.table.selectRow(0)
        self._show_current()

    def _show_current(self) -> None:
        current = self.table.current_row()
        nothing = [label("Nothing in this batch waits for you.", "muted")]
        refill(
            self._detail,
            *(in_full(current, self._deliveries[current.delivery_id]) if current else nothing),
            spacing=4,
        )
        for each in self._deciding:
            each.setEnabled(bool(self._selected()))

    def _selected(self) -> list[int]:
        """Not the rows whose segment has moved on: a decision would fall on a text that is not in view."""
        return [each.segment_id for each in self.table.selected_rows() if each.marks is not None]

    def _repairs(self) -> list[int]:
        return [
            each.segment_id
            for each in self._rows
            if each.outcome is Outcome.REPAIRED and each.marks is not None
        ]

    def _decide(self, verdict: Verdict) -> None:
        if not (segment_ids := self._selected()):
            return
        work = partial(
            decide, segment_ids=segment_ids, decided=Decision(verdict, note=self.reply.text().strip())
        )
        done = "Accepted {}." if verdict is Verdict.ACCEPT else "{} will go out in the next round."
        self._session.run.change(
            work, lambda _: self._session.say(done.format(counted(len(segment_ids), "segment")))
        )
        self.reply.clear()
        self.table.setFocus()
        self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self.table.rows) - 1))

    def _rate(self) -> None:
        if segment_ids := self._selected():
            rate_segments(self._session, segment_ids)

    def _send_for_rating(self) -> None:
        send_segments_for_rating(self._session, self._repairs())

    def _review(self) -> None:
        rows, current = self.table.rows, self.table.current_row()
        delivery_ids = tuple({each.delivery_id for each in rows})
        if current:
            query = SegmentQuery(
                delivery_ids,
                segment_ids=tuple(dict.fromkeys(each.segment_id for each in rows)),
                title=f"Round {current.round}",
            )
            self._session.review(query, current.segment_id)


def _standing(each: BatchRow) -> list[Pill]:
    meaning = "warning" if waits_for_reviewer(each.marks) else "good" if each.state == "settled" else "muted"
    signs = [
        pill for mark, pill in _SIGNS.items() if each.outcome is Outcome.REPAIRED and (each.marks or 0) & mark
    ]
    return [Pill(each.state.capitalize(), meaning), *signs]
