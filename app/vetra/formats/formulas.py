"""Text that a script stored as a formula, only because it begins with `=`."""

import re
from io import BytesIO

from vetra.formats.archives import Archive
from vetra.formats.tables import Sheet, read_sheets, table_kind

# Scripts work out no formulas: openpyxl leaves the value empty, and XlsxWriter puts 0.
_NO_VALUE = ("", "0")
_WITHOUT_VALUE = re.compile(rb"</f>(?:<v ?/>|<v>0?</v>|</c>)")


def read_sheets_as_typed(name: str, data: bytes, encoding: str | None = None) -> list[Sheet]:
    """As `read_sheets`, but a formula that has no value gives its own text."""
    sheets = read_sheets(name, data, encoding)
    if table_kind(name, data) == "Excel" and _has_formulas_without_value(Archive(name, data)):
        _fill_in_formulas(sheets, data)
    return sheets


def _has_formulas_without_value(archive: Archive) -> bool:
    parts = [member for member in archive.members if member.startswith("xl/worksheets/")]
    return any(_WITHOUT_VALUE.search(archive.read(part)) for part in parts)


def _fill_in_formulas(sheets: list[Sheet], data: bytes) -> None:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    book = load_workbook(BytesIO(data), read_only=True)
    for sheet in filter(lambda sheet: sheet.rows, sheets):
        rows = dict(sheet.rows)
        for number, typed in enumerate(book[sheet.name].iter_rows(min_row=1, min_col=1, values_only=True), 1):
            for column, (cell, value) in enumerate(zip(rows.get(number, ()), typed, strict=False)):
                if cell in _NO_VALUE and isinstance(value, str) and value.startswith("="):
                    rows[number][column] = value
