"""Small charts that fit a table's cell."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from vetra.overview.patterns import BIN_STARTS, BIN_WIDTH
from vetra.settings import Settings
from vetra_ui.theme import BAND_MEANINGS, colour
from vetra_ui.widgets.cells import Drawing

_LEAST_VISIBLE = 3  # pixels: one bad segment among thousands must still show


def histogram(counts: Sequence[int], settings: Settings) -> Drawing | None:
    def paint(painter: QPainter, area: QRect) -> None:
        step, floor = area.width() / len(counts), area.bottom() + 3
        painter.fillRect(QRectF(area.left(), floor, area.width(), 1), colour("line"))
        passing = area.left() + area.width() * settings.suspect_below / 100
        painter.fillRect(QRectF(passing - 1, area.top(), 1, floor - area.top()), colour("line"))
        for place, (start, count) in enumerate(zip(BIN_STARTS, counts, strict=True)):
            height = count and max(_LEAST_VISIBLE, (area.height() + 4) * count / max(counts))
            bar = QRectF(area.left() + place * step, floor - height, step - 1, height)
            painter.fillRect(bar, colour(BAND_MEANINGS[settings.band(start + BIN_WIDTH / 2)]))

    bins = zip(BIN_STARTS, counts, strict=True)
    words = ", ".join(f"{start} to {start + BIN_WIDTH}: {count:,}" for start, count in bins if count)
    return Drawing(paint, words) if words else None


def name_by_its_end(name: str) -> Drawing:
    """File names of one set begin alike, so where room is short it is the start that goes."""

    def paint(painter: QPainter, area: QRect) -> None:
        painter.setPen(colour("text"))
        painter.drawText(
            area, painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideLeft, area.width())
        )

    return Drawing(paint, name)


def interval(value: float, bounds: tuple[float, float], most: float, words: str) -> Drawing:
    """The words, and under them a point with whiskers on a scale from 0 to `most`."""

    def paint(painter: QPainter, area: QRect) -> None:
        low, middle, high = (
            area.left() + area.width() * each / most for each in (bounds[0], value, bounds[1])
        )
        level = area.bottom() - 6
        painter.setPen(colour("text"))
        painter.drawText(area, Qt.AlignmentFlag.AlignTop, words)
        painter.fillRect(QRectF(area.left(), level, area.width(), 1), colour("line"))
        painter.fillRect(QRectF(low, level - 1, high - low, 3), colour("accent"))
        painter.fillRect(QRectF(middle - 2, level - 5, 4, 11), colour("text"))

    return Drawing(paint, words)
