"""The heat map: deliveries down, documents across."""

from collections import Counter
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from vetra.languages import language_name
from vetra.model import Delivery
from vetra.overview.patterns import HEATS, HeatMap
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.overview.across import heat_map
from vetra_ui.overview.source_page import SourcePage
from vetra_ui.session import Session
from vetra_ui.theme import colour
from vetra_ui.widgets.basics import STRETCH, column, label, row, tooltip
from vetra_ui.widgets.cells import NO_INDEX, Index

_Role = Qt.ItemDataRole
_NARROWEST, _WIDEST, _ROOM_FOR_TEXT = 7, 170, 44  # a column, in pixels


class _Model(QAbstractTableModel):
    def __init__(self, heat: HeatMap, parent: QObject) -> None:
        super().__init__(parent)
        self.heat = heat
        langs = Counter(each.lang for each in heat.deliveries)
        self._names = [
            language_name(each.lang) if langs[each.lang] == 1 else each.name for each in heat.deliveries
        ]

    def rowCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.heat.deliveries)

    def columnCount(self, parent: Index = NO_INDEX) -> int:
        return len(self.heat.documents)

    def describe(self, index: Index) -> str:
        place = f"{self._names[index.row()]}, {self.heat.documents[index.column()]}"
        return f"{place}: {self.heat.describe(index.row(), index.column())}"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if role == _Role.ToolTipRole:
            return tooltip(self.describe(index))
        return self.describe(index) if role == _Role.AccessibleTextRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        name = (self._names if orientation == Qt.Orientation.Vertical else self.heat.documents)[section]
        return name if role == _Role.DisplayRole else tooltip(name)


class _Delegate(QStyledItemDelegate):
    """A share shows as a number where there is room, and else as the height of the colour."""

    def __init__(self, heat: HeatMap, parent: QObject) -> None:
        super().__init__(parent)
        self._heat = heat

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        share, cell = (
            self._heat.share(index.row(), index.column()),
            QRectF(option.rect).adjusted(0, 0, -1, -1),
        )
        if share is not None:
            painter.fillRect(cell, colour("window"))
        if share:
            tint = QColor(colour("bad"))
            tint.setAlphaF(0.15 + 0.4 * share)
            painter.fillRect(cell, tint)
            painter.fillRect(
                cell.adjusted(0, cell.height() * (1 - share), min(0, 6 - cell.width()), 0), colour("bad")
            )
        if share != 0 and cell.width() >= _ROOM_FOR_TEXT:
            painter.setPen(colour("text" if share else "muted"))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, f"{share:.0%}" if share else "–")
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(colour("accent"))
            painter.drawRect(cell.adjusted(0, 0, -1, -1))


class _Grid(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False, tabKeyNavigation=False)
        self.setAccessibleName("Languages by documents")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setMaximumWidth(200)
        self.verticalHeader().setStyleSheet("::section { padding: 0 8px; border: none; }")
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def fit(self) -> None:
        if model := self.model():
            width = min(max(self.viewport().width() // model.columnCount(), _NARROWEST), _WIDEST)
            is_roomy = width > _ROOM_FOR_TEXT
            self.horizontalHeader().setDefaultSectionSize(width)
            self.horizontalHeader().setVisible(is_roomy)
            self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * (1 + is_roomy))


class HeatPage(SourcePage):
    title = "Documents"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model: _Model | None = None
        self.heats = QComboBox()
        self.heats.setAccessibleName("What to show")
        self.heats.addItems([heat.title for heat in HEATS])
        self.heats.currentIndexChanged.connect(lambda: self.refresh())
        self.grid = _Grid()
        self.grid.activated.connect(self._open)
        self.caption = label(wrap=False)
        advice = label(
            "A marked column is a hard document, a marked row a weak delivery.", "muted", wrap=False
        )
        self.setLayout(column(row(self.sources, self.heats, advice, STRETCH), self.grid, self.caption))
        self.setFocusProxy(self.grid)

    def load(self, deliveries: list[Delivery]) -> None:
        by_name = sorted(deliveries, key=lambda each: language_name(each.lang))
        work = partial(
            heat_map, index=self.session.index, deliveries=by_name, heat=HEATS[self.heats.currentIndex()]
        )
        self.session.run.query(self, work, self._present)

    def _present(self, heat: HeatMap) -> None:
        was, old = self.grid.currentIndex(), self._model
        self._model = model = _Model(heat, self)
        self.grid.setItemDelegate(_Delegate(heat, model))
        self.grid.setModel(model)
        self.grid.fit()
        self.grid.selectionModel().currentChanged.connect(
            lambda index: self.caption.setText(
                f"{model.describe(index)}. Double-click or press Enter to read them."
            )
        )
        same = model.index(was.row(), was.column())
        self.grid.setCurrentIndex(same if same.isValid() else model.index(0, 0))
        if old:
            old.deleteLater()

    def _open(self, index: Index) -> None:
        if self._model:
            heat, place = self._model.heat, (index.row(), index.column())
            segment_ids, title = tuple(heat.segment_ids(*place)), heat.documents[index.column()]
            query = SegmentQuery((heat.deliveries[index.row()].id,), segment_ids=segment_ids, title=title)
            self.session.review(query, heat.first_counted(*place))
