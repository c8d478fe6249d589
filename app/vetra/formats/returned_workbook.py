"""Reading a repair workbook back, whatever the vendor did to its sheets, rows and columns."""

import re
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from vetra.errors import VetraError
from vetra.formats.formulas import read_sheets_as_typed
from vetra.formats.tables import Row, Sheet, column_letter
from vetra.repairs.row_ids import parse_row_id
from vetra.repairs.values import ReturnedRow
from vetra.text import folded

_ROLES = {
    "id": "id",
    "source": "source",
    "currenttranslation": "current",
    "repairedtranslation": "repair",
    "vendorcomment": "comment",
    "place": "sent",
    "reason": "sent",
    "context": "sent",
}
# For a heading that was retyped. It counts only where the original heading is gone.
_LOOSE_ROLES = {"comment": "comment|note|remark", "repair": "repair|correct|revis|fix|new", "id": "id$"}
_ROWS_TO_SEARCH = 50
_BYTES_TO_SEARCH = 50_000
_FIRST_CELLS = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml", "content.xml"}


@dataclass
class ReturnedWorkbook:
    rows: list[ReturnedRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # about what was not read
    code_page: str | None = None  # of a CSV file that is not Unicode


def read_returned_workbook(name: str, data: bytes, encoding: str | None = None) -> ReturnedWorkbook | None:
    """None for a table that is no repair workbook."""
    sheets = read_sheets_as_typed(name, data, encoding)
    workbook = ReturnedWorkbook()
    if sheets and (used := sheets[0].encoding) and "utf" not in used.lower():
        workbook.code_page = used
        workbook.remarks.append(
            f"{name} is not Unicode, and was read as {used}. Look at the repairs' letters."
        )
    ours = [sheet for sheet in sheets if _is_repair_sheet(sheet)]
    for sheet in ours:
        _read_sheet(workbook, sheet, f"{name}, sheet {sheet.name}" if len(ours) > 1 else name)
    workbook.remarks += [
        f'{name}: the sheet "{sheet.name}" has no IDs and was not read.'
        for sheet in sheets
        if sheet.rows and sheet.name != "Instructions" and not _is_repair_sheet(sheet)
    ]
    return workbook if ours else None


def looks_like_repair_workbook(data: bytes) -> bool:
    """From the first few cells alone, for when there is no time to read the file."""
    starts = [data[:_BYTES_TO_SEARCH]]
    with suppress(BadZipFile, zlib.error, RuntimeError), ZipFile(BytesIO(data)) as archive:
        starts = [
            archive.open(name).read(_BYTES_TO_SEARCH) for name in _FIRST_CELLS & set(archive.namelist())
        ]
    text = b"".join(starts).replace(b"\0", b"").decode("latin-1")
    return any(map(parse_row_id, re.findall(r"[A-Z]+-\d+-[A-Z]+", text)))


def _is_repair_sheet(sheet: Sheet) -> bool:
    cells = (cell for row in sheet.rows[:_ROWS_TO_SEARCH] for cell in row.cells)
    return any(parse_row_id(cell) or _role(cell) == "repair" for cell in cells)


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading))


def _role(heading: str) -> str | None:
    return _ROLES.get(_letters(heading))


def _is_heading(row: Row) -> bool:
    return len(set(map(_role, row.cells)) - {None}) > 1 and not any(map(parse_row_id, row.cells))


def _read_sheet(workbook: ReturnedWorkbook, sheet: Sheet, where: str) -> None:
    # Sorting with the heading selected moves it among the rows.
    heading = next(filter(_is_heading, sheet.rows), None)
    if heading is None:
        raise VetraError(
            f"{where} has lost its row of headings. Put it back, or at least the headings "
            '"ID" and "Repaired translation".'
        )
    columns = _find_columns(heading, sheet, where)
    added = [
        column
        for column, title in enumerate(heading.cells)
        if column not in columns.values() and not _role(title)
        if any(row.cells[column].strip() for row in sheet.rows if row.number > heading.number)
    ]
    workbook.remarks += [
        f'{where}: the added column {column_letter(column)} "{heading.cells[column]}" was not read.'
        for column in added
    ]
    places = [columns.get(role) for role in ("source", "current", "repair", "comment")]
    for number, cells in sheet.rows:
        id_text = cells[columns["id"]].strip()
        row_id = parse_row_id(id_text)
        if not row_id and (number < heading.number or cells == heading.cells):
            continue
        source, current, repair, comment = ("" if place is None else cells[place] for place in places)
        added_cells = tuple(cells[column] for column in added)
        workbook.rows.append(
            ReturnedRow(
                f"{where}, row {number}", id_text, row_id, source, current, repair, comment, added_cells
            )
        )


def _find_columns(heading: Row, sheet: Sheet, where: str) -> dict[str, int]:
    roles = [_role(title) for title in heading.cells]
    for role, words in _LOOSE_ROLES.items():
        if role not in roles:
            roles = [
                role if not known and re.search(words, _letters(title)) else known
                for known, title in zip(roles, heading.cells, strict=True)
            ]
    if roles.count("repair") != 1:
        fault = "more than one column" if "repair" in roles else "no column"
        raise VetraError(
            f'{where} has {fault} "Repaired translation". Give that heading to the one with the repairs.'
        )
    columns = {role: roles.index(role) for role in roles if role}
    with_ids = Counter(
        column
        for row in sheet.rows[:_ROWS_TO_SEARCH]
        for column, cell in enumerate(row.cells)
        if parse_row_id(cell)
    )
    if with_ids and columns.get("id") not in with_ids:
        columns["id"] = with_ids.most_common(1)[0][0]
    if "id" not in columns:
        raise VetraError(
            f'{where} has lost its "ID" column, and rows are never matched by position. '
            "Ask the vendor for the workbook with its IDs."
        )
    return columns
