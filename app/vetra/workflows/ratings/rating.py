"""Rating a segment in Vetra itself."""

from dataclasses import dataclass, replace

from vetra.assessment.score_rows import Address, ScoreRow
from vetra.errors import VetraError
from vetra.model import Decision, Segment
from vetra.review_terms import Verdict
from vetra.workflows.decisions import record_decisions
from vetra.workflows.project import Project
from vetra.workflows.ratings.storing import NewRating, Rater, store_ratings
from vetra.workflows.segments import describe_segments, load_segments
from vetra.workflows.texts import versions
from vetra_db.rows import Connection

_NEIGHBOURS = 12
_NEIGHBOURS_WITHOUT_DOCUMENTS = 3


@dataclass(frozen=True)
class RatingTask:
    segment_id: int
    version_id: int | None = None  # none for whichever is current
    request_id: int | None = None  # only a rating given for a sample counts in its estimate


@dataclass(frozen=True)
class OwnRating:
    score: float
    rater: str = ""  # left empty for the project's author
    comment: str = ""
    category: str | None = None
    severity: str | None = None  # an MQM mark, which also marks the segment for repair
    seconds: float | None = None


@dataclass(frozen=True)
class RatingPage:
    """What a rater is shown."""

    segment: Segment  # with the version to rate, which may no longer be current
    document: list[Segment]  # its neighbours and itself


def rating_page(project: Project, task: RatingTask) -> RatingPage:
    with project.reading() as connection:
        segment = _segment(connection, task)
        (version,) = versions(connection, id=task.version_id or segment.version_id)
        reach = _NEIGHBOURS if segment.doc else _NEIGHBOURS_WITHOUT_DOCUMENTS
        around = segment.delivery.segment_ids[max(0, segment.line - 1 - reach) : segment.line + reach]
        nearby = load_segments(connection, around, [segment.delivery])
    shown = replace(segment, version_id=version.id, target=version.text, target_tags=version.tags)
    return RatingPage(
        shown, [shown if each.id == shown.id else each for each in nearby if each.doc == shown.doc]
    )


def rate(project: Project, task: RatingTask, given: OwnRating) -> None:
    if not 0 <= given.score <= 100:
        raise VetraError(f"A score is from 0 to 100, and {given.score:g} is not.")
    with project.change("") as change:
        segment = _segment(change.connection, task)
        change.description = f"Rate {describe_segments(change.connection, [segment.id])}"
        version_id, name = task.version_id or segment.version_id, given.rater.strip() or change.author
        row = ScoreRow(0, Address(), given.score, comment=given.comment, seconds=given.seconds)
        store_ratings(
            change, [NewRating(Rater.of(segment.delivery, name), "", row, version_id, task.request_id)]
        )
        if given.severity and version_id == segment.version_id:
            mark = Decision(Verdict.REPAIR, given.category, given.severity, given.comment)
            record_decisions(change, [segment.id], [mark])


def _segment(connection: Connection, task: RatingTask) -> Segment:
    found = load_segments(connection, [task.segment_id])
    if not found or (task.version_id and not versions(connection, id=task.version_id)):
        raise VetraError("This text is no longer in the project.")
    return found[0]
