"""Putting what came back into the project, as one step that can be undone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from vetra.formats.inline import without_tags
from vetra.marks import Mark
from vetra.model import Delivery, Origin
from vetra.progress import Progress, unwatched
from vetra.repairs.row_ids import new_batch_code
from vetra.repairs.values import Concern, Outcome, Reading
from vetra.workflows.marking import set_marks
from vetra.workflows.project import Project
from vetra.workflows.repairs.batches import decision_counts
from vetra.workflows.repairs.previews import require_revision
from vetra.workflows.repairs.return_plan import ReturnPlan, Target
from vetra.workflows.texts import as_tags
from vetra.workflows.versioning import NewVersion, add_versions
from vetra_db.change import Change
from vetra_db.queries import batches as queries
from vetra_db.rows import Row, fetch, fetch_columns
from vetra_db.tables.batches import batch, batch_row
from vetra_db.tables.texts import segment


class _Settled(NamedTuple):
    reading: Reading
    target: Target
    concerns: tuple[Concern, ...]


def apply_returns(project: Project, plan: ReturnPlan, *, progress: Progress = unwatched) -> None:
    settled = [
        _Settled(reading, target, concerns)
        for reading, target, concerns in plan.lines
        if target and reading.settles
    ]
    if not settled:
        return
    with project.change(f"Read repairs back: {plan.summary}") as change:
        require_revision(change.connection, plan.revision)
        by_row = _with_rows(change, settled)
        rows = queries.row_states(change.connection, list(by_row))
        _record_answers(change, rows, by_row)
        _record_returns(change, rows, by_row, plan)
        _mark_unrepaired(change, rows, by_row)
        repaired = [row for row in rows if by_row[row.id].reading.outcome is Outcome.REPAIRED]
        _add_repairs(change, repaired, by_row, progress)


def _with_rows(change: Change, settled: Sequence[_Settled]) -> dict[int, _Settled]:
    """By batch row. A change that nobody asked for gets a row in its delivery's latest batch."""
    by_row = {each.target.row_id: each for each in settled if each.target.row_id is not None}
    unasked: dict[Delivery, list[_Settled]] = defaultdict(list)
    for each in settled:
        if each.target.row_id is None:
            unasked[each.target.delivery].append(each)
    for delivery, changed in unasked.items():
        batch_id = _latest_batch_id(change, delivery)
        segment_ids = [each.target.segment_id for each in changed]
        current = dict(
            zip(*fetch_columns(change.connection, segment, ["id", "version_id"], id=segment_ids), strict=True)
        )
        row_ids = change.insert(
            batch_row,
            batch_id=[batch_id] * len(changed),
            segment_id=segment_ids,
            number=[0] * len(changed),
            version_id=[current[segment_id] for segment_id in segment_ids],
            reason=[""] * len(changed),
        )
        by_row.update(zip(row_ids, changed, strict=True))
    return by_row


def _latest_batch_id(change: Change, delivery: Delivery) -> int:
    if batches := queries.batches_by_delivery(change.connection).get(delivery.id):
        return int(batches[-1].id)
    return change.insert_row(
        batch, code=new_batch_code(), vendor=delivery.vendor, lang=delivery.lang, round=1, file_name=""
    )


def _record_answers(change: Change, rows: Sequence[Row], by_row: dict[int, _Settled]) -> None:
    readings = [by_row[row.id].reading for row in rows]
    change.update(
        batch_row,
        [row.id for row in rows],
        outcome=[each.outcome.value for each in readings],
        answer=[each.answer.text for each in readings],
        comment=[each.answer.comment for each in readings],
        remark=[each.remark for each in readings],
        decisions_before=decision_counts(change.connection, rows),
    )


def _record_returns(
    change: Change, rows: Sequence[Row], by_row: dict[int, _Settled], plan: ReturnPlan
) -> None:
    deliveries = defaultdict(set)
    for row in rows:
        deliveries[row.batch_id].add(by_row[row.id].target.delivery.id)
    for each in fetch(change.connection, batch, id=list(deliveries)):
        digests = {digest for delivery, digest in plan.resent.items() if delivery.id in deliveries[each.id]}
        change.update_row(
            batch,
            each.id,
            returned_at=each.returned_at or change.made_at,
            resent_digests=sorted(digests.union(each.resent_digests or ())) or None,
            unknown_rows=sorted({*plan.unknown_rows.get(each.id, ()), *(each.unknown_rows or ())}) or None,
        )


def _mark_unrepaired(change: Change, rows: Sequence[Row], by_row: dict[int, _Settled]) -> None:
    """They are back on her desk, unless they have gone out again since."""
    marks = {}
    for row in rows:
        outcome = by_row[row.id].reading.outcome
        if (
            outcome is not Outcome.REPAIRED
            and not row.sent_again
            and row.version_id == row.current_version_id
        ):
            disputed = outcome is Outcome.DISPUTED and not row.marks & Mark.ACCEPTED.value
            marks[row.segment_id] = Mark.DISPUTED.value if disputed else 0
    set_marks(change, list(marks), Mark.SENT | Mark.DISPUTED, list(marks.values()))


def _add_repairs(
    change: Change, rows: Sequence[Row], by_row: dict[int, _Settled], progress: Progress
) -> None:
    if not rows:
        return
    rounds = dict(zip(*fetch_columns(change.connection, batch, ["id", "round"]), strict=True))
    versions = []
    for row in rows:
        reading, target, _ = by_row[row.id]
        text, tags = without_tags(reading.answer.text, as_tags(row.source_tags) + as_tags(row.tags))
        author = target.delivery.vendor or "the vendor"
        versions.append(NewVersion(row.segment_id, text, tags, Origin.REPAIRED, author, rounds[row.batch_id]))
    version_ids = add_versions(change, versions, progress)
    concerns = [by_row[row.id].concerns or None for row in rows]
    change.update(batch_row, [row.id for row in rows], repair_version_id=version_ids, concerns=concerns)
    doubtful = [row.segment_id for row, found in zip(rows, concerns, strict=True) if found]
    set_marks(change, doubtful, Mark.DOUBTFUL_REPAIR, [Mark.DOUBTFUL_REPAIR] * len(doubtful))
