"""Confirming and dismissing post-edit flags. Only a confirmed one sends its segment back."""

from collections.abc import Sequence

from vetra.errors import VetraError
from vetra.marks import Filter, Mark
from vetra.model import Decision
from vetra.postedit.groups import OPEN_FLAGS
from vetra.review_terms import Verdict
from vetra.workflows.decisions import record_decisions
from vetra.workflows.postedit.flags import Ruling, restate_flags
from vetra.workflows.project import Project
from vetra.workflows.segments import describe_segments
from vetra.workflows.texts import deliveries_of
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.postedit import mt_ruling
from vetra_db.tables.texts import segment

_WORDING = {
    Ruling.CONFIRM: "Confirm MT in {}",
    Ruling.DISMISS: "Dismiss the post-edit flag on {}",
    Ruling.REOPEN: "Reopen the post-edit flag on {}",
}
_DECLARED = Filter("Marked MT in the file", Mark.DECLARED_MT, Mark.ACCEPTED)
_ANY_EVIDENCE = Filter("Evidence of MT", Mark.POST_EDITED | Mark.DECLARED_MT | Mark.MT_CONFIRMED)


def rule_on_segments(project: Project, segment_ids: Sequence[int], ruling: Ruling) -> int:
    """On segments that she has picked one by one, so it overrules what she said of them before.

    Those with no evidence against them are passed over. Returns how many were ruled on.
    """
    with project.change("") as change:
        ruled = _ruled_on(change.connection, segment_ids)
        evident = ruled | _matching(change.connection, segment_ids, _ANY_EVIDENCE)
        return record_ruling(change, sorted(ruled if ruling is Ruling.REOPEN else evident), ruling)


def rule_on_open_flags(project: Project, segment_ids: Sequence[int], ruling: Ruling) -> int:
    """On a whole document or delivery. Only reopening touches what she has already ruled on or accepted."""
    if ruling is Ruling.REOPEN:
        return rule_on_segments(project, segment_ids, ruling)
    with project.change("") as change:
        return record_ruling(change, sorted(_matching(change.connection, segment_ids, OPEN_FLAGS)), ruling)


def rule_on_declared(project: Project, segment_ids: Sequence[int], ruling: Ruling) -> int:
    """On the segments that the file itself marks as MT. Only reopening touches earlier rulings."""
    with project.change("") as change:
        ruled = _ruled_on(change.connection, segment_ids)
        declared = _matching(change.connection, segment_ids, _DECLARED)
        return record_ruling(
            change, sorted(declared & ruled if ruling is Ruling.REOPEN else declared - ruled), ruling
        )


def record_ruling(change: Change, segment_ids: list[int], ruling: Ruling, author: str | None = None) -> int:
    connection = change.connection
    if not segment_ids:
        return 0
    change.description = _WORDING[ruling].format(describe_segments(connection, segment_ids))
    (version_ids,) = fetch_columns(connection, segment, ["version_id"], id=segment_ids)
    change.delete(mt_ruling, version_id=version_ids)
    if ruling is not Ruling.REOPEN:
        same = {"ruling": ruling.value, "author": author or change.author, "made_at": change.made_at}
        columns = {name: [value] * len(version_ids) for name, value in same.items()}
        change.insert(mt_ruling, version_id=version_ids, **columns)
    for delivery in deliveries_of(connection, segment_ids):
        restate_flags(change, delivery, [each for each in segment_ids if each in delivery.segment_ids])
    if ruling is Ruling.CONFIRM:
        _make_ready_for_batch(change, segment_ids)
    return len(segment_ids)


def _make_ready_for_batch(change: Change, segment_ids: list[int]) -> None:
    connection = change.connection
    if _matching(connection, segment_ids, Filter("Allowed by the contract", none_of=Mark.MT_CONFIRMED)):
        raise VetraError(
            "This project allows post-editing, so only unedited MT can be confirmed. "
            "Mark the segments for repair instead, or change the setting."
        )
    accepted = sorted(_matching(connection, segment_ids, Filter("Accepted", Mark.ACCEPTED)))
    record_decisions(change, accepted, [Decision(Verdict.UNDECIDED)] * len(accepted))


def _matching(connection: Connection, segment_ids: Sequence[int], wanted: Filter) -> set[int]:
    ids, marks = fetch_columns(connection, segment, ["id", "marks"], id=segment_ids)
    return {segment_id for segment_id, own in zip(ids, marks, strict=True) if wanted.matches(own)}


def _ruled_on(connection: Connection, segment_ids: Sequence[int]) -> set[int]:
    version_ids, ids = fetch_columns(connection, segment, ["version_id", "id"], id=segment_ids)
    (ruled,) = fetch_columns(connection, mt_ruling, ["version_id"], version_id=version_ids)
    segment_of = dict(zip(version_ids, ids, strict=True))
    return {segment_of[version_id] for version_id in ruled}
