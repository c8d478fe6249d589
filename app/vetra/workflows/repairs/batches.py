"""Looking at batches: their totals, and each row with its answer and her ruling."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from vetra.errors import VetraError
from vetra.formats.inline import with_tags
from vetra.marks import Mark
from vetra.model import Decision
from vetra.repairs.open_repairs import DOUBTFUL, TO_CHECK, TO_RULE_ON, WITH_VENDOR, open_state
from vetra.repairs.values import Concern, Outcome
from vetra.review_terms import Verdict
from vetra.workflows.checks.findings import findings_by_version
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.marking import set_marks
from vetra.workflows.project import Project
from vetra.workflows.texts import all_deliveries, as_tags
from vetra_db.queries import batches as queries
from vetra_db.rows import Connection, Row, fetch, fetch_columns
from vetra_db.tables.batches import batch, batch_row
from vetra_db.tables.review import decision

_RULINGS = {Verdict.ACCEPT: "Accepted", Verdict.REPAIR: "Returned", Verdict.UNDECIDED: "Reopened"}


@dataclass(frozen=True)
class Batch:
    id: int
    code: str
    vendor: str
    lang: str
    round: int
    file_name: str
    sent_at: int | None  # None where the vendor sent changes before any were asked for
    due_on: date | None
    returned_at: int | None
    delivery_ids: tuple[int, ...]
    size: int
    outcomes: Counter[Outcome]
    waiting: int  # rows that are still with the vendor
    to_check: int  # repairs and disputes that wait for her

    @property
    def is_overdue(self) -> bool:
        return bool(self.waiting and self.due_on and self.due_on < date.today())


class BatchRow(NamedTuple):
    """Texts show their inline tags."""

    segment_id: int
    delivery_id: int
    delivery_name: str
    line: int
    round: int
    source: str
    sent: str
    reason: str  # empty for a change that nobody asked for
    outcome: Outcome | None
    answer: str
    comment: str
    remark: str
    concerns: tuple[Concern, ...]
    findings: tuple[str, ...]  # what the checks say of the repair
    ruling: Decision | None  # on the repair, or else on the text that came back unrepaired
    marks: Mark | None  # None where the segment has moved on, to another text or a later batch

    @property
    def state(self) -> str:
        """Where the row stands now."""
        if self.marks is None:
            return "superseded"
        return state.title if (state := open_state(self.marks)) else "settled"

    @property
    def ruling_text(self) -> str:
        return (
            ": ".join(filter(None, [_RULINGS[self.ruling.verdict], self.ruling.note])) if self.ruling else ""
        )

    @property
    def notes(self) -> list[str]:
        return list(filter(None, [self.remark, *(concern.message for concern in self.concerns)]))


def list_batches(project: Project) -> list[Batch]:
    """Newest first."""
    with project.reading() as connection:
        totals = defaultdict(list)
        for total in queries.row_totals(connection):
            totals[total.batch_id].append(total)
        return [_batch(row, totals[row.id]) for row in reversed(fetch(connection, batch, id=list(totals)))]


def batch_with_code(project: Project, code: str) -> Batch:
    if found := [each for each in list_batches(project) if each.code == code.upper()]:
        return found[0]
    raise VetraError(f'The project has no batch "{code}". `vetra batches` lists them.')


def _batch(row: Row, totals: list[Row]) -> Batch:
    outcomes = Counter(Outcome.UNKNOWN for _ in row.unknown_rows or ())
    for total in totals:
        if total.outcome:
            outcomes[Outcome(total.outcome)] += total.size
    return Batch(
        row.id,
        row.code,
        row.vendor,
        row.lang,
        row.round,
        row.file_name,
        row.sent_at,
        date.fromisoformat(row.due_on) if row.due_on else None,
        row.returned_at,
        delivery_ids=tuple(sorted({total.delivery_id for total in totals})),
        size=sum(total.size for total in totals),
        outcomes=outcomes,
        waiting=sum(total.size for total in totals if WITH_VENDOR.matches(total.marks)),
        to_check=sum(total.size for total in totals if waits_for_reviewer(total.marks)),
    )


def waits_for_reviewer(marks: int | None) -> bool:
    return open_state(int(marks or 0)) in (TO_RULE_ON, DOUBTFUL, TO_CHECK)


def latest_rows(connection: Connection, segment_ids: Collection[int]) -> dict[int, Row]:
    """The last time that each of these segments was in a batch."""
    return {row.segment_id: row for row in fetch(connection, batch_row, segment_id=segment_ids)}


def concerns_by_version(connection: Connection, segment_ids: Collection[int]) -> dict[int, list[Concern]]:
    names = ["repair_version_id", "concerns"]
    pairs = zip(*fetch_columns(connection, batch_row, names, segment_id=segment_ids), strict=True)
    return {version_id: [Concern(*each) for each in stored] for version_id, stored in pairs if stored}


def shown(text: str, stored_tags: Sequence[Sequence[Any]] | None) -> str:
    return with_tags(text, as_tags(stored_tags)) if stored_tags else text


def batch_rows(project: Project, batch_id: int) -> list[BatchRow]:
    with project.reading() as connection:
        (segment_ids,) = fetch_columns(connection, batch_row, ["segment_id"], batch_id=batch_id)
        return [row for of_batch, row in rows_of_segments(connection, segment_ids) if of_batch == batch_id]


def segment_rounds(project: Project, segment_id: int) -> list[BatchRow]:
    """Each time that a segment went out, oldest first."""
    with project.reading() as connection:
        return [row for _, row in rows_of_segments(connection, [segment_id])]


def rows_of_segments(connection: Connection, segment_ids: Collection[int]) -> list[tuple[int, BatchRow]]:
    """Every row that these segments have in any batch, oldest first, each with its batch's id."""
    rows = queries.rows_with_text(connection, segment_id=segment_ids)
    rounds = dict(zip(*fetch_columns(connection, batch, ["id", "round"]), strict=True))
    names = {delivery.id: delivery.name for delivery in all_deliveries(connection)}
    decisions = decisions_by_version(connection, [row.repair_version_id or row.version_id for row in rows])
    findings = findings_by_version(
        connection, [row.repair_version_id for row in rows if row.repair_version_id]
    )
    following: dict[int, Row] = {}
    found = []
    for row in reversed(rows):
        version_id, later = row.repair_version_id or row.version_id, following.get(row.segment_id)
        following[row.segment_id] = row
        first = 0 if row.repair_version_id else row.decisions_before
        last = later.decisions_before if later and later.version_id == version_id else None
        rulings = decisions.get(version_id, [])[first:last] if row.outcome else []
        described = BatchRow(
            row.segment_id,
            row.delivery_id,
            names[row.delivery_id],
            row.line,
            rounds[row.batch_id],
            shown(row.source, row.source_tags),
            shown(row.text, row.tags),
            row.reason,
            Outcome(row.outcome) if row.outcome else None,
            row.answer or "",
            row.comment or "",
            row.remark or "",
            tuple(Concern(*each) for each in row.concerns or ()),
            tuple(
                each.message for each in findings.get(row.repair_version_id, ()) if each.severity != "note"
            ),
            rulings[-1] if rulings else None,
            Mark(row.marks) if version_id == row.current_version_id and not later else None,
        )
        found.append((row.batch_id, described))
    return found[::-1]


def decision_counts(connection: Connection, rows: Sequence[Row]) -> list[int]:
    """How many decisions the text that each row sent has had so far."""
    version_ids = [row.version_id for row in rows]
    counts = Counter(*fetch_columns(connection, decision, ["version_id"], version_id=version_ids))
    return [counts[each] for each in version_ids]


def stop_waiting(project: Project, batch_id: int) -> None:
    """Give up on a batch's unanswered rows, which puts them into the next one."""
    with project.change("Stop waiting for a batch") as change:
        rows = queries.rows_with_text(change.connection, batch_id=batch_id, outcome=None)
        segment_ids = [row.segment_id for row in rows if not row.sent_again]
        change.update(
            batch_row,
            [row.id for row in rows],
            outcome=[Outcome.MISSING.value] * len(rows),
            decisions_before=decision_counts(change.connection, rows),
        )
        set_marks(change, segment_ids, Mark.SENT, [0] * len(segment_ids))
