"""Deliveries in tables: a source column, and a column, a sheet or a run of rows for each target."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats.layout import Layout
from vetra.formats.sheet_choice import delivery_layouts, is_word_table, sheet_place
from vetra.formats.stated_languages import language_named
from vetra.formats.tables import Row, Sheet
from vetra.formats.values import ParsedFile, ReadOptions, SkippedRow, Translation, Unit
from vetra.languages import languages_in_file_name, parse_language

_SCORE = re.compile(r"-?\d+(?:\.\d+)?")


class Cell(NamedTuple):
    sheet: int
    row: int
    column: int  # each from 0


class _Text(NamedTuple):
    """What tells one of a table's translations from another."""

    source_lang: str | None
    lang: str | None
    heading: str  # only where a sheet has two such columns
    by_engine: bool


@dataclass
class _Found:
    units: dict[_Text, list[Unit]] = field(default_factory=dict)
    cells: dict[_Text, list[Cell]] = field(default_factory=dict)
    skipped: list[SkippedRow] = field(default_factory=list)

    def label(self, text: _Text) -> str:
        deliveries = [other for other in self.units if not other.by_engine]
        if text.by_engine or len(deliveries) == 1:
            return text.heading
        sources_differ = len({other.source_lang for other in deliveries}) > 1
        return text.heading or "-".join(filter(None, [text.source_lang if sources_differ else "", text.lang]))


def read_table(name: str, kind: str, sheets: list[Sheet], options: ReadOptions) -> ParsedFile:
    layouts, found = _read(name, sheets, options)
    first = next(iter(layouts.values()))
    translations = [
        Translation(units, text.lang, text.source_lang, found.label(text), text.by_engine)
        for text, units in found.units.items()
    ]
    warnings = []
    if not first.header and not options.column_roles and (sources := first.columns_of("source")):
        source, target = first.heading(sources[0]), first.heading(first.columns_of("target")[0])
        warnings.append(
            f"No headings were recognised. {source} was read as the source, and {target} as the target."
        )
    if first.source_by_position:
        source = first.heading(first.columns_of("source")[0])
        warnings.append(
            f'"{source}" was taken as the source, as the first language. '
            "If it is not, name that (--source-lang)."
        )
    return ParsedFile(
        kind,
        translations,
        sheets[0].encoding,
        first.described(),
        found.skipped,
        warnings,
        bool(first.header),
        first.only_source,
    )


def target_cells(name: str, sheets: list[Sheet], options: ReadOptions, label: str) -> list[Cell]:
    """Where each unit of a translation stands."""
    _, found = _read(name, sheets, options)
    return next(cells for text, cells in found.cells.items() if found.label(text) == label)


def _read(name: str, sheets: list[Sheet], options: ReadOptions) -> tuple[dict[int, Layout], _Found]:
    layouts, found = delivery_layouts(name, sheets, options), _Found()
    for index, sheet in enumerate(sheets):
        if layout := layouts.get(index):
            _check_row_lengths(name, sheet, layout)
            is_document = len(layouts) > 1 and not language_named(sheet.name) and not is_word_table(sheet)
            _read_sheet(name, index, sheet, layout, sheet.name if is_document else None, found)
        elif sheet.rows:
            reason = "hidden" if sheet.hidden else "no headings for a source and a target"
            found.skipped.append(SkippedRow(f"sheet {sheet.name}", reason))
    return layouts, found


def _check_row_lengths(name: str, sheet: Sheet, layout: Layout) -> None:
    """In a CSV file, a separator inside the text cuts it short and spills the rest past the headings."""
    if not sheet.encoding or not layout.header:
        return
    width = max(column for column, cell in enumerate(layout.header.cells) if cell.strip()) + 1
    width = max([width, *(column + 1 for column in layout.columns_of("source", "target"))])
    if row := next((row for row in layout.body if "".join(row.cells[width:]).strip()), None):
        raise VetraError(
            f"{name}, row {row.number}: there are more cells than headings. Put quotation marks around "
            "text that holds the separator, or give every column a heading."
        )


