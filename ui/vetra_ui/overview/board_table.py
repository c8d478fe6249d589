"""The Board's table: rows under group headings that fold, sorted within their groups."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QItemSelectionModel, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from vetra.workflows.overview.board import BoardRow
from vetra_ui.theme import colour
from vetra_ui.widgets.cells import Cell, CellDelegate, Index, TableColumn
from vetra_ui.widgets.table import ListModel, Table, sorted_rows

Groups = Sequence[tuple[BoardRow, Sequence[BoardRow]]]


class _Model(ListModel[BoardRow]):
    def __init__(self, columns: Sequence[TableColumn[BoardRow]], parent: QObject) -> None:
        super().__init__(columns, parent)
        self.groups: Groups = []
        self.folded: set[str] = set()

    def cell(self, index: Index) -> Cell:
        row = self.rows[index.row()]
        if row.is_group and index.column() == 0:
            return f"{'▸' if row.title in self.folded else '▾'} {row.title}"
        return super().cell(index)

    def arranged(self, column: int, order: Qt.SortOrder) -> Sequence[BoardRow]:
        shown: list[BoardRow] = []
        for heading, rows in self.groups:
            if heading.title:
                shown.append(heading)
            if heading.title not in self.folded:
                shown += sorted_rows(rows, self.columns, column, order)
        return shown


class _Delegate(CellDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model, shows_focus=True)
        self._board = model

    def paint_cell(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if self._board.rows[index.row()].is_group:
            painter.fillRect(option.rect, colour("window"))
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        super().paint_cell(painter, option, index)


class BoardTable(Table[BoardRow]):
    moved_to = Signal(object)  # the id of the delivery to which she has moved the cursor
    model_kind = _Model
    _model: _Model

    def __init__(self, opened: Callable[[BoardRow, str], object]) -> None:
        super().__init__("Deliveries", [], opened=opened)
        self.setItemDelegate(_Delegate(self._model))

    def show_groups(self, groups: Groups, columns: Sequence[TableColumn[BoardRow]] = ()) -> None:
        """The cursor stays on its delivery or group, wherever that has moved to."""
        was, column = self.current_row(), max(0, self.currentIndex().column())
        scrolled, header, is_first = (
            self.verticalScrollBar().value(),
            self.horizontalHeader(),
            not self._model.columns,
        )
        self._model.groups, self._model.columns = groups, columns or self._model.columns
        self._model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        if is_first:
            self.fit_columns()
        self._put_cursor(self._place_of(_key(was) if was else "") or 0, column)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def go_to(self, delivery_id: int) -> None:
        """A cursor on a group's heading stays there."""
        place, current = self._place_of(delivery_id), self.current_row()
        if place is not None and current and not current.is_group and _key(current) != delivery_id:
            self._put_cursor(place, self.currentIndex().column())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if (row := self.current_row()) and not row.is_group:
            self.moved_to.emit(_key(row))

    def _place_of(self, key: str | int) -> int | None:
        return next((place for place, row in enumerate(self.rows) if _key(row) == key), None)

    def _put_cursor(self, place: int, column: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        with QSignalBlocker(self):
            self.selectionModel().setCurrentIndex(
                self._model.index(place, column), flags.ClearAndSelect | flags.Rows
            )

    def _open(self, index: Index) -> None:
        if index.column() == 0 and (row := self.rows[index.row()]).is_group:
            self._model.folded ^= {row.title}
            self.show_groups(self._model.groups)
        else:
            super()._open(index)


def _key(row: BoardRow) -> str | int:
    return row.title if row.is_group else row.deliveries[0].id
