"""Putting ratings into a project, each only once."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import PurePath
from typing import Any, NamedTuple

from vetra.assessment.score_rows import Address, ScoreRow
from vetra.errors import VetraError
from vetra.formats.scores import read_scores
from vetra.languages import base_language
from vetra.model import Delivery
from vetra.text import folded
from vetra.workflows.ratings.rescoring import rescore
from vetra.workflows.texts import Original, original_of
from vetra_db.change import Change
from vetra_db.queries.ratings import deliveries_rated, segments_rated_by
from vetra_db.rows import Row, fetch, fetch_columns
from vetra_db.tables.ratings import rater, rating
from vetra_db.tables.texts import segment, version


class Rater(NamedTuple):
    name: str
    source_lang: str
    lang: str
    unnamed: bool = False

    @classmethod
    def of(cls, delivery: Delivery, name: str, *, unnamed: bool = False) -> "Rater":
        return cls(name, base_language(delivery.source_lang), base_language(delivery.lang), unnamed)


class NewRating(NamedTuple):
    rater: Rater
    item: str  # what the file calls the thing rated
    given: ScoreRow
    version_id: int | None = None  # none for a degraded copy or another system's translation
    request_id: int | None = None


class Outcome(Enum):
    ADDED = auto()
    REVISED = auto()
    KNOWN = auto()
    SUPERSEDED = auto()


def store_delivered_scores(change: Change, delivery: Delivery, scores: Sequence[Sequence[float]]) -> None:
    """The scores that came in a delivery's own file, a list for each line."""
    if not any(scores):
        return
    panel = Rater.of(delivery, PurePath(delivery.file_name).stem, unnamed=True)
    (version_ids,) = fetch_columns(change.connection, segment, ["version_id"], delivery_id=delivery.id)
    flat = [
        (version_id, score) for version_id, given in zip(version_ids, scores, strict=True) for score in given
    ]
    z_scores = _published_z_scores(original_of(change.connection, delivery), [score for _, score in flat])
    ratings = [
        NewRating(panel, "", ScoreRow(0, Address(), score, z=z), version_id)
        for (version_id, score), z in zip(flat, z_scores, strict=True)
    ]
    store_ratings(change, ratings, delivery.file_name)


def _published_z_scores(file: Original, scores: list[float]) -> list[float | None]:
    """MLQE-PE names no raters, so only the file can say how each score stands on its rater's scale."""
    with suppress(VetraError):
        rows = [row for sheet in read_scores(file.name, file.data)[0] for row in sheet.rows]
        if [row.score for row in rows] == scores:
            return [row.z for row in rows]
    return [None] * len(scores)


def store_ratings(change: Change, ratings: Sequence[NewRating], file_name: str = "") -> list[Outcome]:
    """A rater's new word on a version replaces the old one. Scores and bands follow."""
    rater_ids = _rater_ids(change, [new.rater for new in ratings])
    stored = fetch(change.connection, rating, rater_id=set(rater_ids.values()))
    outcomes, outdated = _compare(ratings, rater_ids, stored)
    fresh = [
        new
        for new, outcome in zip(ratings, outcomes, strict=True)
        if outcome in (Outcome.ADDED, Outcome.REVISED)
    ]
    if not fresh:
        return outcomes
    change.delete(rating, id=outdated)
    change.insert(
        rating,
        rater_id=[rater_ids[new.rater] for new in fresh],
        version_id=[new.version_id for new in fresh],
        request_id=[new.request_id for new in fresh],
        file_name=[file_name] * len(fresh),
        item=[new.item for new in fresh],
        spans=[_stored_spans(new.given) for new in fresh],
        **{
            name: [getattr(new.given, name) for new in fresh]
            for name in ("kind", "score", "z", "people", "seconds", "ended", "comment")
        },
    )
    # One more score moves all of that rater's z-scores.
    rescore(change, segments_rated_by(change.connection, {rater_ids[new.rater] for new in fresh}))
    return outcomes


