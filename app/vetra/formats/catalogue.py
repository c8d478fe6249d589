"""Every format that holds translations: how to tell it, read it and write into it."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats import lines, po, tmx, wmt, xliff
from vetra.formats.archives import Archive, is_archive
from vetra.formats.bilingual import read_table, target_cells
from vetra.formats.cells import Edits, edit_cells
from vetra.formats.formulas import read_sheets_as_typed
from vetra.formats.json_lines import edit_json, json_sheet
from vetra.formats.layout import names_two_texts
from vetra.formats.tables import TABLE_SUFFIXES, Sheet, read_sheets, table_kind
from vetra.formats.values import Changes, ParsedFile, ReadOptions
from vetra.formats.xml import Element, local_name, parse_xml, serialized

_XLIFF_SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
_OTHER_DOCUMENTS = (
    b"%PDF",
    b"{\\rtf",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"SQLite format",
    b"Rar!",
    b"7z\xbc",
    b"\x1f\x8b",
)


class Format(NamedTuple):
    read: Callable[[str, bytes, ReadOptions], ParsedFile]
    rewrite: Callable[[str, bytes, ReadOptions, str, Changes], bytes]


class _XmlFormat(NamedTuple):
    read: Callable[[str, Element, ReadOptions], ParsedFile]
    edit: Callable[[Element, ReadOptions, str, Changes], None]


_BY_ROOT = {
    "xliff": _XmlFormat(xliff.read_xliff, xliff.edit_xliff),
    "tmx": _XmlFormat(tmx.read_tmx, tmx.edit_tmx),
    "dataset": _XmlFormat(wmt.read_wmt_xml, wmt.edit_wmt_xml),
}


def _read_xml(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    root = parse_xml(name, data)
    if local_name(root) in ("martif", "tbx"):
        raise VetraError(f"{name} is a glossary, not a delivery. Add it as one (add-glossary).")
    if local_name(root) not in _BY_ROOT:
        raise VetraError(f"{name} is XML, but not XLIFF, TMX or a WMT test set. Export it as one of those.")
    return _BY_ROOT[local_name(root)].read(name, root, options)


def _rewrite_xml(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    root = parse_xml(name, data)
    _BY_ROOT[local_name(root)].edit(root, options, label, changes)
    return serialized(root, data)


def _packed_xliff(archive: Archive) -> str:
    members = [member for member in archive.members if member.lower().endswith(_XLIFF_SUFFIXES)]
    if len(members) != 1:
        raise VetraError(
            f"{archive.name} does not hold exactly one XLIFF file. Unpack it, and load its files."
        )
    return members[0]


def _read_packed(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    archive = Archive(name, data)
    return _read_xml(name, archive.read(_packed_xliff(archive)), options)


def _rewrite_packed(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    archive = Archive(name, data)
    member = _packed_xliff(archive)
    return archive.replacing({member: _rewrite_xml(name, archive.read(member), options, label, changes)})


def _cell_edits(name: str, sheets: list[Sheet], options: ReadOptions, label: str, changes: Changes) -> Edits:
    cells = target_cells(name, sheets, options, label)
    return {cells[index]: text for index, (text, _) in changes.items()}


def _sheets(name: str, data: bytes, options: ReadOptions) -> list[Sheet]:
    if is_archive(data):
        return read_sheets_as_typed(name, data)
    return read_sheets(name, data, options.encoding, options.likely_languages)


def _read_table(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    return read_table(name, f"{table_kind(name, data)} table", _sheets(name, data, options), options)


def _rewrite_table(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    sheets = _sheets(name, data, options)
    return edit_cells(name, data, sheets[0].encoding, _cell_edits(name, sheets, options, label, changes))


def _read_json(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    sheet = json_sheet(name, data, options.encoding)
    return read_table(name, "JSON Lines", [sheet], replace(options, has_headings=True))


def _rewrite_json(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    sheet = json_sheet(name, data, options.encoding)
    edits = _cell_edits(name, [sheet], replace(options, has_headings=True), label, changes)
    return edit_json(name, data, options.encoding, edits)


TEXT = Format(lines.read_text, lines.rewrite_text)
TABLE = Format(_read_table, _rewrite_table)
_XML = Format(_read_xml, _rewrite_xml)
_PACKED_XLIFF = Format(_read_packed, _rewrite_packed)
SGML = Format(wmt.read_sgml, wmt.rewrite_sgml)

_BY_SUFFIX = {
    **dict.fromkeys(TABLE_SUFFIXES, TABLE),
    **dict.fromkeys((*_XLIFF_SUFFIXES, ".tmx", ".tbx", ".xml"), _XML),
    **dict.fromkeys((".mqxlz", ".xlz"), _PACKED_XLIFF),
    **dict.fromkeys((".sgm", ".sgml"), SGML),
    **dict.fromkeys((".po", ".pot"), Format(po.read_po, po.rewrite_po)),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), Format(_read_json, _rewrite_json)),
}


def format_of(name: str, data: bytes, options: ReadOptions) -> Format:
    """A name that says nothing, such as `news.liv`, means lines of text unless the content says otherwise."""
    suffix = PurePath(name).suffix.lower()
    if data.startswith(_OTHER_DOCUMENTS) or suffix == ".doc":
        raise VetraError(
            f"{name} is not a kind of file that Vetra reads. Ask for it as text, Excel, XLIFF or TMX."
        )
    # Enough to see markup and headings through any encoding.
    opening = data[:4096].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    if re.match(
        r"(<\?xml[^>]*>\s*)?(<!DOCTYPE[^>]*>\s*)?<(mteval|srcset|refset|tstset)\b", opening, re.IGNORECASE
    ):
        return SGML
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if opening.startswith(("<?xml", "<xliff", "<tmx")):
        return _XML
    if is_archive(data) or options.column_roles or _starts_like_a_table(opening):
        return TABLE
    return TEXT


def _starts_like_a_table(opening: str) -> bool:
    """Excel saves "Unicode Text" as a .txt file with tabs."""
    rows = [line.split("\t") for line in opening.splitlines() if line]
    complete = rows if opening.endswith(("\n", "\r")) else rows[:-1]
    return any(len(cells) > 1 and names_two_texts(cells) for cells in rows[:5]) or (
        len(complete) > 1 and all(len(cells) == len(rows[0]) > 1 for cells in complete)
    )
