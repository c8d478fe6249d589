"""Glossaries: TBX, or a table with a column for each language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Literal, NamedTuple

from vetra.checks.terms import GlossaryTerm
from vetra.errors import VetraError
from vetra.formats.tables import Row, Sheet, column_letter, read_sheets
from vetra.formats.values import SkippedRow
from vetra.formats.xml import XML_LANG, Element, local_name, parse_xml
from vetra.languages import languages_in_file_name, parse_language, same_language

_FORBIDDING = re.compile(
    r"forbid|deprecat|supersed|prohibit|banned|blacklist|reject|obsolete|avoid"
    r"|do(?: not|n['’]t) use|not ?recommended",
    re.IGNORECASE,
)
_FORBIDDING_WORDS = re.compile(rf"(?:{_FORBIDDING.pattern})\w*", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:terms?|text|translations?|preferred|approved|required)\b", re.IGNORECASE)
_YES = ("1", "true", "x", "y", "yes")
_NO = ("", "0", "false", "n", "no")
_STATUS_HEADINGS = ("status", "usage", "term status", "usage status", "administrative status")
_STATUS_NOTES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status")
_NUMBERING_HEADINGS = ("id", "no", "nr")  # which are language codes too
_SYNONYM_SEPARATOR = re.compile(r"[|;\n]")
_ROWS_ABOVE_HEADINGS = 10
_ROWS_OF_A_SHEET = 10_000_000
_LONGEST_TERM = 300
_SOURCE, _TARGET = "source", "target"  # in place of a language, where a heading says only that


@dataclass(frozen=True)
class Glossary:
    terms: list[GlossaryTerm]
    skipped: list[SkippedRow] = field(default_factory=list)


class _Column(NamedTuple):
    role: Literal["term", "forbidden", "status"]
    lang: str | None = None  # a forbidden column without one is for the nearest target language to its left


_Layout = tuple[dict[int, _Column], list[Row]]


def read_glossary(
    name: str,
    data: bytes,
    source_lang: str | None = None,
    lang: str | None = None,
    likely_lang: str | None = None,
) -> Glossary:
    """The languages are for a table whose headings name none. The file's name comes before `likely_lang`."""
    if PurePath(name).suffix.lower() in (".tbx", ".xml"):
        glossary = _read_tbx(name, data)
    else:
        named_source, named = languages_in_file_name(name)
        glossary = _read_table(name, data, source_lang or named_source, lang or named or likely_lang)
    if not glossary.terms:
        raise VetraError(f"{name} has no terms. Check that it is the glossary that you meant.")
    if long := next((term.text for term in glossary.terms if len(term.text) > _LONGEST_TERM), None):
        raise VetraError(
            f'{name} has a term of over {_LONGEST_TERM} characters ("{long[:30]}…"). '
            "Head its column Definition or Note, if that is what it is."
        )
    return glossary


def _read_tbx(name: str, data: bytes) -> Glossary:
    glossary = Glossary([])
    for number, entry in enumerate(parse_xml(name, data).iter("{*}termEntry", "{*}conceptEntry"), 1):
        before = len(glossary.terms)
        for section in entry.iter("{*}langSet", "{*}langSec"):
            code = section.get(XML_LANG) or section.get("lang") or ""
            if lang := parse_language(code, obscure=True):
                terms = (
                    (" ".join("".join(map(str, term.itertext())).split()), term)
                    for term in section.iter("{*}term")
                )
                glossary.terms.extend(
                    GlossaryTerm(number, lang, text, _is_forbidden(term)) for text, term in terms if text
                )
            else:
                glossary.skipped.append(SkippedRow(f"entry {number}", f'"{code}" is not a language'))
        if len(glossary.terms) == before:
            glossary.skipped.append(SkippedRow(f"entry {number}", "it has no term"))
    return glossary


def _is_forbidden(term: Element) -> bool:
    for note in (*term.itersiblings(), *term.itersiblings(preceding=True)):
        for part in note.iter():
            kind, value = part.get("type") or local_name(part), (part.text or "").strip()
            if (kind == "forbidden" and value.lower() in _YES) or (
                kind in _STATUS_NOTES and _FORBIDDING.search(value)
            ):
                return True
    return False


def _read_table(name: str, data: bytes, source_lang: str | None, lang: str | None) -> Glossary:
    glossary = Glossary([])
    sheets = [sheet for sheet in read_sheets(name, data) if sheet.rows]
    for number, sheet in enumerate(sheets):
        layout = (
            None if sheet.hidden else _layout(name, sheet, source_lang, parse_language(sheet.name) or lang)
        )
        if layout is None and len(sheets) == 1:
            layout = _without_headings(name, sheet, source_lang, lang)
        if layout is None:
            reason = "it is hidden" if sheet.hidden else "no heading names a language"
            glossary.skipped.append(SkippedRow(f"sheet {sheet.name}", reason))
            continue
        columns, rows = layout
        for row in rows:
            terms = list(_terms(number * _ROWS_OF_A_SHEET + row.number, row, columns, source_lang))
            if len({term.lang for term in terms}) > 1 or any(term.forbidden for term in terms):
                glossary.terms.extend(terms)
            else:
                place = f"row {row.number}" + (f" of sheet {sheet.name}" if len(sheets) > 1 else "")
                glossary.skipped.append(SkippedRow(place, "it has no term with a translation"))
    return glossary


