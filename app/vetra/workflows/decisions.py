"""Accepting segments, and marking them for repair."""

from collections.abc import Collection, Mapping, Sequence

from vetra.errors import VetraError
from vetra.marks import DECIDED, NO_MARKS, Mark
from vetra.model import Decision, Origin
from vetra.review_terms import Verdict
from vetra.workflows.marking import set_marks
from vetra.workflows.project import Project
from vetra.workflows.segments import describe_segments
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.review import decision
from vetra_db.tables.texts import segment, version

_MARKS = {Verdict.ACCEPT: Mark.ACCEPTED, Verdict.REPAIR: Mark.SEND_BACK, Verdict.UNDECIDED: NO_MARKS}
_WORDING = {Verdict.ACCEPT: "Accept {}", Verdict.REPAIR: "Mark {} for repair", Verdict.UNDECIDED: "Reopen {}"}


def decide(
    project: Project, segment_ids: Sequence[int], decided: Decision, seen: Mapping[int, int] | None = None
) -> str:
    """Returns what the history calls it. `seen` has the version that she was shown of each segment."""
    with project.change("") as change:
        if unseen := _unseen(change, seen or {}):
            raise VetraError(
                f"The text of {describe_segments(change.connection, unseen)} has just changed, "
                "so nothing was decided. Read it, and decide again."
            )
        change.description = _WORDING[decided.verdict].format(
            describe_segments(change.connection, segment_ids)
        )
        record_decisions(change, segment_ids, [decided] * len(segment_ids))
        return change.description


def _unseen(change: Change, seen: Mapping[int, int]) -> list[int]:
    """The segments that have other text by now, unless she typed it herself."""
    ids, current = fetch_columns(change.connection, segment, ["id", "version_id"], id=list(seen))
    newer = [now for segment_id, now in zip(ids, current, strict=True) if now != seen[segment_id]]
    return [
        row.segment_id
        for row in fetch(change.connection, version, id=newer)
        if (row.origin, row.author) != (Origin.CORRECTED, change.author)
    ]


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
