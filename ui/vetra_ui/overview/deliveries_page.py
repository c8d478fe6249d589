"""One row a delivery, the totals above, and what to do about the chosen one below."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from vetra.marks import FILTERS
from vetra.model import Delivery
from vetra.overview.facts import OPEN_REPAIRS
from vetra.text import folded
from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.overview.board import (
    GROUPINGS,
    Board,
    BoardRow,
    grouped,
    load_board,
    open_repair_ids,
)
from vetra_ui.overview.board_columns import FILTER_OF_COLUMN, NEXT_STEP, POST_EDITING, SCORES, board_columns
from vetra_ui.overview.board_table import BoardTable
from vetra_ui.overview.next_steps import take_next_step
from vetra_ui.overview.sign_off_dialog import ask_to_sign_off
from vetra_ui.preferences import Preference
from vetra_ui.session import Session
from vetra_ui.widgets.basics import button, caption, card, column, label, panel, row, search_box
from vetra_ui.widgets.flow import FlowLayout

_GROUPING = Preference("board_grouping", "No groups")
_TOTALS = ("to-review", "to-repair", "sent", "disputed")


class DeliveriesPage(QWidget):
    title = "Deliveries"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._board: Board | None = None
        self._revision: int | None = None
        self.search = search_box("Find a delivery", "Language, name or vendor")
        self.search.setFixedWidth(30 * self.fontMetrics().horizontalAdvance("0"))
        self.grouping = QComboBox()
        self.grouping.setAccessibleName("Grouping")
        self.grouping.addItems(list(GROUPINGS))
        self.grouping.setCurrentText(_GROUPING.get())
        self.summary = label(wrap=False)
        self._totals = {key: button("", partial(self._show_segments, [], key), "chip") for key in _TOTALS}
        self.table = BoardTable(self._open)
        self._heading, self.verdict = label(role="heading"), label(role="muted")
        self._next = button("", self._take_next_step, "primary")
        self._sign = button("Sign off…", lambda: ask_to_sign_off(session, self.chosen()), icon_name="accept")
        words = column(self._heading, self.verdict, spacing=2)
        footer = row(words, self._sign, self._next)
        footer.setStretch(0, 1)
        totals = panel(FlowLayout(*self._totals.values()))
        tools = row(self.summary, totals, self.search, self.grouping)
        tools.setStretch(1, 1)
        tools.setAlignment(totals, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(layout := column(tools, self.table, card(footer)))
        layout.setStretchFactor(self.table, 1)
        self.setFocusProxy(self.table)
        self.search.textChanged.connect(self._arrange)
        self.grouping.currentTextChanged.connect(_GROUPING.set)
        self.grouping.currentTextChanged.connect(self._arrange)
        self.table.moved_to.connect(session.choose_delivery)
        self.table.selectionModel().selectionChanged.connect(self._describe)
        self.table.model().modelReset.connect(self._describe)

    def refresh(self) -> None:
        """Moving the cursor chooses a delivery, and so leads here too, with nothing new to load."""
        session = self._session
        if self._revision == session.index.state.revision:
            self._follow_choice()
        else:
            self._revision = session.index.state.revision
            session.run.query(self, partial(load_board, index=session.index), self._present)

    def chosen(self) -> list[Delivery]:
        return list(
            dict.fromkeys(each for chosen in self.table.selected_rows() for each in chosen.deliveries)
        )

    def _present(self, board: Board) -> None:
        is_first, self._board, total = self._board is None, board, board.total
        failing, signed = (
            sum(each.fails for each in total.statuses),
            sum(bool(each.sign_off) for each in total.statuses),
        )
        deliveries = counted(len(board.rows), "delivery", "deliveries")
        self.summary.setText(f"{deliveries}: {failing:,} failing, {signed:,} signed off  ")
        for key, chip in self._totals.items():
            chip.setText(f"{FILTERS[key].title}  {total.counts[key]:,}")
            chip.setVisible(bool(total.counts[key]))
        self._arrange()
        if is_first and board.rows and self.isVisible():
            self._session.choose_delivery(board.rows[0].deliveries[0].id)
        self._follow_choice()

    def _follow_choice(self) -> None:
        if self._session.delivery:
            self.table.go_to(self._session.delivery.id)

    def _arrange(self) -> None:
        if self._board:
            wanted = folded(self.search.text().strip())
            rows = [each for each in self._board.rows if wanted in _searched(each)]
            self.table.show_groups(
                grouped(rows, self.grouping.currentText()), board_columns(self._board.settings)
            )

    def _describe(self) -> None:
        rows, chosen = self.table.selected_rows(), self.chosen()
        status = rows[0].status if len(rows) == 1 else None
        self._next.setVisible(bool(status))
        self._sign.setVisible(bool(chosen) and not (status and status.next_step.task == "sign-off"))
        self._sign.setText("Withdraw the sign-off…" if status and status.sign_off else "Sign off…")
        if status:
            self._heading.setText(f"{chosen[0].name}: {status.result.lower()}")
            self.verdict.setText(status.grounds or "It is ready to be signed off.")
            self._next.setText(caption(status.next_step.text))
        else:
            self._heading.setText(f"{counted(len(chosen), 'delivery', 'deliveries')} chosen")
            self.verdict.setText("Double-click a figure, or press Enter on it, to see its segments.")

    def _take_next_step(self) -> None:
        self._open(self.table.selected_rows()[0], NEXT_STEP)

    def _open(self, opened: BoardRow, title: str) -> None:
        deliveries, status = opened.deliveries, opened.status
        if title == NEXT_STEP and status:
            take_next_step(self._session, deliveries[0], status.next_step)
        elif title == POST_EDITING and status:
            self._session.show_screen("Evidence", deliveries[0].id)
        elif title == SCORES:
            self._session.review(SegmentQuery(tuple(each.id for each in deliveries), sort="da"))
        else:
            self._show_segments(
                deliveries, "post-edited" if title == POST_EDITING else FILTER_OF_COLUMN.get(title, "all")
            )

    def _show_segments(self, deliveries: Sequence[Delivery], key: str) -> None:
        session, delivery_ids = self._session, tuple(each.id for each in deliveries)
        if key == OPEN_REPAIRS:
            segment_ids = open_repair_ids(session.index, deliveries)
            session.review(SegmentQuery(delivery_ids, segment_ids=segment_ids, title="Open repairs"))
        else:
            session.review(SegmentQuery(delivery_ids, key))


def _searched(shown: BoardRow) -> str:
    (delivery,) = shown.deliveries
    return folded("\n".join([shown.title, delivery.name, delivery.vendor, delivery.lang]))
