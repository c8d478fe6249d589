"""Source and target side by side, for any number of segments."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QMenu

from vetra.model import Measure
from vetra.workflows.browsing import SORTABLE_COLUMNS, Ids, SegmentQuery
from vetra.workflows.listing import Listed
from vetra_ui import preferences
from vetra_ui.review.columns import HIDDEN_AT_FIRST, all_columns
from vetra_ui.review.model import SegmentModel
from vetra_ui.session import Session
from vetra_ui.widgets.basics import caption
from vetra_ui.widgets.table import CellView

_SELECT_ROW = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows


class SegmentGrid(CellView):
    sort_requested = Signal(object, bool)  # the column's name or None, and whether descending
    columns_chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__("Segments", preferences.LINES_PER_ROW.get())
        self.segments = SegmentModel(session, self)
        self.measures: Sequence[Measure] = ()
        self._names: list[str] = []
        self.show_model(self.segments)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().sortIndicatorChanged.connect(self._request_sort)

    @property
    def shown_measures(self) -> list[str]:
        return [measure.key for measure in self.measures if measure.key in self._names]

    def show_segments(self, ids: Ids, query: SegmentQuery, *, unused_columns: frozenset[str]) -> None:
        columns = all_columns(self.measures)
        names = [
            name
            for name in columns
            if name == query.sort or (_is_chosen(name) and name not in unused_columns)
        ]
        self.segments.show(ids, [columns[name] for name in names])
        self.set_lines_per_row(preferences.LINES_PER_ROW.get())
        if names != self._names:
            self._names = names
            self.fit_columns()
        with QSignalBlocker(self.horizontalHeader()):
            order = Qt.SortOrder.DescendingOrder if query.descending else Qt.SortOrder.AscendingOrder
            self.horizontalHeader().setSortIndicator(
                names.index(query.sort) if query.sort in names else -1, order
            )

    def fill_column_menu(self, menu: QMenu) -> None:
        menu.clear()
        for name, column in all_columns(self.measures).items():
            if name not in ("source", "target"):
                title = f"{column.title}: {column.help}" if name in _TERSE else column.title
                action = menu.addAction(caption(title.replace("\n", " ")))
                action.setCheckable(True)
                action.setChecked(_is_chosen(name))
                action.toggled.connect(lambda _, name=name: self._toggle_column(name))

    def current(self) -> Listed | None:
        return self.segments.row_at(self.currentIndex().row())

    def go_to(self, position: int) -> None:
        index = self.segments.index(min(position, len(self.segments.ids) - 1), 0)
        self.selectionModel().setCurrentIndex(index, _SELECT_ROW)

    def selected_positions(self) -> Ids:
        """From the selection's ranges: asking Qt for its rows takes seconds."""
        chosen = np.zeros(len(self.segments.ids), bool)
        for stretch in self.selectionModel().selection().toList():
            chosen[stretch.top() : stretch.bottom() + 1] = True
        return np.flatnonzero(chosen)

    def selected_ids(self) -> Ids:
        return self.segments.ids[self.selected_positions()]

    def ids_in_view(self) -> list[int]:
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        return [int(each) for each in self.segments.ids[max(first, 0) : last + 1 if last >= 0 else None]]

    def reload_rows(self) -> None:
        self.segments.forget_rows()
        self.viewport().update()

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row to find one that starts with the letter typed."""

    def _request_sort(self, position: int, order: Qt.SortOrder) -> None:
        name = self._names[position] if position >= 0 else None
        sortable = name in SORTABLE_COLUMNS or name in self.shown_measures
        self.sort_requested.emit(name if sortable else None, order == Qt.SortOrder.DescendingOrder)

    def _toggle_column(self, name: str) -> None:
        preferences.TOGGLED_COLUMNS.set(sorted(set(preferences.TOGGLED_COLUMNS.get()) ^ {name}))
        self.columns_chosen.emit()


_TERSE = {"da", "da_z", "closeness", "post_edit_probability"}


def _is_chosen(name: str) -> bool:
    return (name in HIDDEN_AT_FIRST) == (name in preferences.TOGGLED_COLUMNS.get())
