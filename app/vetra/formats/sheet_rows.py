"""Filling the sheets of a finished workbook with rows.

XlsxWriter spends most of its time on objects for single cells, and spoils control characters in rich text.
So it writes all but a table's body, for which it leaves one row of empty, styled cells as a pattern.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from math import isfinite
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from vetra.text import Span

_LINE_POINTS = 13
_TALLEST_ROW = 409
_PATTERN_ROW = re.compile(r'<row r="(?!1")\d+".*</row>', re.DOTALL)
_PATTERN_CELL = re.compile(r'<c r="([A-Z]+)\d+" s="(\d+)"')
# What XML cannot hold goes as _x000B_, so text that already looks like that needs its underscore escaped.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_RUN = '<r><rPr>{}<sz val="10"/><rFont val="Arial"/></rPr><t xml:space="preserve">{}</t></r>'
_MARK = '<b/><u/><color rgb="FFB42318"/>'


class Marked(NamedTuple):
    """Text with some stretches in bold, underlined red."""

    text: str
    spans: Sequence[Span]


Cell = str | float | Marked | None


class Body(NamedTuple):
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]  # how many characters fit on a line of each column


def with_bodies(workbook: bytes, bodies: Mapping[int, Body]) -> bytes:
    """`bodies` are keyed by their sheet's number, from 1."""
    by_member = {f"xl/worksheets/sheet{number}.xml": body for number, body in bodies.items()}
    file = BytesIO()
    with ZipFile(BytesIO(workbook)) as frame, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as filled:
        for name in frame.namelist():
            if name in by_member:
                with filled.open(name, "w") as member:
                    member.writelines(map(str.encode, _sheet(frame.read(name).decode(), by_member[name])))
            else:
                filled.writestr(name, frame.read(name))
    return file.getvalue()


def lines_needed(text: str, width: float) -> int:
    """An estimate, because LibreOffice does not fit rows to wrapped text when it opens a workbook."""
    # Scripts that take more bytes tend to be wider or taller.
    length = len(text) if text.isascii() else 0.55 * len(text) + 0.45 * len(text.encode())
    return int(length / width) + 1 + text.count("\n")


def row_height(lines: int) -> int:
    return min(_TALLEST_ROW, lines * _LINE_POINTS + 6)


def _sheet(frame: str, body: Body) -> Iterator[str]:
    (pattern,) = _PATTERN_ROW.finditer(frame)
    columns = [
        (*cell, width) for cell, width in zip(_PATTERN_CELL.findall(pattern[0]), body.widths, strict=True)
    ]
    yield frame[: pattern.start()]
    for number, row in enumerate(body.rows, 2):
        cells, lines = [], 1
        for (letter, style, width), cell in zip(columns, row, strict=False):
            start = f'<c r="{letter}{number}" s="{style}"'
            if cell is None or cell == "":
                cells.append(f"{start}/>")
            elif isinstance(cell, str):
                cells.append(
                    f'{start} t="inlineStr"><is><t xml:space="preserve">{_escaped(cell)}</t></is></c>'
                )
                lines = max(lines, lines_needed(cell, width))
            elif isinstance(cell, Marked):
                cells.append(f'{start} t="inlineStr"><is>{"".join(_runs(cell))}</is></c>')
                lines = max(lines, lines_needed(cell.text, width))
            else:
                cells.append(f"{start}><v>{cell:.16g}</v></c>" if isfinite(cell) else f"{start}/>")
        yield f'<row r="{number}" ht="{row_height(lines)}" customHeight="1">{"".join(cells)}</row>'
    yield frame[pattern.end() :]


def _runs(cell: Marked) -> Iterator[str]:
    done = 0
    for start, end in sorted(cell.spans):
        if marked := cell.text[max(start, done) : end]:
            if start > done:
                yield _RUN.format("", _escaped(cell.text[done:start]))
            yield _RUN.format(_MARK, _escaped(marked))
            done = end
    if done < len(cell.text) or not done:
        yield _RUN.format("", _escaped(cell.text[done:]))


def _escaped(text: str) -> str:
    if "_x" in text or not text.replace("\n", "").isprintable():
        text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
