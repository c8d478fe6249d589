"""A row as it was sent, as it came back, and what became of it. Texts show their inline tags."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from vetra.repairs.row_ids import RowId
from vetra.text import Span


class Outcome(StrEnum):
    REPAIRED = "repaired"
    UNCHANGED = "unchanged"
    DISPUTED = "disputed"
    MISSING = "missing"
    STALE = "stale"
    DUPLICATE = "duplicate"
    UNKNOWN = "unknown"


class Request(NamedTuple):
    """A segment as a vendor gets to see it."""

    segment_id: int
    version_id: int
    file_name: str
    line: int
    doc: str | None
    source: str
    text: str
    spans: Sequence[Span] = ()  # in `text`: what raters and checks pointed at
    reason: str = ""
    context: str = ""
    unruled: bool = False  # the vendor disputed it, and she has not answered


class Answer(NamedTuple):
    """What a vendor made of a row."""

    text: str = ""  # empty where the translation was left as it was
    comment: str = ""


class Concern(NamedTuple):
    """A doubt about a repair, in the form of a finding."""

    check: str
    message: str


class SentRow(NamedTuple):
    source: str
    text: str  # as it was sent
    current: str  # as it is now
    answer: Answer | None = None  # from a file that was read earlier
    was_missing: bool = False  # from a file that was read earlier


class ReturnedRow(NamedTuple):
    """A row of a returned workbook. A cell is empty where its column was deleted."""

    place: str
    id_text: str
    row_id: RowId | None
    source: str = ""
    current: str = ""
    repair: str = ""
    comment: str = ""
    added_cells: tuple[str, ...] = ()  # in columns that the vendor inserted


class Reading(NamedTuple):
    """The outcome of one row. Unless that is `repaired`, the answer's text is used only on request."""

    outcome: Outcome
    answer: Answer = Answer()
    remark: str = ""
    place: str = ""  # in the returned file
    row_id: RowId | None = None  # None where the row belongs to nothing that was sent
    settles: bool = True  # False for a row that is only listed: a repeat, or one that was read before
