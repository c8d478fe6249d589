"""A heat map as a table, for its headers, scrolling and keyboard, that paints only the cells with colour."""

from collections import Counter
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from vetra.languages import language_name
from vetra.overview.patterns import HeatMap
from vetra_ui.theme import colour
from vetra_ui.widgets.basics import tooltip
from vetra_ui.widgets.cells import NO_INDEX, Index

_Role = Qt.ItemDataRole
_NARROWEST, _WIDEST, _ROOM_FOR_TEXT = 7, 200, 44  # a column, in pixels
_GAUGE_WIDTH = 6


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.heat: HeatMap | None = None
        self._names: list[str] = []

    def show(self, heat: HeatMap) -> None:
        langs = Counter(each.lang for each in heat.deliveries)
        self.beginResetModel()
        self.heat = heat
        self._names = [
            language_name(each.lang) if langs[each.lang] == 1 else each.name for each in heat.deliveries
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self._names)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.heat.documents) if self.heat else 0

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if not self.heat or not index.isValid() or role not in (_Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        row, column = index.row(), index.column()
        words = f"{self._names[row]}, {self.heat.documents[column]}: {self.heat.describe(row, column)}"
        return tooltip(words) if role == _Role.ToolTipRole else words

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if not self.heat or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        name = (self._names if orientation == Qt.Orientation.Vertical else self.heat.documents)[section]
        return name if role == _Role.DisplayRole else tooltip(name)


class HeatGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName("Languages by documents")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setMaximumWidth(_WIDEST)
        self.verticalHeader().setStyleSheet("::section { padding: 0 8px; border: none; }")
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)

    @property
    def heat(self) -> HeatMap | None:
        return self._model.heat

    def show_heat(self, heat: HeatMap) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        self._model.show(heat)
        self._fit()
        same = self._model.index(row, column)
        self.setCurrentIndex(same if same.isValid() else self._model.index(0, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (heat := self.heat):
            return
        top, height = max(0, self.rowAt(0)), self.viewport().height() // self.rowHeight(0) + 2
        left, width = max(0, self.columnAt(0)), self.viewport().width() // self.columnWidth(0) + 2
        in_view = np.s_[top : top + height, left : left + width]
        with QPainter(self.viewport()) as painter:
            for row in range(top, min(top + height, len(heat.deliveries))):
                bottom = self.rowViewportPosition(row) + self.rowHeight(row) - 1
                painter.fillRect(0, bottom, self.viewport().width(), 1, colour("window"))
            for down, across in np.argwhere(
                (heat.counted[in_view] > 0) | (heat.among[in_view] == 0)
            ).tolist():
                row, column = top + down, left + across
                _paint_share(
                    painter, QRectF(self.visualRect(self._model.index(row, column))), heat.share(row, column)
                )
            painter.setPen(colour("accent"))
            painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def _fit(self) -> None:
        width = min(max(self.viewport().width() // max(1, self._model.columnCount()), _NARROWEST), _WIDEST)
        is_roomy = width > _ROOM_FOR_TEXT
        self.horizontalHeader().setDefaultSectionSize(width)
        self.horizontalHeader().setVisible(is_roomy)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * (1 + is_roomy))


def _paint_share(painter: QPainter, cell: QRectF, share: float | None) -> None:
    """Colour is not the only signal: a gauge rises with the share, and a number shows where there is room."""
    if share is None:
        painter.fillRect(cell, colour("muted_wash"))
    else:
        tint = QColor(colour("bad"))
        tint.setAlphaF(0.15 + 0.4 * share)
        painter.fillRect(cell, tint)
        gauge = cell.adjusted(0, cell.height() * (1 - share), min(0, _GAUGE_WIDTH - cell.width()), 0)
        painter.fillRect(gauge, colour("bad"))
    if cell.width() >= _ROOM_FOR_TEXT:
        painter.setPen(colour("text" if share else "muted"))
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, f"{share:.0%}" if share else "–")
