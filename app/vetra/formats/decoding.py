"""Bytes to text, and edited text back to bytes of the same kind."""

import codecs
import math
from collections.abc import Sequence
from typing import NamedTuple

from charset_normalizer import from_bytes

from vetra.errors import VetraError
from vetra.languages import code_pages_of

_UNICODE = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "utf_16_le": "Unicode (UTF-16 little-endian)",
    "utf_16_be": "Unicode (UTF-16 big-endian)",
    "utf_32": "Unicode (UTF-32)",
}
# What Windows and Excel write, commonest first. With every encoding to choose from, short files are misread.
_CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
ENCODINGS = _UNICODE | _CODE_PAGES
# Excel's "CSV (MS-DOS)" and "CSV (Macintosh)". As candidates they would spoil the guess for Windows files.
NEVER_GUESSED = {
    "cp850": "Western European (DOS)",
    "cp852": "Central European (DOS)",
    "cp866": "Cyrillic (DOS)",
    "mac_roman": "Western European (Mac)",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf_8",
    codecs.BOM_UTF32_LE: "utf_32_le",
    codecs.BOM_UTF32_BE: "utf_32_be",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}


Languages = Sequence[str | None]
"""Those of a file, its own first, with None for one that is not known."""


class Decoded(NamedTuple):
    text: str  # without a byte order mark
    encoding: str


def is_code_page(encoding: str | None) -> bool:
    return encoding in _CODE_PAGES


def decode(name: str, data: bytes, encoding: str | None = None, languages: Languages = ()) -> Decoded:
    encoding = encoding or _detected(name, data, languages)
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except LookupError as error:
        raise VetraError(f'"{encoding}" is not an encoding. Name one such as utf-8 or cp1252.') from error
    except UnicodeError as error:
        raise VetraError(f"{name} is not {encoding} text. Name its encoding, or save it as UTF-8.") from error


def decode_text(name: str, data: bytes, encoding: str | None = None, languages: Languages = ()) -> Decoded:
    """For formats that would take any bytes at all for text."""
    decoded = decode(name, data, encoding, languages)
    if (position := decoded.text.find("\0")) >= 0:
        line = decoded.text.count("\n", 0, position) + 1
        raise VetraError(
            f"{name}, line {line:,} holds a NUL character, so it is not plain text. "
            "Save it as UTF-8 text or as an Excel workbook, or name its encoding."
        )
    return decoded


def _detected(name: str, data: bytes, languages: Languages) -> str:
    candidates = ["utf_8", *(code_pages_of(languages) or _CODE_PAGES), *_UNICODE]
    matches = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        raise VetraError(f"{name} is not text in a known encoding. Name its encoding, or save it as UTF-8.")
    # Bytes are not valid UTF-8 by chance, however odd their text looks.
    tied = [match for match in matches if not best < match or match.encoding == "utf_8"]
    return min((encoding for match in tied for encoding in match.could_be_from_charset), key=candidates.index)


def encode_like(original: bytes, encoding: str, text: str) -> bytes:
    """Keeps the encoding and byte order mark. Text that an old code page cannot hold makes the file UTF-8."""
    for mark, marked_encoding in _BYTE_ORDER_MARKS.items():
        if original.startswith(mark):
            return mark + text.encode(marked_encoding)
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode("utf_8_sig")