def _layout(name: str, sheet: Sheet, source_lang: str | None, lang: str | None) -> _Layout | None:
    for index, row in enumerate(sheet.rows[:_ROWS_ABOVE_HEADINGS]):
        below = sheet.rows[index + 1 :]
        columns = {
            place: column
            for place, cell in enumerate(row.cells)
            if (column := _column(cell)) and not _is_numbering(cell, (each.cells[place] for each in below))
        }
        lone_list = [column.role for column in columns.values()] == ["forbidden"] and len(row.cells) == 1
        # Under a full row, what looks like headings is a pair of terms, such as "it" and "es".
        above = sheet.rows[index - 1]
        starts_table = (
            not index or above.number < row.number - 1 or not all(above.cells[at] for at in columns)
        )
        if lone_list or (len(columns) > 1 and starts_table):
            return _with_languages(name, columns, source_lang, lang), below
    return None


def _is_numbering(heading: str, cells: Iterable[str]) -> bool:
    is_likely = heading.strip().lower() in _NUMBERING_HEADINGS
    return is_likely and all(re.search(r"\d", cell) for cell in cells if cell.strip())


def _without_headings(name: str, sheet: Sheet, source_lang: str | None, lang: str | None) -> _Layout:
    if len(sheet.rows[0].cells) != 2 or not (source_lang and lang):
        raise VetraError(
            f"{name} does not say which column is in which language. Put headings such as English and German "
            "in its first row or, for two columns, name the languages (--source-lang and --lang)."
        )
    return {0: _Column("term", source_lang), 1: _Column("term", lang)}, sheet.rows


def _column(heading: str) -> _Column | None:
    heading = " ".join(heading.split())
    if heading.lower() in _STATUS_HEADINGS:
        return _Column("status")
    rest = _FILLER.sub("", _FORBIDDING_WORDS.sub("", heading)).strip(" :-_?")
    side = re.match(r"source|target", rest, re.IGNORECASE)
    rest = rest[side.end() :].strip(" :-_") if side else rest
    lang = parse_language(rest) or parse_language(rest.strip("()[] "))
    if _FORBIDDING.search(heading):
        return _Column("forbidden", lang) if lang or not rest else None
    if lang or rest or not heading:
        return _Column("term", lang) if lang else None
    is_source = side[0].lower() == "source" if side else heading.lower() in ("term", "terms")
    return _Column("term", _SOURCE if is_source else _TARGET)


def _with_languages(
    name: str, columns: dict[int, _Column], source_lang: str | None, lang: str | None
) -> dict[int, _Column]:
    stand_ins = {_SOURCE: source_lang, _TARGET: lang}
    named = {place: stand_ins.get(each.lang or "", each.lang) for place, each in columns.items()}
    terms = [named[place] for place, each in columns.items() if each.role == "term"]
    targets = [each for each in terms if each and not same_language(each, source_lang or "")]
    on_the_left = targets[-1] if targets else lang
    settled = {}
    for place, column in columns.items():
        found = named[place] if column.lang else on_the_left
        if found is None and column.role != "status":
            option = "--source-lang" if column.lang == _SOURCE else "--lang"
            raise VetraError(
                f"{name} does not say what language column {column_letter(place)} is in. "
                f"Head it with the language's name, or name the language ({option})."
            )
        settled[place] = column._replace(lang=found)
        on_the_left = found if found in targets else on_the_left
    return settled


def _terms(
    entry: int, row: Row, columns: dict[int, _Column], source_lang: str | None
) -> Iterator[GlossaryTerm]:
    """A status, or a yes under Forbidden, is about the row's translations: all but the source language."""
    cells = {place: row.cells[place].strip() for place in columns}
    langs = [column.lang for column in columns.values() if column.role == "term"]
    source = next(
        (each for each in langs if same_language(each or "", source_lang or "")), next(iter(langs), None)
    )
    row_is_forbidden = any(
        _FORBIDDING.search(cells[place]) if column.role == "status" else cells[place].lower() in _YES
        for place, column in columns.items()
        if column.role != "term"
    )
    for place, (role, lang) in columns.items():
        if (
            role == "status"
            or lang is None
            or (role == "forbidden" and cells[place].lower() in (*_YES, *_NO))
        ):
            continue
        forbidden = role == "forbidden" or (row_is_forbidden and (lang != source or len(set(langs)) == 1))
        for text in _SYNONYM_SEPARATOR.split(cells[place]):
            if text.strip():
                yield GlossaryTerm(entry, lang, " ".join(text.split()), forbidden)
