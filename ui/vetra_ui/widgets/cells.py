"""What a table's cell can hold, and the delegate that paints it."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRect, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vetra_ui.theme import colour
from vetra_ui.widgets.basics import tooltip
from vetra_ui.widgets.marked_text import MarkedText
from vetra_ui.widgets.painting import Pill, padded, paint_pills, paint_text

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
NO_INDEX = QModelIndex()


@dataclass(frozen=True)
class Drawing:
    """A cell that paints itself, such as a small chart, with words for those who cannot see it."""

    paint: Callable[[QPainter, QRect], None]
    description: str


Cell = str | int | float | MarkedText | list[Pill] | Drawing | None


@dataclass(frozen=True)
class TableColumn(Generic[Row]):
    title: str
    cell: Callable[[Row], Cell]
    width: int | None = None  # in characters; None shares out what is left
    number_format: str = ""  # such as ",", ".1f" or ".0%"; it also aligns the column to the right
    sort_key: Callable[[Row], Any] | None = None
    help: str = ""

    def text(self, cell: Cell) -> str:
        if isinstance(cell, MarkedText):
            return cell.text
        if isinstance(cell, list):
            return ", ".join(pill.text for pill in cell)
        if isinstance(cell, Drawing):
            return cell.description
        if isinstance(cell, int | float):
            return format(cell, self.number_format)
        return cell or ""

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return Qt.AlignmentFlag.AlignRight if self.number_format else Qt.AlignmentFlag.AlignLeft


_Role = Qt.ItemDataRole


class CellModel(QAbstractTableModel, Generic[Row]):
    """A model whose subclasses say only which row stands where."""

    def __init__(self, columns: Sequence[TableColumn[Row]], parent: QObject) -> None:
        super().__init__(parent)
        self.columns = columns

    def row_at(self, position: int) -> Row | None:
        raise NotImplementedError

    def cell(self, index: Index) -> Cell:
        row = self.row_at(index.row())
        return None if row is None else self.columns[index.column()].cell(row)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if role not in (_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        text = self.columns[index.column()].text(self.cell(index))
        return tooltip(text) if role == _Role.ToolTipRole else text

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _Role.TextAlignmentRole:
            return column.alignment | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ToolTipRole:
            return tooltip(column.help or column.title)
        return column.title if role == _Role.DisplayRole else None


class CellDelegate(QStyledItemDelegate):
    def __init__(self, model: CellModel[Any], *, shows_focus: bool = False) -> None:
        super().__init__(model)
        self._shows_focus = shows_focus
        self._model = model
        self._has_failed = False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """PySide crashes on an exception that leaves here, and every repaint would raise it again."""
        painter.save()
        try:
            self.paint_cell(painter, option, index)
        except Exception:
            if not self._has_failed:
                QTimer.singleShot(0, partial(sys.excepthook, *sys.exc_info()))
            self._has_failed = True
        painter.restore()

    def paint_cell(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, cell, rect = self._model.columns[index.column()], self._model.cell(index), option.rect
        painter.setClipRect(rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("accent_wash"))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))
        if self._shows_focus and option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(colour("accent"))
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        area = padded(rect)
        if isinstance(cell, MarkedText):
            paint_text(painter, area, cell)
        elif isinstance(cell, list):
            paint_pills(painter, area, cell)
        elif isinstance(cell, Drawing):
            cell.paint(painter, area)
        elif cell is not None:
            _paint_plain(painter, area, column.text(cell), column.alignment)


def _paint_plain(painter: QPainter, area: QRect, text: str, alignment: Qt.AlignmentFlag) -> None:
    metrics = painter.fontMetrics()
    lines = max(1, area.height() // metrics.height())
    # Wrapping leaves the ends of lines empty, so allow for less than their full width.
    room = area.width() if lines == 1 else int(area.width() * lines * 0.85)
    painter.setPen(colour("text"))
    flags = int(alignment | Qt.AlignmentFlag.AlignTop) | (int(Qt.TextFlag.TextWordWrap) if lines > 1 else 0)
    painter.drawText(area, flags, metrics.elidedText(text, Qt.TextElideMode.ElideRight, room))
