"""Tables of plain values, with one fixed row height."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from PySide6.QtCore import QEvent, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from vetra_ui.theme import colour
from vetra_ui.widgets.cells import NO_INDEX, CellDelegate, CellModel, Index, Row, TableColumn
from vetra_ui.widgets.painting import CELL_PADDING, row_height

_LEAST_SHARED_WIDTH_IN_CHARACTERS = 15


class CellView(QTableView):
    shows_focus = False  # for tables in which Enter opens the cell, and not just the row

    def __init__(self, name: str, lines: int) -> None:
        super().__init__()
        self._lines = lines
        self._columns: Callable[[], Sequence[TableColumn[Any]]] = tuple
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_model(self, model: CellModel[Any]) -> None:
        self._columns = lambda: model.columns
        self.setModel(model)
        self.setItemDelegate(CellDelegate(model, shows_focus=self.shows_focus))
        # With the view's own selection, the header asks about every cell after Select All.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(model, self))
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.fit_columns()
        self.set_lines_per_row(self._lines)

    def set_lines_per_row(self, lines: int) -> None:
        self._lines = lines
        self.verticalHeader().setDefaultSectionSize(row_height(lines))
        self.doItemsLayout()

    def fit_columns(self) -> None:
        metrics = self.fontMetrics()
        for position, column in enumerate(self._columns()):
            if column.width:
                width = max(
                    column.width * metrics.horizontalAdvance("0"),
                    metrics.size(0, column.title).width() + 10,
                )
                self.setColumnWidth(position, width + 2 * CELL_PADDING[0])
        self._share_out_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "Nothing to show here")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out_width()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit_columns()
            self.set_lines_per_row(self._lines)

    def _share_out_width(self) -> None:
        sharing = [position for position, column in enumerate(self._columns()) if not column.width]
        taken = sum(
            self.columnWidth(position) for position, column in enumerate(self._columns()) if column.width
        )
        least = _LEAST_SHARED_WIDTH_IN_CHARACTERS * self.fontMetrics().horizontalAdvance("0")
        for position in sharing:
            self.setColumnWidth(position, max(least, (self.viewport().width() - taken) // len(sharing)))


class ListModel(CellModel[Row]):
    def __init__(self, columns: Sequence[TableColumn[Row]], parent: QObject) -> None:
        super().__init__(columns, parent)
        self.given: Sequence[Row] = []
        self.rows: Sequence[Row] = []

    def row_at(self, position: int) -> Row:
        return self.rows[position]

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.rows)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self.rows = self.arranged(column, order)
        self.endResetModel()

    def arranged(self, column: int, order: Qt.SortOrder) -> Sequence[Row]:
        return sorted_rows(self.given, self.columns, column, order)


def sorted_rows(
    rows: Sequence[Row], columns: Sequence[TableColumn[Row]], column: int, order: Qt.SortOrder
) -> Sequence[Row]:
    """Empty cells last, either way; as given where no column is chosen."""
    if not 0 <= column < len(columns):
        return rows
    keyed = [(_sort_key(columns[column], row), row) for row in rows]
    known = [pair for pair in keyed if pair[0] is not None]
    known.sort(key=lambda pair: pair[0], reverse=order == Qt.SortOrder.DescendingOrder)
    return [row for _, row in known] + [row for key, row in keyed if key is None]


def _sort_key(column: TableColumn[Row], row: Row) -> Any:
    if column.sort_key:
        return column.sort_key(row)
    cell = column.cell(row)
    return cell if cell is None or isinstance(cell, int | float) else column.text(cell).casefold()


class Table(CellView, Generic[Row]):
    """Sortable rows in memory. On Enter or a double click, `opened` gets the row and the column's title."""

    model_kind: type[ListModel[Any]] = ListModel

    def __init__(
        self,
        name: str,
        columns: Sequence[TableColumn[Row]],
        *,
        lines: int = 1,
        opened: Callable[[Row, str], object] | None = None,
    ) -> None:
        super().__init__(name, lines)
        self._model: ListModel[Row] = self.model_kind(columns, self)
        self._opened = opened
        self.shows_focus = opened is not None
        self.show_model(self._model)
        self.setSortingEnabled(True)
        self.doubleClicked.connect(self._open)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def show_rows(self, rows: Sequence[Row], columns: Sequence[TableColumn[Row]] | None = None) -> None:
        """The order chosen, the cursor's position and the scrolling stay."""
        position, scrolled, header = (
            self.currentIndex().row(),
            self.verticalScrollBar().value(),
            self.horizontalHeader(),
        )
        self._model.given, self._model.columns = rows, columns or self._model.columns
        self._model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        if columns:
            self.fit_columns()
        if position >= 0 and rows:
            self.selectRow(min(position, len(rows) - 1))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def current_row(self) -> Row | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def selected_rows(self) -> list[Row]:
        stretches = self.selectionModel().selection().toList()
        return [row for each in stretches for row in self.rows[each.top() : each.bottom() + 1]]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._opened and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: Index) -> None:
        if self._opened and index.isValid():
            self._opened(self.rows[index.row()], self._model.columns[index.column()].title)
