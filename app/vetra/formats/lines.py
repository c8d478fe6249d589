"""Line-aligned text: one segment a line."""

import re
from collections.abc import Mapping

from vetra.formats.decoding import Languages, decode, decode_text, encode_like
from vetra.formats.values import Changes, ParsedFile, ReadOptions, Translation, Unit

# Everything that some program takes for the end of a line.
_BREAKS = re.compile("\r\n|[\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def read_lines(name: str, data: bytes, encoding: str | None = None, languages: Languages = ()) -> list[str]:
    return split_lines(decode_text(name, data, encoding, languages).text)


def split_lines(text: str) -> list[str]:
    """U+2028 and U+0085 occur inside real segments, so they end no line."""
    lines = text.replace("\r\n", "\n").split(_line_end(text))
    return lines if lines[-1] else lines[:-1]


def on_one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def spliced(text: str, edits: Mapping[tuple[int, int], str]) -> str:
    """The text with each stretch, given by its start and end, replaced."""
    pieces, position = [], 0
    for (start, end), replacement in sorted(edits.items()):
        pieces += [text[position:start], replacement]
        position = end
    return "".join([*pieces, text[position:]])


def read_text(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    text, encoding = decode_text(name, data, options.encoding, options.likely_languages)
    return ParsedFile("Text", [Translation(list(map(Unit, split_lines(text))))], encoding)


def rewrite_text(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    text, encoding = decode(name, data, options.encoding, options.likely_languages)
    end = _line_end(text)
    lines = text.split(end)
    for index, (new_text, _) in changes.items():
        lines += [""] * (index + 1 - len(lines))
        lines[index] = on_one_line(new_text) + "\r" * lines[index].endswith("\r")
    return encode_like(data, encoding, end.join(lines))


def _line_end(text: str) -> str:
    # Excel for Mac can still end every line with a bare carriage return.
    return "\n" if "\n" in text else "\r"