def follow_languages(change: Change, delivery: Delivery) -> None:
    """To be called when a delivery's languages have been put right: its raters work in that pair."""
    rated = defaultdict(set)
    for rater_id, delivery_id in deliveries_rated(change.connection):
        rated[rater_id].add(delivery_id)
    (version_ids,) = fetch_columns(change.connection, version, ["id"], segment_id=delivery.segment_ids)
    moved = set()
    for row in fetch(change.connection, rater, id=[each for each in rated if delivery.id in rated[each]]):
        (successor,) = _rater_ids(change, [Rater.of(delivery, row.name, unnamed=row.unnamed)]).values()
        if successor != row.id:
            only_these = {"version_id": version_ids} if len(rated[row.id]) > 1 else {}
            (ids,) = fetch_columns(change.connection, rating, ["id"], rater_id=row.id, **only_these)
            change.update(rating, ids, rater_id=[successor] * len(ids))
            if row.excluded:
                change.update_row(rater, successor, excluded=True)
            moved |= {row.id, successor}
    rescore(change, segments_rated_by(change.connection, moved))


def _rater_ids(change: Change, raters: Sequence[Rater]) -> dict[Rater, int]:
    known = {
        (folded(row.name), row.source_lang, row.lang, row.unnamed): row.id
        for row in fetch(change.connection, rater)
    }
    ids = {}
    for each in dict.fromkeys(raters):
        key = (folded(each.name), *each[1:])
        if key not in known:
            known[key] = change.insert_row(rater, **each._asdict(), excluded=False)
        ids[each] = known[key]
    return ids


def _compare(
    ratings: Sequence[NewRating], rater_ids: dict[Rater, int], stored: Sequence[Row]
) -> tuple[list[Outcome], list[int]]:
    """What becomes of each new rating, and the ids of the stored ones that give way."""
    had: dict[Hashable, list[Row]] = defaultdict(list)
    for row in stored:
        had[row.rater_id, row.kind, row.request_id, row.version_id or row.item].append(row)
    placed = {(row.rater_id, row.kind, row.request_id, row.item) for row in stored if row.version_id}
    arrivals: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for place, new in enumerate(ratings):
        subject = new.version_id or new.item
        arrivals[rater_ids[new.rater], new.given.kind, new.request_id, subject].append(place)

    outcomes, outdated = [Outcome.SUPERSEDED] * len(ratings), []
    for slot, places in arrivals.items():
        first = ratings[places[0]]
        # Without names, several scores for one line are several people's.
        if not first.rater.unnamed:
            places = [max(places, key=lambda place: (ratings[place].given.ended or 0, place))]
        old = had.get(slot, [])
        outcome = (
            Outcome.KNOWN if slot in placed else _outcome([ratings[place].given for place in places], old)
        )
        if outcome in (Outcome.ADDED, Outcome.REVISED):
            # It may have been kept as another system's, before its delivery was named.
            outdated += [row.id for row in [*old, *had.get((*slot[:-1], first.item), [])]]
        for place in places:
            outcomes[place] = outcome
    return outcomes, outdated


def _outcome(new: Sequence[ScoreRow], old: Sequence[Row]) -> Outcome:
    if not old:
        return Outcome.ADDED
    if len(new) == len(old) and all(map(_is_same, new, old)):
        return Outcome.KNOWN
    is_older = new[0].ended and old[0].ended and new[0].ended < old[0].ended
    return Outcome.SUPERSEDED if is_older else Outcome.REVISED


def _is_same(new: ScoreRow, old: Row) -> bool:
    said = (new.score, new.people, new.comment, _stored_spans(new))
    return said == (old.score, old.people, old.comment, old.spans) and new.z in (None, old.z)


def _stored_spans(given: ScoreRow) -> list[list[Any]] | None:
    return [[error.span and list(error.span), error.severity] for error in given.spans] or None
