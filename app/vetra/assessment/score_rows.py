"""What a score file holds, whatever its layout, before anyone knows which segments it is about."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from vetra.assessment.ratings import ErrorSpan, Kind
from vetra.wording import counted, listed


class Numbering(StrEnum):
    """What a file's item ids can mean."""

    FROM_1 = "from-1"
    FROM_0 = "from-0"
    FROM_2 = "from-2"
    FROM_MINUS_1 = "from-minus-1"
    IN_DOCUMENT_FROM_1 = "in-document-from-1"
    IN_DOCUMENT_FROM_0 = "in-document-from-0"
    SEGMENT_ID = "segment-id"
    TEXT = "text"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Numbering.FROM_1: "lines, counted from 1",
    Numbering.FROM_0: "lines, counted from 0",
    Numbering.FROM_2: "lines, counted from 2",
    Numbering.FROM_MINUS_1: "lines, counted from -1",
    Numbering.IN_DOCUMENT_FROM_1: "segments of each document, counted from 1",
    Numbering.IN_DOCUMENT_FROM_0: "segments of each document, counted from 0",
    Numbering.SEGMENT_ID: "the delivery's own segment IDs",
    Numbering.TEXT: "the text itself",
}


class Address(NamedTuple):
    """All that a row says about which segment it rates."""

    item: str = ""
    doc: str = ""
    chunk_start: int = 0  # where a document was cut up: the segment, from 1, that this piece begins with
    source: str = ""
    target: str = ""


class ScoreRow(NamedTuple):
    row: int  # in its sheet, from 1. A row with a column for each rater yields several
    address: Address
    score: float
    rater: str = ""
    system: str = ""
    kind: Kind = Kind.REAL
    source_lang: str = ""
    lang: str = ""
    z: float | None = None
    people: int = 1  # more where the score is already a mean
    spans: tuple[ErrorSpan, ...] = ()
    comment: str = ""
    seconds: float | None = None
    ended: float | None = None  # Unix time


class LeftOut(NamedTuple):
    row: int
    reason: str


def describe_left_out(reasons: Iterable[str]) -> str:
    counts = Counter(reasons).most_common()
    return listed([f"{counted(count, 'row')} left out ({reason})" for reason, count in counts])


@dataclass(frozen=True)
class ScoreSheet:
    name: str  # empty unless the file has several sheets of scores
    layout: str
    rows: list[ScoreRow]
    left_out: list[LeftOut]
    usual_numberings: tuple[Numbering, ...] = ()  # what ids mean in this layout, where that is settled
    score_columns: tuple[str, ...] = ()  # their headings, where each rater has one
