"""Small charts as inline SVG. They keep to the part of SVG that both browsers and Qt draw."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from vetra.wording import shortened

Tone = Literal["bad", "doubtful", "good", "plain", "muted"]

_COLOURS: dict[Tone, str] = {
    "bad": "#c0392b",
    "doubtful": "#e39b1b",
    "good": "#3a8f63",
    "plain": "#3b6ea8",
    "muted": "#b4bcc6",
}

_INK, _RULE = "#39424e", "#d9dee5"
_FULL_WIDTH, _HALF_WIDTH = 660, 320
_LONGEST_LABEL = 30
_MOST_POINTS = 3000
_HEAT_ROWS_A_PIECE = 4


class Bar(NamedTuple):
    label: str
    value: float
    text: str  # the value in words, written beside the bar
    tone: Tone = "plain"
    interval: tuple[float, float] | None = None


class Cell(NamedTuple):
    label: str
    width: float  # in any unit, such as segments
    share: float | None  # from 0 to 1; None where nothing is known


class Point(NamedTuple):
    x: float  # both from 0 to 100
    y: float
    tone: Tone = "plain"


def shade(share: float | None) -> str:
    """Near white at 0, through amber, to red at 1; grey for unknown. Black text reads on all of them."""
    if share is None:
        return "#e4e7eb"
    pale, amber, red = (255, 250, 240), (246, 196, 104), (226, 96, 80)
    start, end, way = (pale, amber, share * 2) if share < 0.5 else (amber, red, min(share, 1) * 2 - 1)
    return "#" + "".join(f"{round(a + (b - a) * way):02x}" for a, b in zip(start, end, strict=True))


def bar_chart(title: str, bars: Sequence[Bar], most: float | None = None) -> Markup:
    """One horizontal bar a row, with its interval as a whisker."""
    left, length, row = 200, 300, 24
    ends = [max(bar.value, *(bar.interval or (0,))) for bar in bars]
    scale = length / (most or max(ends, default=0) or 1)
    parts = [_line(left, 0, left, row * len(bars), _RULE)]
    for index, (bar, end) in enumerate(zip(bars, ends, strict=True)):
        middle = index * row + row / 2
        parts += [
            _text(left - 8, middle + 4, shortened(bar.label, _LONGEST_LABEL), "end"),
            _box(left, middle - 7, bar.value * scale, 14, _COLOURS[bar.tone], f"{bar.label}: {bar.text}"),
            _text(left + end * scale + 6, middle + 4, bar.text, "start"),
        ]
        if bar.interval:
            low, high = (left + bound * scale for bound in bar.interval)
            parts += [_line(low, middle, high, middle, _INK)]
            parts += [_line(x, middle - 4, x, middle + 4, _INK) for x in (low, high)]
    return _svg(title, _FULL_WIDTH, row * len(bars), parts)


def column_chart(title: str, columns: Sequence[Bar]) -> Markup:
    """A histogram. Each label stands at its column's left edge."""
    left, floor, tallest = 10, 116, 100
    step = (_FULL_WIDTH - 2 * left) / max(len(columns), 1)
    scale = tallest / (max((column.value for column in columns), default=0) or 1)
    parts = [_line(left, floor, _FULL_WIDTH - left, floor, _INK)]
    for index, column in enumerate(columns):
        x, top = left + index * step, floor - column.value * scale
        parts += [
            _box(x + 1, top, step - 2, floor - top, _COLOURS[column.tone], f"{column.label}: {column.text}"),
            _text(x + step / 2, top - 4, column.text),
            _text(x, floor + 15, column.label),
        ]
    return _svg(title, _FULL_WIDTH, floor + 20, parts)


def strip(title: str, cells: Sequence[Cell]) -> Markup:
    """Cells side by side. A cell's share shows as colour, and as the height of a dark foot."""
    height, foot = 44, 14
    scale = _FULL_WIDTH / (sum(cell.width for cell in cells) or 1)
    parts, x = [], 0.0
    for cell in cells:
        width = cell.width * scale
        drawn, rise = max(width - 1, width * 0.8), foot * (cell.share or 0)
        tip = cell.label if cell.share is None else f"{cell.label}: {cell.share:.0%}"
        parts += [
            _box(x, 0, drawn, height, shade(cell.share), tip, _RULE),
            _box(x, height - rise, drawn, rise, _INK, tip),
        ]
        if width > 50:
            parts.append(_text(x + width / 2, 18, shortened(cell.label, int(width / 7))))
        x += width
    return _svg(title, _FULL_WIDTH, height, parts)


