"""New translations in the file that was delivered, with all else untouched."""

from pathlib import PurePath

from vetra.formats.catalogue import format_of
from vetra.formats.tables import OLD_OFFICE
from vetra.formats.values import Changes, ReadOptions


def rewrite(name: str, data: bytes, options: ReadOptions, label: str, changes: Changes) -> bytes:
    """`options` and `label` are those with which the translation was read. Save it as `rewritten_name`."""
    if not changes and rewritten_name(name, data) == name:
        return data
    return format_of(name, data, options).rewrite(name, data, options, label, changes)


def rewritten_name(name: str, data: bytes) -> str:
    """An Excel 97 workbook comes back in today's format."""
    return f"{PurePath(name).stem}.xlsx" if data.startswith(OLD_OFFICE) else name