def _read_sheet(name: str, index: int, sheet: Sheet, layout: Layout, doc: str | None, found: _Found) -> None:
    source, key, docs, translator, scores = (
        next(iter(layout.columns_of(role)), None) for role in ("source", "key", "doc", "translator", "scores")
    )
    texts = {column: _text_in(column, sheet, layout) for column in layout.columns_of("target", "engine")}
    language_columns = layout.columns_of("language")
    for row in _segment_rows(sheet, layout, found.skipped):
        cells = row.cells
        doc = _value(cells, docs) or doc  # merged cells name a document once
        unit = Unit(
            "",
            None if source is None else cells[source],
            key=(_value(cells, key) or "").partition("\n")[0] or None,  # memoQ adds a GUID below the number
            doc=doc,
            translator=_value(cells, translator),
            scores=()
            if scores is None
            else _scores(f"{sheet_place(name, sheet)}, row {row.number}", cells[scores]),
        )
        for column, text in texts.items():
            text = _with_languages_of(row, layout, language_columns, text) if language_columns else text
            found.units.setdefault(text, []).append(Unit(cells[column], *unit[1:]))
            found.cells.setdefault(text, []).append(Cell(index, row.number - 1, column))


def _value(cells: list[str], column: int | None) -> str | None:
    return None if column is None else cells[column].strip() or None


def _text_in(column: int, sheet: Sheet, layout: Layout) -> _Text:
    named_source, named = None, language_named(sheet.name)
    if re.fullmatch(r"\w{2,3}([-_]\w{2,4}){1,3}", sheet.name):
        named_source, named = languages_in_file_name(sheet.name)
    source_lang = next((layout.langs[source] for source in layout.columns_of("source")), None)
    by_engine = layout.roles[column] == "engine"
    alike = [other for other in layout.columns_of("target") if layout.langs[other] == layout.langs[column]]
    heading = layout.heading(column) if by_engine or len(alike) > 1 else ""
    stated = {layout.langs[other] for other in layout.columns_of("target")}
    lang = layout.langs[column] or (stated.pop() if len(stated) == 1 else None)
    return _Text(source_lang or named_source, lang or named, heading, by_engine)


def _with_languages_of(row: Row, layout: Layout, columns: list[int], text: _Text) -> _Text:
    """For tables that name the language in each row."""
    for column in columns:
        cell = row.cells[column].strip()
        if re.search("source|src|orig", layout.heading(column), re.IGNORECASE):
            text = text._replace(source_lang=parse_language(cell) or text.source_lang)
        else:
            source_lang, lang = _language_cell(cell)
            text = text._replace(source_lang=source_lang or text.source_lang, lang=lang or text.lang)
    return text


@cache
def _language_cell(cell: str) -> tuple[str | None, str | None]:
    source_lang, lang = languages_in_file_name(cell)
    return source_lang, lang if source_lang else parse_language(cell)


def _segment_rows(sheet: Sheet, layout: Layout, skipped: list[SkippedRow]) -> Iterator[Row]:
    def skip(row: Row, reason: str) -> None:
        skipped.append(SkippedRow(f"{sheet.name}, row {row.number}".removeprefix(", "), reason))

    for row in sheet.rows[: len(sheet.rows) - len(layout.body) - bool(layout.header)]:
        skip(row, "a title above the table")
    columns, bilingual = layout.columns_of("source", "target"), bool(layout.columns_of("source"))
    by_position = not bilingual and not layout.columns_of("key")
    previous = layout.header.number if layout.header else 0 if len(layout.body) == len(sheet.rows) else None
    for row in layout.body:
        # With only a position to go by, a blank row is a missing translation.
        if by_position and previous is not None:
            yield from (Row(number, [""] * len(row.cells)) for number in range(previous + 1, row.number))
        previous = row.number
        if layout.header and row.cells == layout.header.cells:
            skip(row, "the headings again")
        elif bilingual and not any(row.cells[column].strip() for column in columns):
            skip(row, "no source and no translation")
        else:
            yield row


def _scores(place: str, cell: str) -> tuple[float, ...]:
    """`41,5`, or MLQE-PE's list of each rater's score, `[20, 35, 30]`."""
    cell = cell.strip()
    scores = tuple(map(float, _SCORE.findall(cell if cell.startswith("[") else cell.replace(",", "."))))
    if not all(0 <= score <= 100 for score in scores):
        raise VetraError(
            f'{place}: "{cell}" is not a DA score from 0 to 100. Correct it, or ignore that column.'
        )
    return scores
