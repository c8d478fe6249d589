"""Accepting segments, and marking them for repair."""

from collections.abc import Collection, Sequence

from vetra.errors import VetraError
from vetra.marks import DECIDED, NO_MARKS, Mark
from vetra.model import Decision
from vetra.review_terms import Verdict
from vetra.workflows.marking import set_marks
from vetra.workflows.project import Project
from vetra.workflows.segments import describe_segments
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.review import decision
from vetra_db.tables.texts import segment

_MARKS = {Verdict.ACCEPT: Mark.ACCEPTED, Verdict.REPAIR: Mark.SEND_BACK, Verdict.UNDECIDED: NO_MARKS}
_WORDING = {Verdict.ACCEPT: "Accept {}", Verdict.REPAIR: "Mark {} for repair", Verdict.UNDECIDED: "Reopen {}"}


def decide(project: Project, segment_ids: Sequence[int], decided: Decision) -> str:
    """Returns what the history calls it."""
    with project.change("") as change:
        change.description = _WORDING[decided.verdict].format(
            describe_segments(change.connection, segment_ids)
        )
        record_decisions(change, segment_ids, [decided] * len(segment_ids))
        return change.description


def record_decisions(change: Change, segment_ids: Sequence[int], decisions: Sequence[Decision]) -> None:
    """One decision for each segment's current version. It also settles a dispute over that version."""
    current = dict(
        zip(*fetch_columns(change.connection, segment, ["id", "version_id"], id=segment_ids), strict=True)
    )
    if any(segment_id not in current for segment_id in segment_ids):
        raise VetraError("These segments are no longer in the project.")
    change.insert(
        decision,
        version_id=[current[segment_id] for segment_id in segment_ids],
        verdict=[str(each.verdict) for each in decisions],
        category=[each.category for each in decisions],
        severity=[each.severity for each in decisions],
        note=[each.note for each in decisions],
        author=[each.author or change.author for each in decisions],
        made_at=[each.made_at or change.made_at for each in decisions],
    )
    set_marks(change, segment_ids, DECIDED | Mark.DISPUTED, [_MARKS[each.verdict] for each in decisions])


def decisions_by_version(connection: Connection, version_ids: Collection[int]) -> dict[int, list[Decision]]:
    """Oldest first; the last one holds."""
    found: dict[int, list[Decision]] = {}
    for row in fetch(connection, decision, version_id=version_ids):
        made = Decision(Verdict(row.verdict), row.category, row.severity, row.note, row.author, row.made_at)
        found.setdefault(row.version_id, []).append(made)
    return found
