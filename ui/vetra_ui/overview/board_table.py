"""The Board's table: rows under group headings that fold, sorted within their groups."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyleOptionViewItem

from vetra.workflows.overview.board import BoardRow
from vetra_ui.theme import colour
from vetra_ui.widgets.cells import NO_INDEX, Cell, CellDelegate, CellModel, Index, TableColumn
from vetra_ui.widgets.table import CellView, sorted_rows

Groups = Sequence[tuple[BoardRow, Sequence[BoardRow]]]


class _Model(CellModel[BoardRow]):
    def __init__(self, parent: QObject) -> None:
        super().__init__([], parent)
        self.groups: Groups = []
        self.folded: set[str] = set()
        self.rows: list[BoardRow] = []

    def row_at(self, position: int) -> BoardRow:
        return self.rows[position]

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.rows)

    def cell(self, index: Index) -> Cell:
        row = self.rows[index.row()]
        if row.is_group and index.column() == 0:
            return f"{'▸' if row.title in self.folded else '▾'} {row.title}"
        return super().cell(index)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.rows = []
        for heading, rows in self.groups:
            self.rows += [heading] * bool(heading.title)
            if heading.title not in self.folded:
                self.rows += sorted_rows(rows, self.columns, column, order)
        self.endResetModel()


class _Delegate(CellDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model, shows_focus=True)
        self._board = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if self._board.rows[index.row()].is_group:
            painter.fillRect(option.rect, colour("window"))
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        super().paint(painter, option, index)
        painter.restore()


class BoardTable(CellView):
    opened = Signal(object, str)  # a row, and the title of a column
    moved_to = Signal(object)  # the id of the delivery to which she has moved the cursor

    def __init__(self) -> None:
        super().__init__("Deliveries", 1)
        self._model = _Model(self)
        self.show_model(self._model)
        self.setItemDelegate(_Delegate(self._model))
        self.setSortingEnabled(True)
        self.doubleClicked.connect(self._open)

    @property
    def rows(self) -> Sequence[BoardRow]:
        return self._model.rows

    def current_row(self) -> BoardRow | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def selected_rows(self) -> list[BoardRow]:
        stretches = self.selectionModel().selection().toList()
        return [row for each in stretches for row in self.rows[each.top() : each.bottom() + 1]]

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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: Index) -> None:
        if not index.isValid():
            return
        row = self.rows[index.row()]
        if row.is_group and index.column() == 0:
            self._model.folded ^= {row.title}
            self.show_groups(self._model.groups)
        else:
            self.opened.emit(row, self._model.columns[index.column()].title)


def _key(row: BoardRow) -> str | int:
    return row.title if row.is_group else row.deliveries[0].id
