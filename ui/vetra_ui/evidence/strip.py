"""A delivery's documents side by side, each as wide as it is long and filled to its post-edited share."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from vetra.postedit.groups import Group
from vetra.wording import counted
from vetra_ui.theme import colour
from vetra_ui.widgets.basics import tooltip

_HEIGHT = 44
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class DocumentStrip(QWidget):
    def __init__(self, opened: Callable[[Group], object]) -> None:
        super().__init__()
        self._opened = opened
        self._documents: Sequence[Group] = []
        self._edges = [0]
        self._current = 0
        self.setFixedHeight(_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Documents")

    def show_documents(self, documents: Sequence[Group]) -> None:
        self._documents = documents
        self._edges = list(accumulate((each.size for each in documents), initial=0))
        self._point_at(self._current)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for position, document in enumerate(self._documents):
                area = self._area(position)
                if document.share is None:
                    painter.fillRect(area, QBrush(colour("line"), Qt.BrushStyle.BDiagPattern))
                    continue
                fill = QColor(colour("machine"))
                fill.setAlphaF(0.35 + 0.65 * document.share)
                painter.fillRect(area, colour("muted_wash"))
                painter.fillRect(area.adjusted(0, area.height() * (1 - document.share), 0, 0), fill)
            if self._documents and self.hasFocus():
                painter.setPen(QPen(colour("text"), 2))
                painter.drawRect(self._area(self._current).adjusted(0, 1, 0, -1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(bisect_right(self._edges, event.position().x() / self.width() * self._edges[-1]) - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._point_at(self._current + step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        else:
            super().keyPressEvent(event)

    def _point_at(self, position: int) -> None:
        self._current = max(0, min(position, len(self._documents) - 1))
        if self._documents:
            document = self._documents[self._current]
            share = "not checked" if document.share is None else f"share {document.share:.0%}"
            description = f"{document.name}\n{counted(document.size, 'segment')}, {share}"
            self.setToolTip(tooltip(description))
            self.setAccessibleDescription(description)
        self.update()

    def _open(self) -> None:
        if self._documents:
            self._opened(self._documents[self._current])

    def _area(self, position: int) -> QRectF:
        left, right = (
            round(edge * self.width() / self._edges[-1]) for edge in self._edges[position : position + 2]
        )
        return QRectF(left, 0, right - left - (right - left > 2), _HEIGHT)
