"""Dismissing findings, and taking that back."""

from collections.abc import Collection, Sequence

from vetra.checks.names import check_name
from vetra.errors import VetraError
from vetra.model import Delivery
from vetra.wording import counted
from vetra.workflows.analysis import analyse
from vetra.workflows.checks.recording import restate_marks
from vetra.workflows.checks.running import CHECKING
from vetra.workflows.project import Project
from vetra.workflows.segments import describe_segments
from vetra.workflows.texts import all_deliveries
from vetra_db.change import Change
from vetra_db.queries.findings import current_findings
from vetra_db.rows import Row, fetch_columns, fetch_one
from vetra_db.tables.findings import finding, waiver
from vetra_db.tables.texts import segment


def dismiss(project: Project, finding_ids: Collection[int]) -> None:
    """Each stays dismissed for as long as its segment keeps this text."""
    with project.change("") as change:
        rows = _standing(change, finding_ids)
        change.description = f"Dismiss {_described(change, rows)}"
        _set_dismissed(change, rows, change.author)


def dismiss_on_segments(project: Project, segment_ids: Collection[int]) -> int:
    """Every finding on these segments. Returns how many."""
    with project.change("") as change:
        (version_ids,) = fetch_columns(change.connection, segment, ["version_id"], id=segment_ids)
        if rows := current_findings(change.connection, version_id=version_ids, dismissed_by=None):
            change.description = f"Dismiss {_described(change, rows)}"
            _set_dismissed(change, rows, change.author)
    return len(rows)


def restore(project: Project, finding_ids: Collection[int]) -> None:
    with project.change("") as change:
        rows = _standing(change, finding_ids)
        change.description = f"Restore {_described(change, rows)}"
        _restore(change, rows)


def dismiss_kind(project: Project, delivery: Delivery, check_id: str) -> int:
    """All of a check's findings in a delivery, and its warnings in later rounds. Returns how many."""
    with project.change(f"Dismiss all “{check_name(check_id)}” findings in {delivery.name}") as change:
        rows = current_findings(
            change.connection, delivery_id=delivery.id, check_id=check_id, dismissed_by=None
        )
        if not fetch_one(change.connection, waiver, delivery_id=delivery.id, check_id=check_id):
            change.insert_row(waiver, delivery_id=delivery.id, check_id=check_id, author=change.author)
        _set_dismissed(change, rows, change.author)
    return len(rows)


def restore_kind(project: Project, delivery: Delivery, check_id: str) -> int:
    with project.change(f"Restore all “{check_name(check_id)}” findings in {delivery.name}") as change:
        found = current_findings(change.connection, delivery_id=delivery.id, check_id=check_id)
        rows = [row for row in found if row.dismissed_by is not None]
        change.delete(waiver, delivery_id=delivery.id, check_id=check_id)
        _restore(change, rows)
    return len(rows)


def _standing(change: Change, finding_ids: Collection[int]) -> Sequence[Row]:
    if rows := current_findings(change.connection, id=finding_ids):
        return rows
    raise VetraError("This finding is no longer there: the text or the checks have changed since.")


def _described(change: Change, rows: Sequence[Row]) -> str:
    what = f"“{check_name(rows[0].check_id)}”" if len(rows) == 1 else counted(len(rows), "finding")
    segment_ids = sorted({row.segment_id for row in rows if row.segment_id})
    return f"{what} on {describe_segments(change.connection, segment_ids) if segment_ids else 'a whole file'}"


def _set_dismissed(change: Change, rows: Sequence[Row], author: str | None) -> None:
    change.update(finding, [row.id for row in rows], dismissed_by=[author] * len(rows))
    restate_marks(change, {row.segment_id for row in rows if row.segment_id})


def _restore(change: Change, rows: Sequence[Row]) -> None:
    _set_dismissed(change, rows, None)
    # A dismissed finding outlives its cause, such as a glossary that has since been removed.
    touched = {row.delivery_id for row in rows}
    analyse(change, [each for each in all_deliveries(change.connection) if each.id in touched], [CHECKING])
