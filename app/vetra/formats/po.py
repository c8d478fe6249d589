"""Gettext PO files. An entry is one segment."""

import re
from typing import NamedTuple

import polib

from vetra.errors import VetraError
from vetra.formats.decoding import Decoded, decode, encode_like
from vetra.formats.lines import spliced
from vetra.formats.stated_languages import stated_language
from vetra.formats.values import Changes, ParsedFile, ReadOptions, SkippedRow, Translation, Unit

# polib's parser ends lines at U+0085 and U+2028, and rewraps every entry when it saves.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_FIELD = re.compile(
    rf"(?:\s++|#.*+)*+(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)\s*"
    rf"(?P<value>{_STRING}(?:\s*{_STRING})*+)"
)
# Latin-1 and ASCII are what templates say, whatever the file is later saved as.
_OLD_CHARSET = re.compile(
    rb'^"Content-Type:.*charset=(ISO-8859-(?:[2-9]|1[3-6])|KOI8-[RU]|EUC-(?:JP|KR))\b',
    re.IGNORECASE | re.MULTILINE,
)
_FILLER = re.compile(r"(?:\s++|#.*+)*+")


class _Entry(NamedTuple):
    context: str | None
    source: str
    targets: list[re.Match[str]]


def read_po(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    content, encoding = _decoded(name, data, options)
    header, entries = _entries(name, content)
    translator = header.get("Last-Translator", "").partition("<")[0].strip().removeprefix("FULL NAME") or None
    units = [
        Unit(_text(entry.targets[0]), entry.source, entry.context, translator=translator) for entry in entries
    ]
    skipped = [
        SkippedRow(f"segment {number}", "plural forms after the first are not reviewed")
        for number, entry in enumerate(entries, 1)
        if len(entry.targets) > 1
    ]
    source_lang = stated_language(header.get("X-Source-Language"))
    translation = Translation(
        units, stated_language(header.get("Language")), source_lang or options.source_lang or "en"
    )
    return ParsedFile("PO", [translation], encoding, skipped=skipped)


def rewrite_po(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    content, encoding = _decoded(name, data, options)
    _, entries = _entries(name, content)
    edits = {
        entries[index].targets[0].span("value"): f'"{polib.escape(text)}"'
        for index, (text, _) in changes.items()
    }
    return encode_like(data, encoding, spliced(content, edits))


def _decoded(name: str, data: bytes, options: ReadOptions) -> Decoded:
    stated = _OLD_CHARSET.search(data)
    return decode(name, data, options.encoding or (stated and stated[1].decode()), options.likely_languages)


def _text(field: re.Match[str]) -> str:
    return polib.unescape("".join(string[1:-1] for string in re.findall(_STRING, field["value"])))


def _entries(name: str, content: str) -> tuple[dict[str, str], list[_Entry]]:
    entries: list[_Entry] = []
    context, position = None, 0
    while field := _FIELD.match(content, position):
        position = field.end()
        if field["keyword"] == "msgctxt":
            context = _text(field)
        elif field["keyword"] == "msgid":
            entries.append(_Entry(context, _text(field), []))
            context = None
        elif field["keyword"].startswith("msgstr") and entries:
            entries[-1].targets.append(field)
    position += len(filler[0]) if (filler := _FILLER.match(content, position)) else 0
    if position < len(content):
        line = content.count("\n", 0, position) + 1
        raise VetraError(f"{name}, line {line}: this is not part of a PO entry. Check its quotation marks.")
    if unfinished := next((entry for entry in entries if not entry.targets), None):
        raise VetraError(f'{name}: the entry "{unfinished.source[:60]}" has no msgstr. Add one.')
    header = _text(entries.pop(0).targets[0]) if entries and entries[0][:2] == (None, "") else ""
    return dict(re.findall(r"^([\w-]+): *(.*)$", header, re.MULTILINE)), entries
