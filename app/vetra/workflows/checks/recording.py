"""Storing findings so that dismissals last, and keeping each segment's marks in step."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from vetra.checks.findings import Finding
from vetra.checks.scope import covers
from vetra.marks import NO_MARKS, Mark
from vetra.model import Delivery
from vetra.workflows.checks.findings import as_finding
from vetra.workflows.marking import set_marks
from vetra_db.change import Change
from vetra_db.queries.findings import current_findings
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.findings import disabled_check, finding, waiver
from vetra_db.tables.texts import segment

_MARKS = {"error": Mark.ERROR, "warning": Mark.WARNING, "note": NO_MARKS}


def disabled_for(connection: Connection, lang: str) -> set[str]:
    return {row.check_id for row in fetch(connection, disabled_check) if covers(row.lang, lang)}


def replace_findings(
    change: Change, delivery: Delivery, findings: Iterable[Finding], replaces: Callable[[str], bool]
) -> None:
    """Put these in place of the current findings of the checks for whose id `replaces` holds.

    A finding stays the same one while its version, check, severity and spans do. A dismissed one is never
    deleted, so that it is still dismissed when a check that was off comes back.
    """
    connection = change.connection
    (version_ids,) = fetch_columns(connection, segment, ["version_id"], id=delivery.segment_ids)
    disabled = disabled_for(connection, delivery.lang)
    fresh = {
        (
            None if new.line is None else version_ids[new.line],
            new.check,
            new.severity,
            new.spans,
            new.source_spans,
        ): new
        for new in findings
        if new.check not in disabled
    }
    stale, reworded = [], {}
    for row in current_findings(connection, delivery_id=delivery.id):
        old = as_finding(row)
        if same := fresh.pop((row.version_id, old.check, old.severity, old.spans, old.source_spans), None):
            reworded[old.id] = same.message
        elif old.dismissed_by is None and (replaces(old.check) or old.check in disabled):
            stale.append(row)
    change.delete(finding, id=[row.id for row in stale])
    change.update(finding, list(reworded), message=list(reworded.values()))
    _insert(change, delivery, [key[0] for key in fresh], list(fresh.values()))
    added = {delivery.segment_ids[new.line] for new in fresh.values() if new.line is not None}
    restate_marks(change, added | {row.segment_id for row in stale if row.segment_id})


def _insert(
    change: Change, delivery: Delivery, version_ids: list[int | None], new: Sequence[Finding]
) -> None:
    waived = {row.check_id: row.author for row in fetch(change.connection, waiver, delivery_id=delivery.id)}
    change.insert(
        finding,
        delivery_id=[delivery.id] * len(new),
        version_id=version_ids,
        check_id=[each.check for each in new],
        severity=[each.severity for each in new],
        message=[each.message for each in new],
        spans=[each.spans for each in new],
        source_spans=[each.source_spans for each in new],
        # She cannot have meant to let through an error in text that she has not seen.
        dismissed_by=[None if each.severity == "error" else waived.get(each.check) for each in new],
    )


def restate_marks(change: Change, segment_ids: Collection[int]) -> None:
    ids, version_ids = fetch_columns(change.connection, segment, ["id", "version_id"], id=segment_ids)
    marks: dict[int, Mark] = defaultdict(lambda: NO_MARKS)
    names = ["version_id", "severity"]
    found = fetch_columns(change.connection, finding, names, version_id=version_ids, dismissed_by=None)
    for version_id, severity in zip(*found, strict=True):
        marks[version_id] |= _MARKS[severity]
    set_marks(change, ids, Mark.ERROR | Mark.WARNING, [marks[version_id] for version_id in version_ids])
