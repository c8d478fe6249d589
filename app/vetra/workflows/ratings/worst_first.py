"""The segments most likely to be bad, for a reader with little time. They are no sample."""

from heapq import nsmallest
from itertools import chain

from vetra.marks import DECIDED, Mark
from vetra.model import Delivery, Segment
from vetra.workflows.project import Project
from vetra.workflows.ratings.spot_checks import latest_spot_checks
from vetra.workflows.segments import segment_pages

QUEUE_LENGTH = 50
_SIGNS = (
    Mark.ERROR,
    Mark.RATERS_DISAGREE,
    Mark.DOUBTFUL_REPAIR,
    Mark.WARNING,
    Mark.UNEDITED_MT,
    Mark.POST_EDITED,
)
_PREDICTIONS = ("predicted_da", "meaning_match")


def worst_first(project: Project, delivery: Delivery, length: int = QUEUE_LENGTH) -> list[Segment]:
    """Undecided segments without a clear score. Those waiting in a sample stay out, to keep it blind."""
    with project.reading() as connection:
        checks = latest_spot_checks(connection, [delivery]).values()
        in_sample = {task.segment_id for check in checks for task in check.unrated}
        segments = chain.from_iterable(segment_pages(connection, delivery.segment_ids))
        return nsmallest(
            length, (each for each in segments if _is_doubtful(each) and each.id not in in_sample), _rank
        )


def _is_doubtful(segment: Segment) -> bool:
    if segment.marks & DECIDED:
        return False
    if segment.raters:
        return Mark.RATERS_DISAGREE in segment.marks
    return any(sign in segment.marks for sign in _SIGNS) or any(
        key in segment.measures for key in _PREDICTIONS
    )


def _rank(segment: Segment) -> tuple[float, ...]:
    signs = (sign not in segment.marks for sign in _SIGNS)
    return (*signs, *(segment.measures.get(key, float("inf")) for key in _PREDICTIONS))
