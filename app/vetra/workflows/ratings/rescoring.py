"""Keeping each segment's DA figures in step with the ratings of its current version."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

from vetra.assessment.ratings import Kind, Scale, Vote, scale_of, segment_score
from vetra.marks import BANDS, NO_MARKS, Mark
from vetra.model import Delivery
from vetra.workflows.marking import set_marks
from vetra.workflows.stored_settings import settings_of
from vetra_db.change import Change
from vetra_db.queries import ratings as queries
from vetra_db.queries.texts import segments_having
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.ratings import rating
from vetra_db.tables.texts import segment


def restate_ratings(change: Change, deliveries: Sequence[Delivery]) -> None:
    """To be called when a threshold has changed."""
    for delivery in deliveries:
        rescore(change, segments_having(change.connection, "da", delivery.segment_ids))


def rescore(change: Change, segment_ids: Collection[int]) -> None:
    votes: dict[int, list[Vote]] = defaultdict(list)
    for segment_id, *vote in queries.votes(change.connection, segment_ids):
        votes[segment_id].append(Vote(*vote))
    scales = scales_of(change.connection, {vote.rater for cast in votes.values() for vote in cast})
    ids = sorted(segment_ids)
    scores = [segment_score(votes[each], scales) if each in votes else None for each in ids]
    change.update(
        segment,
        ids,
        da=[score and score.da for score in scores],
        da_z=[score and score.da_z for score in scores],
        raters=[score and score.raters for score in scores],
    )
    settings = settings_of(change.connection)
    marks = [
        settings.band(score.da) | Mark.RATERS_DISAGREE * score.straddles(settings.suspect_below)
        if score
        else NO_MARKS
        for score in scores
    ]
    set_marks(change, ids, BANDS | Mark.RATERS_DISAGREE, marks)


def scales_of(connection: Connection, rater_ids: Collection[Hashable]) -> dict[Hashable, Scale]:
    scores = defaultdict(list)
    wanted = {"rater_id": rater_ids, "kind": [Kind.REAL, Kind.REPEAT]}
    for rater_id, score in zip(
        *fetch_columns(connection, rating, ["rater_id", "score"], **wanted), strict=True
    ):
        scores[rater_id].append(score)
    return {rater_id: scale_of(given) for rater_id, given in scores.items()}
