"""What every reader of translations returns, whatever the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from vetra.text import Tag


class Unit(NamedTuple):
    """One segment of a file, as plain text."""

    target: str
    source: str | None = None  # None where the file holds one language only
    key: str | None = None  # the file's own id for the segment
    doc: str | None = None
    translator: str | None = None
    declared_mt: bool = False
    source_tags: tuple[Tag, ...] = ()
    target_tags: tuple[Tag, ...] = ()
    scores: tuple[float, ...] = ()  # DA scores that came in the same file


@dataclass(frozen=True)
class Translation:
    """One target text in a file, with a unit for every segment of its source."""

    units: list[Unit]
    lang: str | None = None
    source_lang: str | None = None
    label: str = ""  # tells a file's translations apart, and stays the same each time it is read
    by_engine: bool = False  # raw MT; a segment that the engine did not cover has an empty target


Changes = Mapping[int, tuple[str, tuple[Tag, ...]]]
"""New targets, each as its text and tags, by the unit's index in its translation."""


@dataclass(frozen=True)
class SkippedRow:
    place: str  # "row 12", "sheet Notes"
    reason: str


ColumnRole = Literal[
    "source", "target", "engine", "key", "doc", "translator", "language", "scores", "ignored"
]


@dataclass(frozen=True)
class Column:
    """A table's column and what it was taken for."""

    heading: str
    role: ColumnRole
    sample: tuple[str, ...]


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about a file. Anything left out is read from the file or guessed."""

    encoding: str | None = None
    source_lang: str | None = None
    lang: str | None = None
    column_roles: tuple[ColumnRole, ...] | None = None
    has_headings: bool | None = None
    # Not what she said, but what the file's own language and its source's seem to be: for the code page.
    likely_languages: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class ParsedFile:
    format: str
    translations: list[Translation]
    encoding: str | None = None
    columns: list[Column] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # guesses that she should know of
    has_headings: bool = False
    is_source: bool = False  # the file says that its one text is the source
