"""Reading a delivery that the vendor sent again whole, in place of the workbook."""

from collections.abc import Sequence
from hashlib import sha256

from vetra.errors import VetraError
from vetra.formats.gathering import InputFile
from vetra.formats.inline import with_tags
from vetra.formats.values import Unit
from vetra.marks import Mark
from vetra.model import Delivery, DeliveryTexts
from vetra.repairs.lost_letters import is_garbled, lost_letters
from vetra.repairs.misplaced import misplaced_repairs
from vetra.repairs.resent import line_up, read_resent_line
from vetra.repairs.values import Answer, Outcome, Reading, SentRow
from vetra.workflows.repairs.batches import latest_rows
from vetra.workflows.repairs.recognising import deliveries_in
from vetra.workflows.repairs.return_plan import ReturnLine, ReturnPlan, Target
from vetra.workflows.repairs.screening import earlier_texts
from vetra.workflows.texts import delivery_texts
from vetra_db.queries import batches as queries
from vetra_db.rows import Connection, Row, fetch_columns
from vetra_db.tables.texts import segment

_UNANSWERED = (None, Outcome.MISSING)


def read_resent_file(
    connection: Connection, plan: ReturnPlan, file: InputFile, named: Delivery | None, encoding: str | None
) -> None:
    """Add the file's news to the plan, or refuse it."""
    digest, lines, resent = sha256(file.data).hexdigest(), [], {}
    for _, delivery, units in deliveries_in(connection, file, named, encoding):
        if delivery in plan.resent:
            raise VetraError(f'{file.name} is a second file for "{delivery.name}". Read one at a time.')
        read = _read_lines(connection, file.name, delivery, units)
        batches = queries.batches_by_delivery(connection).get(delivery.id, [])
        if any(digest in (each.resent_digests or ()) for each in batches):
            plan.remarks.append(f"{file.name} has been read before.")
            read = [line.revised(settles=False) for line in read]
        lines += read
        resent[delivery] = digest
        plan.remarks.append(f'{file.name} is taken as the whole of "{delivery.name}", sent again.')
    plan.lines += lines
    plan.resent |= resent


def _read_lines(
    connection: Connection, name: str, delivery: Delivery, units: Sequence[Unit]
) -> list[ReturnLine]:
    texts = delivery_texts(connection, delivery)
    (keys,) = fetch_columns(connection, segment, ["key"], id=delivery.segment_ids)
    placed, strays = line_up(name, units, keys, texts.source.texts)
    rows = latest_rows(connection, delivery.segment_ids)
    earlier = earlier_texts(connection, delivery.segment_ids)
    present, lines = _present_rows(texts), {}
    for index, (segment_id, unit) in enumerate(zip(delivery.segment_ids, placed, strict=True)):
        place, row, marks = f"{name}, line {index + 1}", rows.get(segment_id), texts.marks[index]
        asked = row if row and _is_still_asked(row, texts.version_ids[index], marks) else None
        text = with_tags(unit.target, unit.target_tags) if unit else None
        source, current = present[index].source, present[index].current
        if text and is_garbled(text, current):
            raise lost_letters(place)
        reading = read_resent_line(
            text,
            current,
            earlier.get(segment_id, ()),
            asked=asked is not None,
            corrected=bool(marks & Mark.CORRECTED.value),
        )
        if reading:
            # Only a repair replaces an answer that a workbook brought.
            answered = asked and asked.outcome not in _UNANSWERED and reading.outcome is not Outcome.REPAIRED
            reading = reading._replace(place=place, settles=reading.settles and not answered)
            lines[index] = ReturnLine(
                reading, Target(delivery, segment_id, source, current, asked.id if asked else None)
            )
    remark = "The delivery has no segment with this ID and source."
    unknown = [Reading(Outcome.UNKNOWN, Answer(unit.target), remark, name, settles=False) for unit in strays]
    return [*_with_slips_held(lines, present), *map(ReturnLine, unknown)]


def _with_slips_held(lines: dict[int, ReturnLine], present: dict[int, SentRow]) -> list[ReturnLine]:
    """Where only lines that she sent back have moved, the vendor is mending their alignment."""
    repairs = {index: line.reading.answer.text for index, line in lines.items() if line.is_repair}
    slipped = misplaced_repairs(repairs, present, lambda index: f"line {index + 1}")
    if all((target := lines[index].target) and target.row_id for index in slipped):
        return list(lines.values())
    return [
        line.revised(outcome=Outcome.UNKNOWN, remark=slipped[index], settles=False)
        if index in slipped
        else line
        for index, line in lines.items()
    ]


def _is_still_asked(row: Row, version_id: int, marks: int) -> bool:
    """Unanswered, or answered without a repair and not accepted since."""
    unmended = row.version_id == version_id and not marks & Mark.ACCEPTED.value
    return unmended or row.outcome in _UNANSWERED


def _present_rows(texts: DeliveryTexts) -> dict[int, SentRow]:
    sources = map(with_tags, texts.source.texts, texts.source.tags)
    targets = map(with_tags, texts.targets, texts.target_tags)
    return {
        index: SentRow(source, text, text)
        for index, (source, text) in enumerate(zip(sources, targets, strict=True))
    }
