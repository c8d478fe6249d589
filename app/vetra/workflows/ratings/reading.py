"""The ratings of a version, as they were given."""

from collections.abc import Collection
from dataclasses import dataclass

from vetra.assessment.ratings import ErrorSpan, Vote
from vetra.text import Span
from vetra.workflows.project import Project
from vetra.workflows.ratings.rescoring import scales_of
from vetra_db.queries.ratings import with_raters
from vetra_db.rows import Connection, Row


@dataclass(frozen=True)
class Rating:
    rater: str
    score: float
    z: float
    excluded: bool
    spans: tuple[ErrorSpan, ...]
    comment: str
    file_name: str  # empty for one given in Vetra


def ratings_of(project: Project, version_id: int) -> list[Rating]:
    with project.reading() as connection:
        rows = with_raters(connection, version_id=[version_id])
        scales = scales_of(connection, {row.rater_id for row in rows if row.z is None})
    return [
        Rating(
            row.name,
            row.score,
            scales[row.rater_id].z(row.score) if row.z is None else row.z,
            row.excluded,
            spans_of(row),
            row.comment,
            row.file_name,
        )
        for row in rows
    ]


def votes_by_version(connection: Connection, version_ids: Collection[int]) -> dict[int, list[Vote]]:
    """The ratings that count, whether or not the version is still its segment's current one."""
    votes: dict[int, list[Vote]] = {}
    for row in with_raters(connection, version_id=version_ids):
        if not row.excluded:
            vote = Vote(row.rater_id, row.score, row.z, row.people * row.unnamed)
            votes.setdefault(row.version_id, []).append(vote)
    return votes


def error_spans_by_version(
    connection: Connection, version_ids: Collection[int]
) -> dict[int, list[ErrorSpan]]:
    """What raters marked, without their names and without the marks of those who are excluded."""
    found: dict[int, list[ErrorSpan]] = {}
    for row in with_raters(connection, version_id=version_ids):
        if row.spans and not row.excluded:
            found[row.version_id] = list(dict.fromkeys([*found.get(row.version_id, ()), *spans_of(row)]))
    return found


def spans_of(row: Row) -> tuple[ErrorSpan, ...]:
    return tuple(ErrorSpan(span and Span(*span), severity) for span, severity in row.spans or ())
