"""Any table as rows of text: Excel, OpenDocument, Word, CSV and TSV."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time
from io import BytesIO
from pathlib import PurePath
from typing import Literal, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from vetra.errors import VetraError
from vetra.formats import limits, word
from vetra.formats.archives import Archive, is_archive
from vetra.formats.decoding import Languages, decode_text
from vetra.formats.delimited import split_records

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (*WORKBOOK_SUFFIXES, ".docx", ".csv", ".tsv", ".tab")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

TableKind = Literal["Excel", "Excel 97", "OpenDocument", "Word", "CSV"]
_KINDS_BY_PART: dict[str, TableKind] = {
    word.BODY: "Word",
    "content.xml": "OpenDocument",
    "xl/workbook.xml": "Excel",
}


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, from 1
    cells: list[str]  # from column A, and as many in each row of a sheet


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV or TSV file
    rows: list[Row]  # without the blank ones
    hidden: bool = False
    encoding: str | None = None


def table_kind(name: str, data: bytes) -> TableKind:
    """By content, because people rename files."""
    if is_archive(data):
        members = Archive(name, data).members
        if kind := next((kind for part, kind in _KINDS_BY_PART.items() if part in members), None):
            return kind
        raise VetraError(f"{name} is a package of other files. Unpack it, or end its name with .zip.")
    return "Excel 97" if data.startswith(OLD_OFFICE) else "CSV"


def read_sheets(
    name: str, data: bytes, encoding: str | None = None, languages: Languages = ()
) -> list[Sheet]:
    """Every sheet, or every table of a Word file, in order. Numbers come as `12` or `41.5`."""
    match table_kind(name, data):
        case "Word":
            tables = word.word_tables(Archive(name, data))
            return [Sheet(f"Table {number}", numbered_rows(table)) for number, table in enumerate(tables, 1)]
        case "CSV":
            return [_read_delimited(name, data, encoding, languages)]
        case _:
            return _read_workbook(name, data)


def column_letter(index: int) -> str:
    """`A` for 0, `AA` for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _read_delimited(name: str, data: bytes, encoding: str | None, languages: Languages) -> Sheet:
    suffix = PurePath(name).suffix.lower()
    if suffix in (*WORKBOOK_SUFFIXES, ".docx") and (suffix != ".xls" or data.lstrip().startswith(b"<")):
        raise VetraError(f"{name} is damaged or is not a real {suffix} file. Open it and save it again.")
    text, encoding = decode_text(name, data, encoding, languages)
    _, records = split_records(name, text)
    return Sheet("", numbered_rows(record.cells for record in records), encoding=encoding)


def _read_workbook(name: str, data: bytes) -> list[Sheet]:
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = []
        for index, about in enumerate(workbook.sheets_metadata):
            sheet = workbook.get_sheet_by_index(index, load_merged_cells=False)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > limits.SHEET_CELLS:
                raise _too_wide(name)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            cells = ([cell if isinstance(cell, str) else _as_text(cell) for cell in row] for row in values)
            sheets.append(Sheet(about.name, numbered_rows(cells), about.visible != SheetVisibleEnum.Visible))
    except PasswordError as error:
        raise VetraError(f"{name} is locked with a password. Save a copy without one.") from error
    except CalamineError as error:
        if "limit" in str(error):
            raise _too_wide(name) from error
        raise VetraError(
            f"{name} is damaged, has a password, or is not a workbook. Open it and save it again as .xlsx."
        ) from error
    return sheets


def _too_wide(name: str) -> VetraError:
    return VetraError(
        f"{name} has a sheet that spans more than the limit of {limits.SHEET_CELLS:,} cells. "
        "Press Ctrl+End in it to find stray cells, and delete them."
    )


def _as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # Excel's own precision
        case CellError():
            return value.value
        case datetime() if value.time() == time():
            return str(value.date())
        case _:
            return str(value)


def numbered_rows(table: Iterable[list[str]]) -> list[Row]:
    """Without the blank ones, and all of one width."""
    rows = [Row(number, cells) for number, cells in enumerate(table, 1) if any(map(str.strip, cells))]
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows
