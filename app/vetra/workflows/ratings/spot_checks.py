"""Drawing a sample of a delivery, and reading the result off its ratings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from vetra.assessment import sampling
from vetra.assessment.mqm import Penalty, penalty
from vetra.assessment.sampling import Plan, SampleResult
from vetra.errors import VetraError
from vetra.marks import Mark
from vetra.model import Delivery
from vetra.wording import counted
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.project import Project
from vetra.workflows.ratings.rating import RatingTask
from vetra.workflows.ratings.requests import RequestedItem, add_request, extend_request, requested_items
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import versions
from vetra_db.queries.browsing import marks
from vetra_db.queries.ratings import with_raters
from vetra_db.rows import Connection, Row, fetch, fetch_columns
from vetra_db.tables.ratings import spot_check
from vetra_db.tables.texts import segment, source_line


@dataclass(frozen=True)
class SpotCheck:
    id: int
    request_id: int
    delivery: Delivery
    seed: int
    drawn_at: int
    result: SampleResult
    penalty: Penalty | None  # over the rated segments
    segment_ids: list[int]
    unrated: list[RatingTask]

    def task(self, segment_id: int) -> RatingTask:
        for task in self.unrated:
            if task.segment_id == segment_id:
                return task
        raise VetraError("That line is not in the sample, or has been rated for it already.")


def draw_sample(project: Project, delivery: Delivery, plan: Plan, seed: int | None = None) -> SpotCheck:
    """The same seed gives the same lines. Without one, a delivery's first sample has seed 1, and so on."""
    with project.change(f"Draw a sample of {plan.size:,} from {delivery.name}") as change:
        (version_ids,) = fetch_columns(change.connection, segment, ["version_id"], delivery_id=delivery.id)
        if not version_ids:
            raise VetraError(f"{delivery.name} is no longer in the project.")
        if seed is None:
            (seeds,) = fetch_columns(change.connection, spot_check, ["seed"], delivery_id=delivery.id)
            seed = max(seeds, default=0) + 1
        change.insert_row(
            spot_check,
            delivery_id=delivery.id,
            request_id=add_request(change, sampling.draw(version_ids, plan.size, seed)),
            seed=seed,
            tolerated_rate=plan.tolerated_rate,
            most_defects=plan.most_defects,
            drawn_at=change.made_at,
        )
        return latest_spot_checks(change.connection, [delivery])[delivery.id]


def sample_more(project: Project, check: SpotCheck) -> SpotCheck:
    """Double a sample that left the question open, from the text as it was at the first draw."""
    delivery = check.delivery
    if not check.result.can_grow:
        raise VetraError(f"The sample of {delivery.name} is decided, or not all rated yet. It needs no more.")
    with project.change(f"Sample more of {delivery.name}") as change:
        drawn = set(check.segment_ids)
        others = {
            version.segment_id: version.id
            for version in versions(change.connection, segment_id=delivery.segment_ids)
            if version.segment_id not in drawn and (version.made_at or 0) <= check.drawn_at
        }
        more = sampling.draw(list(others.values()), len(drawn), check.seed + len(drawn))
        extend_request(change, check.request_id, more)
        change.description = f"Sample {counted(len(more), 'more segment')} of {delivery.name}"
        return _spot_check(change.connection, delivery, fetch(change.connection, spot_check, id=check.id)[0])


def list_spot_checks(project: Project, delivery: Delivery) -> list[SpotCheck]:
    """Newest first."""
    with project.reading() as connection:
        rows = fetch(connection, spot_check, delivery_id=delivery.id)
        return [_spot_check(connection, delivery, row) for row in reversed(rows)]


def latest_spot_checks(connection: Connection, deliveries: Sequence[Delivery]) -> dict[int, SpotCheck]:
    """By delivery id, for those that have one."""
    latest = {row.delivery_id: row for row in fetch(connection, spot_check)}
    return {
        each.id: _spot_check(connection, each, latest[each.id]) for each in deliveries if each.id in latest
    }


def latest_spot_check(project: Project, delivery: Delivery) -> SpotCheck:
    with project.reading() as connection:
        if found := latest_spot_checks(connection, [delivery]):
            return found[delivery.id]
    raise VetraError(f"{delivery.name} has no sample yet. Draw one first.")


def delivery_penalty(project: Project, delivery: Delivery) -> Penalty | None:
    """Any marks on the current text against all its words: a floor, until she has read every segment."""
    with project.reading() as connection:
        ids, values = marks(connection, delivery.segment_ids)
        if not (marked := ids[values & int(Mark.SEND_BACK) != 0].tolist()):
            return None
        (version_ids,) = fetch_columns(connection, segment, ["version_id"], id=marked)
        (sources,) = fetch_columns(connection, source_line, ["text"], source_set_id=delivery.source_set_id)
        return _penalty(connection, delivery, version_ids, sources)


def _spot_check(connection: Connection, delivery: Delivery, row: Row) -> SpotCheck:
    items = requested_items(connection, row.request_id)
    # Scores from elsewhere do not count: what else gets rated is seldom chosen by chance.
    scores = defaultdict(list)
    for rating in with_raters(connection, request_id=[row.request_id]):
        if not rating.excluded:
            scores[rating.version_id].append(rating.score)
    rated = [item for item in items if item.version_id in scores]
    settings = settings_of(connection)
    defects = sum(settings.band(fmean(scores[item.version_id])) != Mark.OK for item in rated)
    plan = Plan(delivery.size, len(items), row.tolerated_rate, row.most_defects)
    return SpotCheck(
        row.id,
        row.request_id,
        delivery,
        row.seed,
        row.drawn_at,
        SampleResult(plan, len(rated), defects),
        _sample_penalty(connection, delivery, rated) if rated else None,
        [item.segment_id for item in items],
        [
            RatingTask(item.segment_id, item.version_id, row.request_id)
            for item in items
            if item.version_id not in scores
        ],
    )


def _sample_penalty(connection: Connection, delivery: Delivery, items: Sequence[RequestedItem]) -> Penalty:
    return _penalty(
        connection, delivery, [item.version_id for item in items], [item.source for item in items]
    )


def _penalty(
    connection: Connection, delivery: Delivery, version_ids: Sequence[int], sources: Sequence[str]
) -> Penalty:
    severities = [made[-1].severity for made in decisions_by_version(connection, version_ids).values()]
    return penalty(severities, sources, delivery.source_script, settings_of(connection).mqm_pass_mark)
