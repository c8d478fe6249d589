"""Text that a script stored as a formula, only because it begins with `=`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import zip_longest

from vetra.formats.archives import Archive
from vetra.formats.tables import Sheet, numbered_rows, read_sheets, table_kind

# Scripts work out no formulas: openpyxl leaves the value empty, and XlsxWriter puts 0.
_NO_VALUE = ("", "0")
_WITHOUT_VALUE = re.compile(rb"</f>(?:<v ?/>|<v>0?</v>|</c>)")


def read_sheets_as_typed(name: str, data: bytes, encoding: str | None = None) -> list[Sheet]:
    """As `read_sheets`, but a formula that has no value gives its own text."""
    sheets = read_sheets(name, data, encoding)
    if table_kind(name, data) == "Excel" and _has_formulas_without_value(Archive(name, data)):
        return _with_formulas(sheets, data)
    return sheets


def _has_formulas_without_value(archive: Archive) -> bool:
    parts = [member for member in archive.members if member.startswith("xl/worksheets/")]
    return any(_WITHOUT_VALUE.search(archive.read(part)) for part in parts)


def _with_formulas(sheets: list[Sheet], data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    typed = {page.title: page for page in load_workbook(BytesIO(data), read_only=True).worksheets}
    for page in typed.values():
        page.reset_dimensions()  # some writers state too small a size
    return [
        replace(
            sheet,
            rows=numbered_rows(
                _filled(sheet, typed[sheet.name].iter_rows(min_row=1, min_col=1, values_only=True))
            ),
        )
        for sheet in sheets
        if sheet.name in typed
    ]


def _filled(sheet: Sheet, typed_rows: Iterable[Sequence[object]]) -> Iterator[list[str]]:
    """A row of nothing but such formulas was read as blank, so the rows as typed lead."""
    values = dict(sheet.rows)
    for number, typed in enumerate(typed_rows, 1):
        yield [
            formula
            if (cell or "") in _NO_VALUE and isinstance(formula, str) and formula.startswith("=")
            else cell or ""
            for cell, formula in zip_longest(values.get(number, ()), typed)
        ]
