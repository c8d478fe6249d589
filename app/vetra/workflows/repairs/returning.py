"""Reading what vendors send back, without changing anything yet."""

from collections.abc import Sequence
from pathlib import Path

from vetra.errors import VetraError
from vetra.formats.gathering import InputFile, expand
from vetra.formats.returned_workbook import (
    ReturnedWorkbook,
    looks_like_repair_workbook,
    read_returned_workbook,
)
from vetra.formats.tables import TABLE_SUFFIXES
from vetra.progress import Progress, unwatched
from vetra.repairs.cells import is_copy, is_garbled, lost_letters
from vetra.repairs.open_repairs import WITH_VENDOR
from vetra.repairs.outcomes import read_rows
from vetra.repairs.row_ids import RowId
from vetra.repairs.values import Answer, Outcome, ReturnedRow, SentRow
from vetra.workflows.project import Project
from vetra.workflows.repairs.batches import shown
from vetra.workflows.repairs.previews import revision_of
from vetra.workflows.repairs.resending import read_resent_file
from vetra.workflows.repairs.return_plan import ReturnLine, ReturnPlan, Target
from vetra.workflows.repairs.screening import with_concerns
from vetra.workflows.texts import all_deliveries, list_deliveries
from vetra_db.queries import batches as queries
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.batches import batch
from vetra_db.tables.texts import segment, version


def read_returns(
    project: Project,
    paths: Sequence[Path],
    *,
    delivery_name: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> ReturnPlan:
    """Workbooks are read as one, since a batch may come back in several. Other files are whole deliveries."""
    named = list_deliveries(project, delivery_name)[0] if delivery_name else None
    with project.reading() as connection:
        plan, workbooks = ReturnPlan(revision_of(connection)), _Workbooks(connection)
        for done, file in enumerate(expand(paths)):
            progress("Reading", min(done, len(paths)), len(paths))
            if not isinstance(file, InputFile):
                plan.refusals.append(file.reason)
                continue
            try:
                if workbook := _as_workbook(file, encoding):
                    plan.remarks += workbooks.add(file.name, workbook)
                else:
                    read_resent_file(connection, plan, file, named, encoding)
            except VetraError as error:
                plan.refusals.append(str(error))
        if not (plan.resent or workbooks.rows):
            raise VetraError("\n".join(plan.refusals) or f"There is no file in {paths[0]}.")
        progress("Comparing", len(paths), len(paths))
        plan.lines = with_concerns(connection, _one_answer_a_segment(workbooks.lines() + plan.lines))
    return plan


def has_come_back(project: Project, paths: Sequence[Path]) -> bool:
    """A quick guess at dropped files: whether the first is a repair workbook, or a delivery that is out."""
    file = next(expand(paths), None)
    if not isinstance(file, InputFile):
        return False
    with project.reading() as connection:
        namesakes = [each for each in all_deliveries(connection) if each.file_name == file.name]
        out = [fetch_columns(connection, segment, ["marks"], id=each.segment_ids)[0] for each in namesakes]
    return looks_like_repair_workbook(file.data) or any(
        WITH_VENDOR.matches(marks) for each in out for marks in each
    )


def _as_workbook(file: InputFile, encoding: str | None) -> ReturnedWorkbook | None:
    # Excel saves "Unicode Text" as .txt.
    is_table = file.path.suffix.lower() in TABLE_SUFFIXES or looks_like_repair_workbook(file.data)
    return read_returned_workbook(file.name, file.data, encoding) if is_table else None


class _Workbooks:
    """The returned rows, and the rows that their batches went out with."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._deliveries = {delivery.id: delivery for delivery in all_deliveries(connection)}
        self._sent: dict[RowId, SentRow] = {}
        self._targets: dict[RowId, Target] = {}
        self._codes: set[str] = set()
        self.rows: list[ReturnedRow] = []

    def add(self, name: str, workbook: ReturnedWorkbook) -> list[str]:
        """Take in one file, or refuse it. Returns remarks on it."""
        codes = {row.row_id.batch_code for row in workbook.rows if row.row_id}
        batches = fetch(self._connection, batch, code=codes)
        if not codes:
            raise VetraError(f"{name} has no row with an ID. Ask the vendor for the workbook with its IDs.")
        if not batches:
            raise VetraError(
                f"{name} is batch {min(codes)}, which this project did not send. Open the project that it "
                "came from, or redo the export if you have undone it."
            )
        for each in batches:
            if each.code not in self._codes:
                self._load(each.id, each.code)
        self._refuse_lost_letters(workbook)
        self._codes |= codes
        self.rows += workbook.rows
        read_before = [each for each in batches if each.returned_at]
        return workbook.remarks + [
            f"{name} belongs to round {each.round}, which has come back before." for each in read_before
        ]

    def lines(self) -> list[ReturnLine]:
        sent = {row_id: row for row_id, row in self._sent.items() if row_id.batch_code in self._codes}
        readings = read_rows(self.rows, sent)
        return [ReturnLine(each, self._targets[each.row_id] if each.row_id else None) for each in readings]

    def _load(self, batch_id: int, code: str) -> None:
        rows = [row for row in queries.rows_with_text(self._connection, batch_id=batch_id) if row.reason]
        newer_ids = [row.current_version_id for row in rows if row.current_version_id != row.version_id]
        ids, texts, tags = fetch_columns(self._connection, version, ["id", "text", "tags"], id=newer_ids)
        newer = dict(zip(ids, map(shown, texts, tags), strict=True))
        for row in rows:
            row_id, source, text = (
                RowId(code, row.number),
                shown(row.source, row.source_tags),
                shown(row.text, row.tags),
            )
            current = newer.get(row.current_version_id, text)
            answer = None if row.outcome in (None, Outcome.MISSING) else Answer(row.answer, row.comment)
            self._sent[row_id] = SentRow(source, text, current, answer, row.outcome == Outcome.MISSING)
            self._targets[row_id] = Target(
                self._deliveries[row.delivery_id], row.segment_id, source, current, row.id
            )

    def _refuse_lost_letters(self, workbook: ReturnedWorkbook) -> None:
        """The cells that were sent show whether the vendor's save, or our reading of it, kept the letters."""
        for row in workbook.rows:
            if row.row_id and (sent := self._sent.get(row.row_id)):
                for cell, text in (row.source, sent.source), (row.current, sent.text):
                    if is_garbled(cell, text) or (workbook.code_page and cell and not is_copy(cell, text)):
                        raise lost_letters(row.place)


def _one_answer_a_segment(lines: list[ReturnLine]) -> list[ReturnLine]:
    """Where several files answer for one segment, a repair counts first, and then the later round."""
    ranked = sorted(lines, key=lambda line: (line.is_repair, (line.target and line.target.row_id) or 0))
    counting = {line.target.segment_id: line for line in ranked if line.target and line.reading.settles}
    return [line.unless_outdone(counting) for line in lines]
