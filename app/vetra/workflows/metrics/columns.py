"""Metrics as columns: filled for the rows in view or in bulk, and kept."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.metrics.catalogue import METRICS, Metric
from vetra.metrics.comparands import Comparand, column_key, parse_column_key
from vetra.metrics.scorer import Counts
from vetra.metrics.scoring import Job
from vetra.model import Delivery, Measure
from vetra.progress import Progress, unwatched
from vetra.workflows.measures import list_measures, store_measure
from vetra.workflows.metrics.counting import count, settings_for
from vetra.workflows.metrics.pairs import Pairs, pairs_of, title_of
from vetra.workflows.project import Project
from vetra.workflows.texts import deliveries_of
from vetra_db.queries.metrics import segments_without_value
from vetra_db.rows import Connection

_SECONDS_BETWEEN_SAVES = 30
_MOST_PAIRS_AT_ONCE = 100_000
_OTHER_ID_COLUMNS = {"engine": "engine_line_id", "delivery": "rival_version_id"}


class _Gap(NamedTuple):
    """Segments of one delivery that lack their value in one column."""

    comparand: Comparand
    measure: Measure
    pairs: Pairs
    job: Job


def add_column(
    project: Project,
    deliveries: Sequence[Delivery],
    metric: Metric,
    comparand: Comparand,
    *,
    progress: Progress = unwatched,
) -> Measure:
    """Compute a column for these deliveries. Others get their values when they are looked at."""
    key = column_key(metric.id, comparand)
    _fill(project, {each: each.segment_ids for each in deliveries}, [(metric, comparand)], progress)
    for measure in list_measures(project):
        if measure.key == key:
            return measure
    raise VetraError(
        "No segment has such a text to be compared with. "
        "A segment has a previous version once it has been repaired or corrected."
    )


def fill_segments(
    project: Project, segment_ids: Sequence[int], keys: Collection[str], *, progress: Progress = unwatched
) -> bool:
    """Whether any value was missing. Keys of other columns than metrics are passed over."""
    with project.reading() as connection:
        deliveries = deliveries_of(connection, segment_ids)
    ids = sorted(segment_ids)
    wanted: dict[Delivery, Sequence[int]] = {
        each: ids[bisect_left(ids, each.segment_ids.start) : bisect_left(ids, each.segment_ids.stop)]
        for each in deliveries
    }
    return _fill(project, wanted, _columns(project, keys), progress)


def _columns(project: Project, keys: Collection[str]) -> list[tuple[Metric, Comparand]]:
    """Not those of a neural model, which is too slow to start unasked."""
    found = filter(None, (parse_column_key(each.key) for each in list_measures(project) if each.key in keys))
    return [(METRICS[metric_id], other) for metric_id, other in found if not METRICS[metric_id].needs_model]


def _fill(
    project: Project,
    wanted: dict[Delivery, Sequence[int]],
    columns: list[tuple[Metric, Comparand]],
    progress: Progress,
) -> bool:
    total = len(columns) * sum(map(len, wanted.values()))
    done = 0

    def overall(activity: str, in_batch: int, _: int) -> None:
        progress(activity, done + in_batch, total)

    for batch in _batches(_gaps(project, wanted, columns)):
        counts = count(project, [gap.job for gap in batch], overall)
        with project.writing_outside_history() as connection:
            for gap, rows in zip(batch, counts, strict=True):
                _store(connection, gap, rows)
        done += sum(map(len, counts))
    return done > 0


def _gaps(
    project: Project, wanted: dict[Delivery, Sequence[int]], columns: list[tuple[Metric, Comparand]]
) -> Iterator[_Gap]:
    for metric, comparand in columns:
        for delivery, segment_ids in wanted.items():
            with project.reading() as connection:
                gap = _gap(connection, delivery, segment_ids, metric, comparand)
            if gap:
                yield gap


def _gap(
    connection: Connection,
    delivery: Delivery,
    segment_ids: Sequence[int],
    metric: Metric,
    comparand: Comparand,
) -> _Gap | None:
    if not (other := title_of(connection, comparand)):
        return None
    job = Job(metric, settings_for(connection, delivery), [], [])
    key, title = column_key(metric.id, comparand), f"{metric.name} vs {other}"
    measure = Measure(key, title, job.segment_signature, metric.higher_is_better, metric.decimals)
    missing = segments_without_value(connection, key, title, measure.signature, segment_ids)
    if not missing or not (pairs := pairs_of(connection, delivery, comparand, missing)).targets:
        return None
    return _Gap(comparand, measure, pairs, job._replace(hypotheses=pairs.others, references=pairs.targets))


def _batches(gaps: Iterable[_Gap]) -> Iterator[list[_Gap]]:
    """Enough work to keep all cores busy, and no more than a cancellation may lose."""
    batch: list[_Gap] = []
    size = 0
    for gap in gaps:
        batch.append(gap)
        size += len(gap.pairs.targets)
        if size >= min(_MOST_PAIRS_AT_ONCE, gap.job.metric.pairs_per_second * _SECONDS_BETWEEN_SAVES):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _store(connection: Connection, gap: _Gap, counts: Counts) -> None:
    id_column = _OTHER_ID_COLUMNS.get(gap.comparand.kind)
    store_measure(
        connection,
        gap.measure,
        gap.pairs.delivery,
        gap.pairs.version_ids,
        gap.job.scorer.segment_scores(counts),
        **({id_column: gap.pairs.other_ids} if id_column else {}),
    )
