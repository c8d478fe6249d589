"""A sample's defect rate and its interval, drawn against the rate that is tolerated."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from vetra.assessment.sampling import Estimate
from vetra_ui.theme import colour

_MARGIN = 8
_HALF_HEIGHT = 6


class IntervalBar(QWidget):
    def __init__(self, estimate: Estimate, tolerated_rate: float) -> None:
        super().__init__()
        self._estimate, self._tolerated = estimate, tolerated_rate
        self._scale_end = min(1.0, 1.25 * max(estimate.high, 2 * tolerated_rate))
        self.setAccessibleName(f"Defect rate from {estimate.low:.1%} to {estimate.high:.1%}")
        self.setFixedHeight(2 * (self.fontMetrics().height() + _HALF_HEIGHT + 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        found, middle = self._estimate, self.height() / 2
        low, high, limit = self._x(found.low), self._x(found.high), self._x(self._tolerated)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(_MARGIN, middle - 1, self.width() - 2 * _MARGIN, 2), colour("line"))
            painter.setPen(colour("accent"))
            painter.setBrush(colour("accent_wash"))
            painter.drawRoundedRect(QRectF(low, middle - _HALF_HEIGHT, high - low, 2 * _HALF_HEIGHT), 3, 3)
            painter.setBrush(colour("accent"))
            painter.drawEllipse(QPointF(self._x(found.rate), middle), _HALF_HEIGHT - 1, _HALF_HEIGHT - 1)
            self._caption(painter, self._x(found.rate), self.height(), f"Found {found.rate:.1%}")
            painter.setPen(QPen(colour("text"), 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(
                QPointF(limit, middle - _HALF_HEIGHT - 4), QPointF(limit, middle + _HALF_HEIGHT + 2)
            )
            self._caption(painter, limit, self.fontMetrics().height(), f"Tolerated {self._tolerated:.1%}")

    def _x(self, rate: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * rate / self._scale_end

    def _caption(self, painter: QPainter, x: float, bottom: float, text: str) -> None:
        width = self.fontMetrics().horizontalAdvance(text)
        left = min(max(x - width / 2, 0), self.width() - width)
        painter.drawText(QPointF(left, bottom - self.fontMetrics().descent()), text)
