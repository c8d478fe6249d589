"""Painting text and pills into the cells of a table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QTextLayout
from PySide6.QtWidgets import QApplication

from vetra.languages import is_right_to_left
from vetra_ui.fonts import font_for
from vetra_ui.theme import colour
from vetra_ui.widgets.marked_text import MarkedText, look_of

CELL_PADDING = (8, 6)
_LINE_HEIGHT_IN_FONT_HEIGHTS = 1.1
_TALLEST_LINE_IN_FONT_HEIGHTS = 1.7  # Burmese and Tibetan fonts ask for more room than their letters take
_MOST_CHARACTERS = 2_000
_PILL_GAP = 3


class Pill(NamedTuple):
    text: str
    meaning: str  # bad, warning, good, machine, accent or muted


def row_height(lines: int) -> int:
    line_height = QFontMetrics(QApplication.font()).height() * _LINE_HEIGHT_IN_FONT_HEIGHTS
    return round(lines * line_height) + 2 * CELL_PADDING[1]


def padded(cell: QRect) -> QRect:
    return cell.adjusted(CELL_PADDING[0], CELL_PADDING[1], -CELL_PADDING[0], -CELL_PADDING[1])


def forget_layouts() -> None:
    """After a change of font or text size."""
    lay_out.cache_clear()


@lru_cache(maxsize=512)
def lay_out(
    marked: MarkedText, width: int, height: int
) -> tuple[QTextLayout, list[tuple[int, int, str]], bool]:
    text, stretches, position = "", [], 0
    for piece, meaning in marked.pieces():
        length = len(piece.encode("utf-16-le")) // 2  # Qt counts UTF-16 units
        if meaning:
            stretches.append((position, length, meaning))
        text, position = text + piece, position + length
    layout = QTextLayout(text[:_MOST_CHARACTERS], font_for(marked.lang, marked.script))
    layout.setTextOption(marked.option())
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top, is_cut = 0.0, False
    tallest = QFontMetrics(QApplication.font()).height() * _TALLEST_LINE_IN_FONT_HEIGHTS
    while not is_cut and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        pitch = min(line.height(), tallest)
        is_cut = top > 0 and top + pitch > height + CELL_PADDING[1]
        line.setPosition(QPointF(0, 10 * height if is_cut else top - (line.height() - pitch) / 2))
        top += pitch
    layout.endLayout()
    return layout, stretches, is_cut


def paint_text(painter: QPainter, area: QRect, marked: MarkedText) -> None:
    """As many whole lines as fit, and an ellipsis in the margin if there are more."""
    layout, stretches, is_cut = lay_out(marked, area.width(), area.height())
    ranges = []
    for start, length, meaning in stretches:
        ranges.append(stretch := QTextLayout.FormatRange())
        stretch.start, stretch.length, stretch.format = start, length, look_of(meaning)
    painter.setPen(colour("text"))
    layout.draw(painter, QPointF(area.topLeft()), ranges, area.adjusted(-4, -4, 4, CELL_PADDING[1]))
    if is_cut:
        side = Qt.AlignmentFlag.AlignLeft if is_right_to_left(marked.script) else Qt.AlignmentFlag.AlignRight
        painter.setPen(colour("accent"))
        painter.drawText(area.adjusted(-6, 0, 6, CELL_PADDING[1]), side | Qt.AlignmentFlag.AlignBottom, "…")


def paint_pills(painter: QPainter, area: QRect, pills: Sequence[Pill]) -> None:
    """Left to right and onto further lines, with a count of those that find no room."""
    metrics = painter.fontMetrics()
    height, left, top = metrics.height() + 2, area.left(), area.top() - 1
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for shown, pill in enumerate(pills):
        width = min(metrics.horizontalAdvance(pill.text) + 12, area.width() + CELL_PADDING[0])
        if left > area.left() and left + width > area.right() + CELL_PADDING[0]:
            if top + 2 * height + _PILL_GAP > area.bottom() + CELL_PADDING[1]:
                painter.setPen(colour("muted"))
                painter.drawText(left, top + metrics.ascent() + 1, f"+{len(pills) - shown}")
                return
            left, top = area.left(), top + height + _PILL_GAP
        shape = QRect(left, top, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(f"{pill.meaning}_wash"))
        painter.drawRoundedRect(shape, 4, 4)
        painter.setPen(colour(pill.meaning))
        text = metrics.elidedText(pill.text, Qt.TextElideMode.ElideRight, width - 4)
        painter.drawText(shape, Qt.AlignmentFlag.AlignCenter, text)
        left += width + _PILL_GAP
