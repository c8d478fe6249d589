"""The 0 to 100 slider, which starts without a value so that it suggests none."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider

from vetra_ui.theme import colour

_ANCHORS = {0: "Nonsense", 33: "Some meaning kept", 66: "Most meaning kept", 100: "Perfect"}
_RADIUS = 10


class ScoreSlider(QSlider):
    """Digits type a score; the arrow keys, Page Up, Page Down, Home and End move it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(100)
        self.setPageStep(10)
        self.setAccessibleName("Score")
        self.setFixedHeight(2 * _RADIUS + 2 * self.fontMetrics().height())
        self.score: int | None = None
        self._typed = ""
        self.actionTriggered.connect(lambda: self.show_score(self.sliderPosition()))

    def show_score(self, score: int | None, typed: str = "") -> None:
        self.score, self._typed = score, typed
        self.setValue(50 if score is None else score)
        self.update()
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            typed = self._typed + event.text()
            typed = typed if int(typed) <= self.maximum() and len(typed) <= 3 else event.text()
            self.show_score(int(typed), typed)
        elif event.key() == Qt.Key.Key_Backspace:
            typed = self._typed[:-1]
            self.show_score(int(typed) if typed else None, typed)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._x(0)) / (self._x(100) - self._x(0))
        self.show_score(round(100 * min(max(share, 0), 1)))

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = _RADIUS + 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("muted"))
            for score, meaning in _ANCHORS.items():
                text = f"{score} {meaning}"
                width = self.fontMetrics().horizontalAdvance(text)
                left = min(max(self._x(score) - width / 2, 0), self.width() - width)
                painter.drawLine(QPointF(self._x(score), middle), QPointF(self._x(score), middle + _RADIUS))
                painter.drawText(QPointF(left, self.height() - self.fontMetrics().descent() - 4), text)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("accent_wash" if self.hasFocus() else "line"))
            painter.drawRoundedRect(QRectF(self._x(0), middle - 4, self._x(100) - self._x(0), 8), 4, 4)
            if self.score is not None:
                painter.setBrush(colour("accent"))
                painter.drawRoundedRect(
                    QRectF(self._x(0), middle - 4, self._x(self.score) - self._x(0), 8), 4, 4
                )
                painter.drawEllipse(QPointF(self._x(self.score), middle), _RADIUS, _RADIUS)

    def _x(self, score: int) -> float:
        return _RADIUS + (self.width() - 2 * _RADIUS) * score / 100
