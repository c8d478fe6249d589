"""Writing Excel workbooks in which text stays text: never a formula, a number, a link or cut short."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import Any

from xlsxwriter import Workbook

from vetra.errors import VetraError
from vetra.formats.sheet_rows import Body, Cell, Marked, lines_needed, row_height, with_bodies

__all__ = [
    "LONGEST_CELL",
    "Cell",
    "Marked",
    "Notes",
    "SheetColumn",
    "Table",
    "fits_in_cell",
    "write_workbook",
]

MOST_ROWS = 1_048_575  # below the heading
LONGEST_CELL = 32_767  # in UTF-16 units

_A4 = 9
_FONT = {"font_name": "Arial", "font_size": 10}
_CELL = {**_FONT, "valign": "top", "text_wrap": True, "border": 1, "border_color": "#D0D5DD"}
_HEADING = {**_CELL, "valign": "vcenter", "bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F"}
_EDITABLE_CELL = {"locked": False, "bg_color": "#FFFBE6"}
_EDITABLE_HEADING = {"font_color": "#1A1A1A", "bg_color": "#F5C542"}
_QUIET = {"font_color": "#596273", "font_size": 8}
# Not sorting: Excel would allow it for the unlocked columns alone, which tears the rows apart.
_ALLOWED_WHEN_LOCKED = {"autofilter": True, "format_columns": True, "format_rows": True}


@dataclass(frozen=True)
class SheetColumn:
    heading: str
    width: int = 14  # in characters
    number_format: str | None = None  # as Excel writes it, such as "0.0" or "0%"; None for text
    right_to_left: bool = False
    editable: bool = False  # one editable column locks the others
    quiet: bool = False  # small and grey


@dataclass(frozen=True)
class Table:
    """A sheet of rows under a frozen heading with filters, which prints one page wide."""

    name: str
    columns: Sequence[SheetColumn]
    rows: Iterable[Sequence[Cell]]
    title: str = ""  # at the top of each printed page


@dataclass(frozen=True)
class Notes:
    """A sheet to read: instructions, or the facts that identify the file."""

    name: str
    title: str
    sections: Sequence[tuple[str, Sequence[tuple[str, str]]]]  # a heading and its (label, text) lines


def write_workbook(
    sheets: Sequence[Table | Notes], finish: Callable[[Workbook], None] | None = None
) -> bytes:
    """`finish` may add what else XlsxWriter can make, such as charts."""
    file, bodies = BytesIO(), {}
    with Workbook(file, {"in_memory": True}) as book:
        for number, sheet in enumerate(sheets, 1):
            if isinstance(sheet, Notes):
                _add_notes(book, sheet)
                continue
            rows = _checked_rows(sheet)
            _add_table(book, sheet, len(rows))
            if rows:
                bodies[number] = Body(
                    rows, [each.width * (1.5 if each.quiet else 1) for each in sheet.columns]
                )
        if finish:
            finish(book)
    return with_bodies(file.getvalue(), bodies)


def fits_in_cell(text: str) -> bool:
    return len(text) <= LONGEST_CELL // 2 or len(text.encode("utf-16-le")) // 2 <= LONGEST_CELL


def _add_table(book: Workbook, table: Table, row_count: int) -> None:
    page = _add_page(book, table.name, table.title)
    page.set_landscape()
    page.repeat_rows(0)
    page.freeze_panes(1, 0)
    page.set_row(0, 30)
    if any(column.editable for column in table.columns):
        page.protect(options=_ALLOWED_WHEN_LOCKED)
    for place, column in enumerate(table.columns):
        page.set_column(place, place, column.width)
        heading = _HEADING | _EDITABLE_HEADING if column.editable else _HEADING
        page.write_string(0, place, column.heading, book.add_format(heading | {"align": "left", "indent": 1}))
        if row_count:
            page.write_blank(row_count, place, None, book.add_format(_cell_style(column)))
    page.autofilter(0, 0, row_count, len(table.columns) - 1)
    page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _add_notes(book: Workbook, notes: Notes) -> None:
    page = _add_page(book, notes.name, "")
    label_width, text_width = 24, 76
    page.set_column(0, 0, label_width)
    page.set_column(1, 1, text_width)
    page.set_row(0, 30)
    page.write_string(0, 0, notes.title, book.add_format(_FONT | {"bold": True, "font_size": 16}))
    heading = book.add_format(_HEADING | {"border": 0, "text_wrap": False})
    line = _FONT | {"valign": "vcenter", "text_wrap": True, "bottom": 1, "bottom_color": "#E4E7EC"}
    label_format, text_format = book.add_format(line | {"bold": True}), book.add_format(line)
    row = 1
    for title, lines in notes.sections:
        page.write_string(row + 1, 0, title, heading)
        page.write_blank(row + 1, 1, None, heading)
        page.set_row(row + 1, 20)
        row += 2
        for label, text in lines:
            page.set_row(
                row, row_height(max(lines_needed(label, label_width), lines_needed(text, text_width)))
            )
            page.write_string(row, 0, label, label_format)
            page.write_string(row, 1, text, text_format)
            row += 1


def _add_page(book: Workbook, name: str, title: str) -> Any:
    page = book.add_worksheet(name)
    page.hide_gridlines(2)
    page.set_paper(_A4)
    page.fit_to_pages(1, 0)
    page.set_margins(left=0.4, right=0.4, top=0.7, bottom=0.6)
    # In a page header, & starts a code, and Excel allows 255 characters.
    printable_title = "".join(filter(str.isprintable, title))[:120].replace("&", "&&")
    page.set_header(f"&L&B{printable_title}")
    page.set_footer("&RPage &P of &N")
    return page


def _cell_style(column: SheetColumn) -> dict[str, Any]:
    # The text format keeps what a person types, such as "-5" or "1/2", from becoming a formula or a date.
    style: dict[str, Any] = _CELL | {"num_format": column.number_format or "@"}
    if column.number_format is None:
        # With 0, a cell takes its direction from its first letter, which suits mixed languages.
        side, order = ("right", 2) if column.right_to_left else ("left", 0)
        style |= {"align": side, "reading_order": order, "indent": 1}
    return style | (_EDITABLE_CELL if column.editable else {}) | (_QUIET if column.quiet else {})


def _checked_rows(table: Table) -> list[Sequence[Cell]]:
    rows = list(islice(table.rows, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise VetraError(f"An Excel sheet holds {MOST_ROWS:,} rows at most. Export fewer at a time.")
    for number, row in enumerate(rows, 2):
        for column, cell in zip(table.columns, row, strict=False):
            text = cell.text if isinstance(cell, Marked) else cell
            if isinstance(text, str) and not fits_in_cell(text):
                raise VetraError(
                    f'"{column.heading}" in row {number:,} is longer than the '
                    f"{LONGEST_CELL:,} characters that an Excel cell holds. Leave that segment out."
                )
    return rows
