"""Reading any file of translations."""

from vetra.formats.lines import read_text
from vetra.formats.values import ParsedFile, ReadOptions


def read_file(name: str, data: bytes, options: ReadOptions) -> ParsedFile:
    return read_text(name, data, options)
