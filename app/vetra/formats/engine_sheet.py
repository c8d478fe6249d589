"""The source as a document for a public engine to translate, and the translation that comes back.

Engines keep a table's cells apart and leave numbers alone, so each line stands beside its number. Number 0
holds a code for the source, which stops a result from landing on the wrong text.
"""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath

from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.archives import is_archive
from vetra.formats.lines import on_one_line, read_lines
from vetra.formats.tables import TABLE_SUFFIXES, read_sheets
from vetra.formats.values import SkippedRow
from vetra.formats.xml import xml_safe

KINDS = {".docx": "Word document", ".xlsx": "Excel workbook", ".txt": "Text to paste"}

# Engines write numbers and brackets as the target language does: 1 204, ١٢٠٤, 【1204】.
_NUMBER = r"\d(?:[\d\s.,'’٬]{0,14}\d)?"
_PADDING = r"[\s\u200e\u200f\u061c]*"
_MARKER = re.compile(rf"[\[【［]{_PADDING}[#＃]{_PADDING}({_NUMBER}){_PADDING}[\]】］]")
_NUMBER_CELL = re.compile(rf"{_PADDING}({_NUMBER})[.。।]?{_PADDING}")


@dataclass(frozen=True)
class ReturnedSheet:
    code: int | None  # None where its row was lost
    texts: dict[int, str]  # by line, from 1
    skipped: list[SkippedRow]


def write_sheet(name: str, code: int, lines: Mapping[int, str]) -> bytes:
    writers: dict[str, Callable[[Mapping[int, str]], bytes]] = {
        ".docx": _word,
        ".xlsx": _excel,
        ".txt": _text,
    }
    if not (writer := writers.get(PurePath(name).suffix.lower())):
        raise VetraError(
            f"{name} is not a kind of file that engines take. End the name in .docx, .xlsx or .txt."
        )
    return writer({0: str(code)} | {line: on_one_line(text) for line, text in lines.items()})


def read_sheet(name: str, data: bytes, encoding: str | None = None) -> ReturnedSheet:
    """`texts` is empty if the file has no numbered lines."""
    limits.check_file_size(name, len(data))
    is_table = is_archive(data) or PurePath(name).suffix.lower() in TABLE_SUFFIXES
    numbered, skipped = (_from_tables if is_table else _from_text)(name, data, encoding)
    texts: dict[int, str] = {}
    for line, text in numbered:
        if len(text) > limits.SEGMENT_CHARACTERS:
            skipped.append(SkippedRow(f"line {line}", "longer than any segment"))
        elif not text:
            skipped.append(SkippedRow(f"line {line}", "no translation"))
        elif texts.setdefault(line, text) != text:
            raise VetraError(f"{name} has two different texts for line {line}. Have it translated again.")
    code = _NUMBER_CELL.fullmatch(texts.pop(0, ""))
    return ReturnedSheet(_as_number(code[1]) if code else None, texts, skipped)


def _from_tables(
    name: str, data: bytes, encoding: str | None
) -> tuple[list[tuple[int, str]], list[SkippedRow]]:
    numbered, skipped = [], []
    for sheet in read_sheets(name, data, encoding):
        for row in sheet.rows:
            first, *rest = [cell.strip() for cell in row.cells if cell.strip()] or [""]
            if (number := _NUMBER_CELL.fullmatch(first)) and len(rest) <= 1:
                numbered.append((_as_number(number[1]), "".join(rest)))
            else:
                skipped.append(SkippedRow(f"row {row.number}", "not a number beside one text"))
    return numbered, skipped


def _from_text(
    name: str, data: bytes, encoding: str | None
) -> tuple[list[tuple[int, str]], list[SkippedRow]]:
    """Each text runs from its marker to the end of its line, or to the next marker if lines were joined."""
    numbered: list[tuple[int, str]] = []
    skipped = []
    for place, line in enumerate(read_lines(name, data, encoding), 1):
        unmarked, *pieces = (piece.strip() for piece in _MARKER.split(line))
        numbered += zip(map(_as_number, pieces[::2]), pieces[1::2], strict=True)
        if any(character.isalnum() for character in unmarked):
            skipped.append(SkippedRow(f"text on line {place} of the file", "no number before it"))
    return numbered, skipped


def _as_number(written: str) -> int:
    return int("".join(filter(str.isdecimal, written)))


def _text(lines: Mapping[int, str]) -> bytes:
    return "".join(f"[#{line}] {text}\n" for line, text in lines.items()).encode()


def _excel(lines: Mapping[int, str]) -> bytes:
    from vetra.formats.workbook import SheetColumn, Table, write_workbook

    (_, code), *rows = lines.items()
    return write_workbook([Table("1", [SheetColumn("0", 8), SheetColumn(code, 100)], rows)])


def _word(lines: Mapping[int, str]) -> bytes:
    from docx import Document
    from docx.shared import Cm

    document = Document()
    table = document.add_table(0, 2, "Table Grid")
    table.columns[0].width, table.columns[1].width = Cm(2), Cm(13)
    # Copies of one row, because python-docx looks through the whole table for each row that it adds.
    for cell in (pattern := table.add_row()).cells:
        cell.text = "0"
    element = pattern._tr
    for line, text in lines.items():
        element.addprevious(row := deepcopy(element))
        for node, content in zip(row.iter("{*}t"), (str(line), xml_safe(text)), strict=True):
            node.text = content
    element.getparent().remove(element)
    document.save(file := BytesIO())
    return file.getvalue()
