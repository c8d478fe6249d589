"""Where a delivery table's headings are, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from vetra.formats.headings import Heading, read_heading
from vetra.formats.stated_languages import closest_language
from vetra.formats.tables import Row, Sheet, column_letter
from vetra.formats.values import Column, ColumnRole, ReadOptions
from vetra.languages import languages_in_file_name

_TITLE_ROWS = 25
_SAMPLE_ROWS = 200
_NUMBER = re.compile(r"[-+#]?[\d.,:/ %-]+")
_IDENTIFIER = re.compile(r"\S*(\d|_|\w\.\w)\S*")
_TEXT_ROLES = ("source", "target", "engine")


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: list[Row]
    roles: list[ColumnRole]
    langs: list[str | None]
    unclear: bool = False  # more columns of text than roles to give them
    only_source: bool = False
    source_by_position: bool = False  # the headings name languages, and nothing says which is the source

    def columns_of(self, *roles: ColumnRole) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def heading(self, column: int) -> str:
        return (self.header and self.header.cells[column].strip()) or f"Column {column_letter(column)}"

    def described(self) -> list[Column]:
        return [
            Column(self.heading(column), role, tuple(row.cells[column] for row in self.body[:5]))
            for column, role in enumerate(self.roles)
        ]


def find_layout(name: str, sheet: Sheet, options: ReadOptions) -> Layout:
    rows = sheet.rows
    start = _first_full_row(rows)
    place = None if options.has_headings is False else _header_place(rows, start)
    if place is None and options.has_headings:
        place = start
    header, body = (None, rows[start:]) if place is None else (rows[place], rows[place + 1 :])
    cells = [_filled(body, column) for column in range(len(rows[0].cells))]
    headings = [read_heading(cell) for cell in header.cells] if header else [Heading(None)] * len(cells)
    headings = [_settled(heading, column, headings) for heading, column in zip(headings, cells, strict=True)]
    langs = [heading.lang for heading in headings]
    if options.column_roles:
        given = dict(enumerate(options.column_roles))
        return Layout(header, body, [given.get(column, "ignored") for column in range(len(cells))], langs)
    source_lang = options.source_lang or languages_in_file_name(name)[0]
    roles = _by_heading(headings, source_lang)
    by_position = (
        "source" in roles and not source_lang and not {"source", "target"} & {each.role for each in headings}
    )
    unclear = _fill_by_content(roles, cells)
    targets = [column for column, role in enumerate(roles) if role == "target"]
    for column in targets[1:]:
        if not cells[column] and not langs[column]:
            roles[column] = "ignored"  # "Revised translation", left empty
    return Layout(
        header, body, [role or "ignored" for role in roles], langs, unclear, source_by_position=by_position
    )


def names_two_texts(cells: Sequence[str]) -> bool:
    """Whether a row reads as the headings of a source and a target."""
    texts = [heading for heading in map(read_heading, cells) if _names_text(heading)]
    return len(set(texts)) > 1


def _names_text(heading: Heading) -> bool:
    return heading.role in _TEXT_ROLES or bool(heading.lang and not heading.role)


def _filled(rows: list[Row], column: int) -> list[str]:
    return list(islice((cell for row in rows if (cell := row.cells[column].strip())), _SAMPLE_ROWS))


def _first_full_row(rows: list[Row]) -> int:
    """Past a title. Without headings, a lone cell is a title only if a gap or an empty ID sets it apart."""
    counts = [_count(row) for row in rows[:_TITLE_ROWS]]
    start = next((place for place, count in enumerate(counts) if count > 1), 0)
    set_apart = start and (rows[start].number > rows[start - 1].number + 1 or counts[start] > 2)
    return start if set_apart else 0


def _header_place(rows: list[Row], start: int) -> int | None:
    def recognised(place: int) -> int:
        return sum(bool(heading.role or heading.lang) for heading in map(read_heading, rows[place].cells))

    places = [place for place, row in enumerate(rows[:_TITLE_ROWS]) if names_two_texts(row.cells)]
    if places := [place for place in places if _may_follow_title(rows, place)]:
        return max(places, key=recognised)
    first = next((place for place, row in enumerate(rows[:_TITLE_ROWS]) if _count(row) > 1), start)
    return first if _reads_as_headings(rows[first], rows[first + 1 :]) else None


def _may_follow_title(rows: list[Row], place: int) -> bool:
    """Far down a table without headings, `May | Mai` is a month, and not Malay beside Maithili."""
    row = rows[place]
    if not place or row.number > rows[place - 1].number + 1 or _count(rows[place - 1]) < _count(row):
        return True
    return any(len(cell.strip()) > 3 or cell.isupper() or cell.islower() for cell in row.cells)


def _count(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _reads_as_headings(row: Row, below: list[Row]) -> bool:
    """Short cells that are mostly known headings, or a word above a column of numbers."""
    cells = [cell.strip() for cell in row.cells]
    if any(len(cell.split()) > 4 or _NUMBER.fullmatch(cell) or cell.endswith(("!", "?")) for cell in cells):
        return False
    headings = [read_heading(cell) for cell in cells if cell]
    known = sum(bool(heading.role or heading.lang) for heading in headings)
    above_numbers = any(cell and _are_numbers(_filled(below, column)) for column, cell in enumerate(cells))
    return (
        above_numbers or known * 2 > len(headings) or any(heading.role in _TEXT_ROLES for heading in headings)
    )


def _are_numbers(cells: list[str]) -> bool:
    return bool(cells) and all(_NUMBER.fullmatch(cell.partition("\n")[0]) for cell in cells)


def _are_identifiers(cells: list[str]) -> bool:
    return bool(cells) and all(_IDENTIFIER.fullmatch(cell.partition("\n")[0]) for cell in cells)


def _are_prose(cells: list[str]) -> bool:
    return sum(" " in cell and not _NUMBER.fullmatch(cell) for cell in cells) * 2 > len(cells)


def _settled(heading: Heading, cells: list[str], row: list[Heading]) -> Heading:
    """ID, No, DA and MT are also the codes of Indonesian, Norwegian, Danish and Maltese."""
    if heading.role and heading.names_language_only:
        languages = sum(other.names_language_only and not other.role for other in row)
        if heading.role == "engine":
            is_language = languages != 2 and languages > 0 and all(other.role != "target" for other in row)
        elif heading.role in _TEXT_ROLES:
            is_language = languages > 0
        else:
            is_language = languages > 0 and _are_prose(cells) and not _are_identifiers(cells)
        return Heading(None, heading.lang) if is_language else Heading(heading.role)
    is_spare = sum(_names_text(other) for other in row) > 2
    if heading.role == "target" and is_spare and _are_identifiers(cells):
        return Heading("key")  # "Reference"
    if heading.role == "language" and _are_prose(cells) and len(set(cells)) * 2 > len(cells):
        return Heading(None)  # "Source language" above the source text itself
    if heading.role == "key" and _are_prose(cells) and not any(other.role == "source" for other in row):
        return Heading(None)
    return heading


def _by_heading(headings: list[Heading], source_lang: str | None) -> list[ColumnRole | None]:
    roles = [heading.role for heading in headings]
    languages = {column: each.lang for column, each in enumerate(headings) if each.lang and not each.role}
    if "source" not in roles and languages:
        wanted = closest_language(source_lang, languages.values())
        if wanted or len(languages) > 1 or "target" in roles:
            roles[next((column for column, lang in languages.items() if lang == wanted), min(languages))] = (
                "source"
            )
    for column in languages:
        roles[column] = roles[column] or "target"
    return roles


def _fill_by_content(roles: list[ColumnRole | None], cells: list[list[str]]) -> bool:
    """Gives the roles that no heading gave to the unnamed columns, and says whether that is in doubt."""
    unnamed = [column for column, role in enumerate(roles) if role is None and cells[column]]
    codes = [column for column in unnamed if _are_numbers(cells[column]) or _are_identifiers(cells[column])]
    texts = [column for column in unnamed if column not in codes]
    missing: list[ColumnRole] = [role for role in ("source", "target") if role not in roles]
    if len(texts) > len(missing):
        texts = _without_remarks(texts, cells, keep=len(missing))
    for column in codes:
        role: ColumnRole = "key" if len(set(cells[column])) == len(cells[column]) else "doc"
        if role not in roles and column < min(texts, default=0):
            roles[column] = role
    if "target" in missing and "engine" in roles and not texts:
        roles[roles.index("engine")] = "target"
    if (missing and len(texts) > len(missing)) or roles.count("source") > 1:
        return True
    for column, role in zip(texts, missing[-len(texts) :], strict=False):
        roles[column] = role
    return False


def _without_remarks(columns: list[int], cells: list[list[str]], keep: int) -> list[int]:
    """A comment is mostly empty and a status repeats itself; segments do neither."""
    variety = {column: len(set(cells[column])) for column in columns}
    varied = [column for column in columns if variety[column] * 3 > max(variety.values())]
    return varied if len(varied) >= keep else columns
