"""Setting the rows of returned workbooks beside the rows that their batches went out with."""

from collections.abc import Iterator, Sequence

from vetra.errors import VetraError
from vetra.formats.gathering import InputFile
from vetra.formats.returned_workbook import (
    ReturnedWorkbook,
    looks_like_repair_workbook,
    read_returned_workbook,
)
from vetra.formats.tables import TABLE_SUFFIXES
from vetra.repairs.lost_letters import code_page_of, is_garbled, lost_letters
from vetra.repairs.outcomes import read_rows
from vetra.repairs.row_ids import RowId
from vetra.repairs.values import Answer, Outcome, ReturnedRow, SentRow
from vetra.workflows.repairs.batches import shown
from vetra.workflows.repairs.return_plan import ReturnLine, ReturnPlan, Target
from vetra.workflows.texts import all_deliveries, delivery_texts
from vetra_db.queries import batches as queries
from vetra_db.rows import Connection, Row, fetch, fetch_columns
from vetra_db.tables.batches import batch
from vetra_db.tables.texts import version


class ReturnedWorkbooks:
    def __init__(self, connection: Connection, plan: ReturnPlan) -> None:
        self._connection = connection
        self._plan = plan
        self._deliveries = {delivery.id: delivery for delivery in all_deliveries(connection)}
        self._sent: dict[RowId, SentRow] = {}
        self._targets: dict[RowId, Target] = {}
        self._codes: set[str] = set()
        self.rows: list[ReturnedRow] = []

    def take_in(self, file: InputFile, encoding: str | None) -> bool:
        """False for a file that is no repair workbook. One that cannot be used is refused."""
        # Excel saves "Unicode Text" as .txt.
        is_table = file.path.suffix.lower() in TABLE_SUFFIXES or looks_like_repair_workbook(file.data)
        if not is_table or not (workbook := read_returned_workbook(file.name, file.data, encoding)):
            return False
        batches = self._batches_of(file.name, workbook)
        for each in batches:
            if each.code not in self._codes:
                self._load(each.id, each.code)
        if workbook.code_page and not encoding:
            return self.take_in(file, self._code_page(file, workbook))
        self._refuse_lost_letters(workbook)
        self._codes.update(each.code for each in batches)
        self.rows += workbook.rows
        self._plan.unknown_rows.setdefault(batches[-1].id, set()).update(
            f"{row.id_text} {row.repair}" for row in workbook.rows if row.row_id not in self._sent
        )
        self._plan.remarks += workbook.remarks + [
            f"{file.name} belongs to round {each.round}, which has come back before."
            for each in batches
            if each.returned_at
        ]
        return True

    def lines(self) -> list[ReturnLine]:
        sent = {row_id: row for row_id, row in self._sent.items() if row_id.batch_code in self._codes}
        readings = read_rows(self.rows, sent)
        return [ReturnLine(each, self._targets[each.row_id] if each.row_id else None) for each in readings]

    def _batches_of(self, name: str, workbook: ReturnedWorkbook) -> Sequence[Row]:
        codes = {row.row_id.batch_code for row in workbook.rows if row.row_id}
        if not codes:
            raise VetraError(f"{name} has no row with an ID. Ask the vendor for the workbook with its IDs.")
        if batches := fetch(self._connection, batch, code=codes):
            return batches
        raise VetraError(
            f"{name} is batch {min(codes)}, which this project did not send. Open the project that it "
            "came from, or redo the export if you have undone it."
        )

    def _load(self, batch_id: int, code: str) -> None:
        rows = [row for row in queries.rows_with_text(self._connection, batch_id=batch_id) if row.reason]
        newer_ids = [row.current_version_id for row in rows if row.current_version_id != row.version_id]
        ids, texts, tags = fetch_columns(self._connection, version, ["id", "text", "tags"], id=newer_ids)
        newer = dict(zip(ids, map(shown, texts, tags), strict=True))
        for row in rows:
            row_id, delivery = RowId(code, row.number), self._deliveries[row.delivery_id]
            source, text = shown(row.source, row.source_tags), shown(row.text, row.tags)
            current = newer.get(row.current_version_id, text)
            answer = None if row.outcome in (None, Outcome.MISSING) else Answer(row.answer, row.comment)
            self._sent[row_id] = SentRow(source, text, current, answer, row.outcome == Outcome.MISSING)
            self._targets[row_id] = Target(delivery, row.segment_id, source, current, row.id)

    def _known_rows(self, workbook: ReturnedWorkbook) -> Iterator[tuple[ReturnedRow, SentRow, Target]]:
        for row in workbook.rows:
            if row.row_id and (sent := self._sent.get(row.row_id)):
                yield row, sent, self._targets[row.row_id]

    def _code_page(self, file: InputFile, workbook: ReturnedWorkbook) -> str:
        known = list(self._known_rows(workbook))
        deliveries = {target.delivery for _, _, target in known}
        return code_page_of(
            file.data,
            (text for _, sent, _ in known for text in (sent.text, sent.source)),
            (text for each in deliveries for text in delivery_texts(self._connection, each).targets),
        )

    def _refuse_lost_letters(self, workbook: ReturnedWorkbook) -> None:
        for row, sent, _ in self._known_rows(workbook):
            for cell, text in (row.source, sent.source), (row.current, sent.text):
                if is_garbled(cell, text, workbook.code_page):
                    raise lost_letters(row.place)
