"""How much editing went into each repair and each suspected post-edit, and the sums for each vendor."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from vetra.marks import POST_EDIT_MARKS, Mark
from vetra.metrics.catalogue import METRICS
from vetra.metrics.comparands import Comparand
from vetra.metrics.effort import Effort, effort, total_effort
from vetra.metrics.scoring import Job
from vetra.model import Delivery, Origin, Segment
from vetra.progress import Progress, unwatched
from vetra.text import untagged
from vetra.workflows.metrics.counting import count, settings_for
from vetra.workflows.metrics.pairs import pairs_of
from vetra.workflows.project import Project
from vetra.workflows.texts import versions
from vetra_db.queries.metrics import marked_segments
from vetra_db.rows import Connection

EditKind = Literal["repair", "correction", "post-edit"]
_TITLES = {"repair": "Repair", "correction": "Reviewer's correction", "post-edit": "Suspected post-edit"}


class Edit(NamedTuple):
    delivery: Delivery
    line: int
    kind: EditKind
    earlier: str
    later: str
    round: int | None = None  # of a repair
    engine: str | None = None  # behind a suspected post-edit

    @property
    def title(self) -> str:
        detail = f", round {self.round}" if self.round else f" of {self.engine}" if self.engine else ""
        return _TITLES[self.kind] + detail


class MeasuredEdit(NamedTuple):
    edit: Edit
    effort: Effort


@dataclass(frozen=True)
class VendorEffort:
    vendor: str
    kind: EditKind
    segments: int
    effort: Effort

    @property
    def title(self) -> str:
        return f"{_TITLES[self.kind]}s"


class EffortReport(NamedTuple):
    vendors: list[VendorEffort]
    edits: list[MeasuredEdit]


def effort_report(
    project: Project, deliveries: Sequence[Delivery], *, progress: Progress = unwatched
) -> EffortReport:
    edits = measure_edits(project, deliveries, progress=progress)
    return EffortReport(effort_by_vendor(edits), edits)


def measure_edits(
    project: Project, deliveries: Sequence[Delivery], *, progress: Progress = unwatched
) -> list[MeasuredEdit]:
    with project.reading() as connection:
        edits = [_edits(connection, each, each.segment_ids) for each in deliveries]
    return with_effort(project, [edit for each in edits for edit in each], progress)


def segment_edits(project: Project, segment: Segment) -> list[MeasuredEdit]:
    with project.reading() as connection:
        edits = _edits(connection, segment.delivery, range(segment.id, segment.id + 1))
    return [MeasuredEdit(edit, effort(edit.earlier, edit.later).capped) for edit in edits]


def _edits(connection: Connection, delivery: Delivery, segment_ids: range) -> list[Edit]:
    return [
        *revisions(connection, delivery, segment_ids),
        *_suspected_post_edits(connection, delivery, segment_ids),
    ]


def with_effort(project: Project, edits: Sequence[Edit], progress: Progress) -> list[MeasuredEdit]:
    jobs = []
    with project.reading() as connection:
        for delivery, run in groupby(edits, lambda edit: edit.delivery):
            earlier, later = zip(*((edit.earlier, edit.later) for edit in run), strict=True)
            jobs.append(Job(METRICS["hter"], settings_for(connection, delivery), earlier, later))
    efforts = [
        Effort(*row) for counts in count(project, jobs, progress) for row in counts.astype(int).tolist()
    ]
    return list(map(MeasuredEdit, edits, efforts))


def effort_by_vendor(measured: Iterable[MeasuredEdit]) -> list[VendorEffort]:
    """The reviewer's own corrections stand under the vendor whose text needed them."""
    efforts: dict[tuple[str, EditKind], list[Effort]] = {}
    for edit, cost in measured:
        efforts.setdefault((edit.delivery.vendor, edit.kind), []).append(cost)
    return [VendorEffort(*group, len(each), total_effort(each)) for group, each in sorted(efforts.items())]


def revisions(connection: Connection, delivery: Delivery, segment_ids: range) -> Iterator[Edit]:
    """Every repair and correction, each against the version that it replaced."""
    changed = marked_segments(connection, segment_ids, int(Mark.REPAIRED | Mark.CORRECTED))
    history = sorted(
        versions(connection, segment_id=[row.id for row in changed]), key=lambda each: each.segment_id
    )
    for earlier, later in pairwise(history):
        if earlier.segment_id == later.segment_id:
            kind: EditKind = "repair" if later.origin is Origin.REPAIRED else "correction"
            line = delivery.segment_ids.index(later.segment_id) + 1
            yield Edit(delivery, line, kind, untagged(earlier.text), untagged(later.text), round=later.round)


def engine_edits(
    connection: Connection, delivery: Delivery, engine: str, segment_ids: Sequence[int]
) -> Iterator[Edit]:
    """The segments as if they were post-edits of the engine's output."""
    pairs = pairs_of(connection, delivery, Comparand("engine", engine), segment_ids)
    for segment_id, earlier, later in zip(pairs.segment_ids, pairs.others, pairs.targets, strict=True):
        yield Edit(
            delivery, delivery.segment_ids.index(segment_id) + 1, "post-edit", earlier, later, engine=engine
        )


def _suspected_post_edits(connection: Connection, delivery: Delivery, segment_ids: range) -> list[Edit]:
    by_engine: dict[str, list[int]] = {}
    for row in marked_segments(connection, segment_ids, int(POST_EDIT_MARKS)):
        if engine := row.post_edit_engine or row.closest_engine:
            by_engine.setdefault(engine, []).append(row.id)
    edits = (
        edit for engine, ids in by_engine.items() for edit in engine_edits(connection, delivery, engine, ids)
    )
    return sorted(edits, key=lambda edit: edit.line)