def heat_map(
    title: str, columns: Sequence[str], rows: Sequence[tuple[str, Sequence[float | None]]]
) -> list[Markup]:
    """A named row of shares each, in pieces that a page can break between."""
    left, height = 190, 16
    width = (_FULL_WIDTH - left) / len(columns)
    is_roomy = width > 40
    pieces = []
    if is_roomy:
        names = [shortened(name, int(width / 6.4)) for name in columns]
        heading = [_text(left + (index + 0.5) * width, 12, name) for index, name in enumerate(names)]
        pieces.append(_svg(title, _FULL_WIDTH, height, heading))
    for start in range(0, len(rows), _HEAT_ROWS_A_PIECE):
        piece, parts = rows[start : start + _HEAT_ROWS_A_PIECE], []
        for y, (name, shares) in zip(range(0, len(piece) * height, height), piece, strict=True):
            parts.append(_text(left - 8, y + 12, shortened(name, _LONGEST_LABEL), "end"))
            parts.append(_box(left, y, _FULL_WIDTH - left, height - 1, shade(0), name))
            for index, share in enumerate(shares):
                if share:
                    x, tip = left + index * width, f"{columns[index]}: {share:.0%}"
                    parts.append(_box(x, y, width, height - 1, shade(0.15 + 0.85 * share), tip))
                    parts += [_text(x + width / 2, y + 12, f"{share:.0%}")] * is_roomy
        pieces.append(_svg(title, _FULL_WIDTH, len(piece) * height, parts))
    return pieces


def scatter_plot(title: str, points: Sequence[Point], x_label: str, y_label: str) -> Markup:
    """Points around the diagonal. Those of a bad tone are squares, so colour is not the only signal."""
    left, top, side = 50, 10, 250
    scale, floor = side / 100, top + side
    parts = [_line(left, floor, left + side, top, _COLOURS["muted"])]
    for tick in range(0, 101, 25):
        x, y = left + tick * scale, floor - tick * scale
        parts += [_line(x, top, x, floor, _RULE), _text(x, floor + 15, str(tick))]
        parts += [_line(left, y, left + side, y, _RULE), _text(left - 6, y + 4, str(tick), "end")]
    for point in points[:: len(points) // _MOST_POINTS + 1]:
        parts.append(
            Markup(
                '<rect x="{:.1f}" y="{:.1f}" width="5" height="5" rx="{}" fill="{}" fill-opacity="0.6"/>'
            ).format(
                left + point.x * scale - 2.5,
                floor - point.y * scale - 2.5,
                0 if point.tone == "bad" else 2.5,
                _COLOURS[point.tone],
            )
        )
    parts += [
        _text(left + side / 2, floor + 33, x_label),
        Markup('<g transform="rotate(-90)">{}</g>').format(_text(-top - side / 2, 13, y_label)),
    ]
    return _svg(title, _HALF_WIDTH, floor + 40, parts)


def _printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(character if character.isprintable() else " " for character in text)


def _svg(title: str, width: int, height: int, parts: Iterable[Markup]) -> Markup:
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{0}" width="{1}" height="{2}" '
        'viewBox="0 0 {1} {2}" font-family="sans-serif" font-size="11">{3}</svg>'
    ).format(_printable(title), width, height, Markup().join(parts))


def _box(x: float, y: float, width: float, height: float, fill: str, tip: str, edge: str = "none") -> Markup:
    return Markup(
        '<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="{}">'
        "<title>{}</title></rect>"
    ).format(x, y, width, height, fill, edge, _printable(tip))


def _line(x1: float, y1: float, x2: float, y2: float, colour: str) -> Markup:
    return Markup('<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="{}"/>').format(
        x1, y1, x2, y2, colour
    )


def _text(x: float, y: float, text: str, anchor: str = "middle") -> Markup:
    return Markup('<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>').format(
        x, y, anchor, _INK, _printable(text)
    )
