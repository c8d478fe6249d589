"""Reading a colleague's file, without changing anything yet."""

from collections.abc import Callable, Iterator
from pathlib import Path

from vetra.assessment.ratings import Kind as RatingKind
from vetra.assessment.score_rows import Address, ScoreRow
from vetra.errors import VetraError
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.workflows.overview.status import statuses_of
from vetra.workflows.project import Project
from vetra.workflows.ratings.reading import spans_of
from vetra.workflows.ratings.storing import NewRating, Rater
from vetra.workflows.repairs.previews import revision_of
from vetra.workflows.reviewers.comparing import Comparison
from vetra.workflows.reviewers.plan import Contribution, MergePlan, State
from vetra.workflows.reviewers.work import read_work
from vetra.workflows.segments import load_segments
from vetra.workflows.texts import all_deliveries
from vetra_db import history
from vetra_db.queries.hand_over import worked_on
from vetra_db.rows import Connection, Row, fetch, fetch_columns, fetch_one
from vetra_db.tables import ratings, signoff, texts

# Steps of their history that touch these are of a kind that is not merged.
_HERS_ALONE = {"setting", "sign_off", "batch", "spot_check", "requested_version", "waiver", "rule", "term"}
_HERS_ALONE |= {"disabled_check", "engine_line"}


def read_merge(project: Project, path: Path, *, progress: Progress = unwatched) -> MergePlan:
    with Project(path) as colleague, colleague.reading() as theirs, project.reading() as mine:
        if path.samefile(project.path):
            raise VetraError(f"{path.name} is this project itself. Choose your colleague's file.")
        pairs, strangers = _paired(mine, theirs)
        if not pairs:
            raise VetraError(f"{path.name} has none of this project's deliveries. Choose another file.")
        reader, contributions = _Reader(mine, theirs), list[Contribution]()
        for done, (own, other) in enumerate(pairs):
            progress("Comparing", done, len(pairs))
            contributions += reader.contributions(own, other)
        contributions.sort(key=lambda each: list(State).index(each.state))
        touched = list(dict.fromkeys(each.delivery for each in contributions))
        remarks = [
            *(f"{each.name} is not in this project, and is left out." for each in strangers),
            *(
                f"{status.facts.delivery.name} is signed off. The merge may make that lapse."
                for status in statuses_of(mine, touched)
                if status.sign_off
            ),
            *(f"Not merged: {step}." for step in reader.other_steps()),
        ]
        return MergePlan(path.name, revision_of(mine), contributions, remarks, reader.controls())


def _paired(mine: Connection, theirs: Connection) -> tuple[list[tuple[Delivery, Delivery]], list[Delivery]]:
    """By the text as it was delivered, since either of them may have renamed a delivery."""
    my_digests, their_digests, own = _digests(mine), _digests(theirs), all_deliveries(mine)
    pairs, strangers = [], []
    for other in all_deliveries(theirs):
        same = [each for each in own if my_digests[each.id] == their_digests[other.id]]
        if len(same) > 1:
            same = [each for each in same if each.id == other.id or each.name == other.name][:1]
        pairs += [(each, other) for each in same]
        strangers += [other] * (not same)
    return pairs, strangers


def _digests(connection: Connection) -> dict[int, tuple[str, str]]:
    sources = dict(zip(*fetch_columns(connection, texts.source_set, ["id", "digest"]), strict=True))
    return {row.id: (sources[row.source_set_id], row.digest) for row in fetch(connection, texts.delivery)}


class _Reader:
    def __init__(self, mine: Connection, theirs: Connection) -> None:
        self._mine, self._theirs = mine, theirs
        # A plain copy of the project has no such record, and everything in it is compared.
        start = fetch_one(theirs, signoff.hand_over)
        self._last_ids: dict[str, int] = start.last_ids if start else {}
        self._dismissed_before = set(start.dismissed_ids if start else ())
        self._as_ratings = [_rating_reader(connection, mine) for connection in (mine, theirs)]

    def is_new(self, table: str, row_id: int) -> bool:
        return (
            row_id not in self._dismissed_before
            if table == "finding"
            else row_id > self._last_ids.get(table, 0)
        )

    def contributions(self, own: Delivery, other: Delivery) -> Iterator[Contribution]:
        lines = [
            other.segment_ids.index(each) + 1
            for each in worked_on(self._theirs, other.segment_ids, self._last_ids)
        ]
        works = read_work(self._mine, own, lines), read_work(self._theirs, other, lines)
        declined = set(fetch_columns(self._mine, signoff.declined, ["digest"], delivery_id=own.id)[0])
        for segment in load_segments(self._mine, [own.segment_ids[line - 1] for line in lines], [own]):
            found = Comparison(segment, *works, self.is_new, *self._as_ratings).contributions()
            yield from (each for each in found if each.digest not in declined)

    def controls(self) -> list[NewRating]:
        rows = fetch(self._theirs, ratings.rating, version_id=None)
        return [self._as_ratings[1](row) for row in rows if self.is_new("rating", row.id)]

    def other_steps(self) -> list[str]:
        known = {(row.description, row.author, row.made_at) for row in history.entries_after(self._mine, 0)}
        steps = [
            row.description
            for row in history.entries_after(self._theirs, 0)
            if row.state == history.DONE
            and (row.description, row.author, row.made_at) not in known
            and _is_not_merged(row)
        ]
        return list(dict.fromkeys(steps))


def _is_not_merged(step: Row) -> bool:
    tables = set(step.tables)
    is_review = tables & {"version", "decision", "rating", "mt_ruling"} or {"finding", "segment"} <= tables
    return bool(tables & _HERS_ALONE) or not is_review


def _rating_reader(connection: Connection, home: Connection) -> Callable[[Row], NewRating]:
    """A rating keeps its place in a sample if the project at home drew that sample."""
    raters = {
        row.id: Rater(row.name, row.source_lang, row.lang, row.unnamed)
        for row in fetch(connection, ratings.rater)
    }
    at_home = {row.code: row.id for row in fetch(home, ratings.rating_request)}
    requests = {row.id: at_home.get(row.code) for row in fetch(connection, ratings.rating_request)}

    def as_rating(row: Row) -> NewRating:
        said = {name: getattr(row, name) for name in ("z", "people", "comment", "seconds", "ended")}
        given = ScoreRow(0, Address(), row.score, kind=RatingKind(row.kind), spans=spans_of(row), **said)
        return NewRating(raters[row.rater_id], row.item, given, None, requests.get(row.request_id))

    return as_rating
