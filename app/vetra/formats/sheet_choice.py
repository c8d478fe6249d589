"""Which sheets of a workbook, or tables of a Word file, hold translations."""

from dataclasses import replace

from vetra.errors import VetraError
from vetra.formats.headings import Heading, read_heading
from vetra.formats.layout import Layout, find_layout
from vetra.formats.tables import Sheet
from vetra.formats.values import Column, ColumnRole, ParsedFile, ReadOptions
from vetra.wording import listed


class UnclearColumns(VetraError):
    """She has to say which column is which. `preview` shows them, with no translation."""

    def __init__(self, message: str, columns: list[Column], *, has_headings: bool) -> None:
        super().__init__(message)
        self.preview = ParsedFile("Table", [], columns=columns, has_headings=has_headings)


def delivery_layouts(name: str, sheets: list[Sheet], options: ReadOptions) -> dict[int, Layout]:
    """The sheets that hold translations. Where some have headings, the others are notes."""
    shown = {index: sheet for index, sheet in enumerate(sheets) if sheet.rows and not sheet.hidden}
    if not shown:
        raise VetraError(f"{name} holds no table with text in it.")
    guessed = {
        index: find_layout(name, sheet, replace(options, column_roles=None)) for index, sheet in shown.items()
    }
    best = max(map(_rank, guessed.values()))
    layouts = {index: layout for index, layout in guessed.items() if _rank(layout) == best}
    layouts = _with_continuations(layouts, guessed, sheets)
    if options.column_roles:
        layouts = {index: find_layout(name, shown[index], options) for index in layouts}
    layouts = {index: _as_one_text(layout) for index, layout in layouts.items()}
    for index, layout in layouts.items():
        if layout.unclear or not layout.columns_of("target") or len(layout.columns_of("source")) > 1:
            headings = [layout.heading(column) for column in range(len(layout.roles))]
            raise UnclearColumns(
                f"{sheet_place(name, sheets[index])}: it is not clear which of {listed(headings, 8)} "
                'hold the source and the translation. Head them "Source" and "Target", '
                "or set their roles (--columns).",
                layout.described(),
                has_headings=bool(layout.header),
            )
    return layouts


def _with_continuations(
    layouts: dict[int, Layout], guessed: dict[int, Layout], sheets: list[Sheet]
) -> dict[int, Layout]:
    """A Word table that a page break has split goes on without its headings."""
    found = dict(layouts)
    for index, layout in guessed.items():
        before = found.get(index - 1)
        if before and before.roles == layout.roles and not layout.header and is_word_table(sheets[index]):
            found[index] = replace(layout, langs=before.langs)
    return dict(sorted(found.items()))


def is_word_table(sheet: Sheet) -> bool:
    return sheet.name.startswith("Table ")


def _as_one_text(layout: Layout) -> Layout:
    """A table with only a source column is read like any text in one language."""
    if layout.unclear or layout.columns_of("target") or len(layout.columns_of("source")) != 1:
        return layout
    roles: list[ColumnRole] = ["target" if role == "source" else role for role in layout.roles]
    return replace(layout, roles=roles, only_source=True)


def _rank(layout: Layout) -> tuple[bool, bool, bool]:
    """How surely a sheet holds translations."""
    bilingual = layout.unclear or bool(layout.columns_of("source") and layout.columns_of("target"))
    named = layout.header is not None and any(
        read_heading(layout.heading(column)) != Heading(None) for column in layout.columns_of("target")
    )
    return named and bilingual, named, bilingual


def sheet_place(name: str, sheet: Sheet) -> str:
    return f"{name}, sheet {sheet.name}" if sheet.name else name
