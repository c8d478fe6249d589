"""CSV and TSV: which separator and quoting a file uses, and its records."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats import limits

# Of two that fit equally well, the earlier is less likely to be part of the text.
_SEPARATORS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_SAMPLE_RECORDS = 200
_FORMULA_STARTS = ("=", "+", "-", "@")


class Dialect(NamedTuple):
    separator: str
    quoted: bool  # scripts write TSV files in which a quotation mark is only text
    spaced: bool = False  # typed by hand, with a space after each separator


class Record(NamedTuple):
    cells: list[str]
    raw: str  # as it stands in the file, with its line end


def split_records(name: str, text: str) -> tuple[Dialect, list[Record]]:
    """Every record, blank ones too, so that their raw texts add up to the file."""
    hint = _EXCEL_HINT.match(text)
    lines = StringIO(text[hint.end() :] if hint else text, newline="").readlines()
    separator = hint[1] if hint else max(_SEPARATORS, key=lambda each: _fit(lines, each))
    dialect = Dialect(separator, quoted=True, spaced=_is_spaced(lines, separator))
    dialect = dialect._replace(quoted=_is_quoted(lines, dialect))
    records = [Record([], hint[0])] if hint else []
    try:
        records.extend(_records(lines, dialect))
    except csv.Error as error:
        if "limit" in str(error):
            raise VetraError(
                f"{name}, row {len(records) + 1}: a cell is longer than the limit of "
                f"{limits.SEGMENT_CHARACTERS:,} characters. Look for a quotation mark that is not closed."
            ) from error
        raise VetraError(
            f"{name}, row {len(records) + 1}: a quotation mark is not closed where its cell ends. "
            "Correct it, or save the table as an Excel workbook."
        ) from error
    return dialect, records


def joined(cells: Sequence[str], dialect: Dialect) -> str:
    """One record, without its line end."""
    if not dialect.quoted:
        return dialect.separator.join(re.sub(f"[\r\n{dialect.separator}]+", " ", cell) for cell in cells)
    record = StringIO()
    csv.writer(record, delimiter=dialect.separator).writerow(cells)
    return record.getvalue().removesuffix("\r\n")


def write_csv(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """For Excel, which needs a byte order mark to see UTF-8, and an apostrophe not to see a formula."""
    table = StringIO()
    csv.writer(table).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
            for cell in row
        ]
        for row in rows
    )
    return table.getvalue().encode("utf_8_sig")


def _records(lines: list[str], dialect: Dialect) -> Iterator[Record]:
    if not dialect.quoted:
        yield from (Record(line.rstrip("\r\n").split(dialect.separator), line) for line in lines)
        return
    reader = csv.reader(lines, delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True)
    start = 0
    for cells in reader:
        yield Record(cells, "".join(lines[start : reader.line_num]))
        start = reader.line_num


def _fit(lines: list[str], separator: str) -> float:
    """The share of records that the separator splits, most of all into the same number of cells."""
    sample = [line for line in lines[:_SAMPLE_RECORDS] if line.strip()]
    try:
        quoted = [len(cells) for cells in csv.reader(sample, delimiter=separator, skipinitialspace=True)]
    except csv.Error:
        quoted = []
    plain = [line.count(separator) + 1 for line in sample] if separator == "\t" else []
    return max(_evenness(quoted), _evenness(plain))


def _evenness(widths: list[int]) -> float:
    split = Counter(width for width in widths if width > 1)
    if not split or (split.total() * 2 < len(widths) and widths[-1] == 1):
        return 0
    return (max(split.values()) + split.total()) / len(widths)


def _is_spaced(lines: list[str], separator: str) -> bool:
    heading = next((line for line in lines if separator in line), "").rstrip()
    return separator != "\t" and heading.count(separator) == heading.count(f"{separator} ") > 0


def _is_quoted(lines: list[str], dialect: Dialect) -> bool:
    separator = dialect.separator
    filled = [line for line in lines if line.strip()]
    widths = Counter(line.count(separator) for line in filled)
    usual = max(widths, key=widths.__getitem__, default=0)
    # Quotation marks can only be text if each line that has some is a whole row without their help.
    if {line.count(separator) for line in filled if '"' in line} != {usual}:
        return True
    try:
        records = list(_records(filled, dialect))
    except csv.Error:
        return False
    if separator != "\t":
        return True
    # A program that quotes cells would have quoted one with a quotation mark inside.
    stray = re.compile(r'(?:^|\t)[^"\t][^\t"]*"')
    return not (usual and len(records) < len(filled)) and not any(
        stray.search(record.raw) for record in records if "\n" not in record.raw.rstrip()
    )
