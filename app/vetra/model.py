"""The things in a project, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from vetra.marks import Mark
from vetra.review_terms import Verdict
from vetra.text import Tag

UNKNOWN_LANGUAGE = "und"
Tags = tuple[Tag, ...]


@dataclass(frozen=True)
class Delivery:
    id: int
    name: str
    vendor: str  # empty where she named none
    lang: str
    script: str
    source_set_id: int
    source_lang: str
    source_script: str
    first_segment_id: int
    size: int
    file_name: str
    realigned: bool  # its segments no longer stand where the file has them
    imported_at: int

    @property
    def segment_ids(self) -> range:
        """In line order: line 1 is `segment_ids[0]`."""
        return range(self.first_segment_id, self.first_segment_id + self.size)


@dataclass(frozen=True)
class Source:
    texts: list[str]
    tags: list[Tags]
    docs: list[str | None]


@dataclass(frozen=True)
class DeliveryTexts:
    """A delivery as it stands, in line order."""

    delivery: Delivery
    source: Source
    version_ids: list[int]
    targets: list[str]
    target_tags: list[Tags]
    translators: list[str | None]
    marks: list[int]
    engines: dict[str, list[str | None]]  # by name; None for a line that the engine does not cover


@dataclass(frozen=True, slots=True)
class Segment:
    """One segment with its current version."""

    id: int
    delivery: Delivery
    line: int
    doc: str | None
    key: str | None
    translator: str | None
    source: str
    source_tags: Tags
    version_id: int
    target: str
    target_tags: Tags
    marks: Mark
    da: float | None
    da_z: float | None
    raters: int | None
    closeness: float | None  # to the closest engine, 0 to 100
    closest_engine: str | None
    post_edit_probability: float | None
    post_edit_engine: str | None
    measures: Mapping[str, float]  # by the measure's key


class Origin(StrEnum):
    DELIVERED = "delivered"
    REPAIRED = "repaired"
    CORRECTED = "corrected"


@dataclass(frozen=True)
class Version:
    id: int
    segment_id: int
    origin: Origin
    round: int | None
    author: str | None  # None as delivered, like `made_at`: the delivery says who and when
    made_at: int | None
    text: str
    tags: Tags


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    category: str | None = None
    severity: str | None = None
    note: str = ""
    author: str = ""  # left empty, like `made_at`, for a decision that is being made now
    made_at: int = 0


@dataclass(frozen=True)
class Measure:
    """An optional numeric column."""

    key: str
    title: str
    signature: str  # how the numbers were made
    higher_is_better: bool = True
    decimals: int = 1
