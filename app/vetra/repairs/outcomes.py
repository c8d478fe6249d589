"""Giving every row of a returned workbook, and every row that it lacks, one outcome."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from vetra.repairs.cells import doubt_about, is_change, is_copy, is_remark, resembles, stray_space
from vetra.repairs.misplaced import misplaced_repairs
from vetra.repairs.row_ids import RowId
from vetra.repairs.values import Answer, Outcome, Reading, ReturnedRow, SentRow


def read_rows(returned: Sequence[ReturnedRow], sent: Mapping[RowId, SentRow]) -> list[Reading]:
    """`sent` holds every row of the batches that the file's IDs name. Readings follow its order."""
    by_id: dict[RowId, list[Reading]] = defaultdict(list)
    strays = []
    for row in returned:
        if row.row_id and row.row_id in sent:
            outcome, answer, remark = _read_cells(row, sent[row.row_id])
            by_id[row.row_id].append(Reading(outcome, answer, remark, row.place, row.row_id))
        else:
            strays.append(_stray(row))
    _hold_misplaced(by_id, sent)
    readings = []
    for row_id, sent_row in sent.items():
        if row_id in by_id:
            readings += [_in_view_of_history(each, sent_row) for each in _one_answer(by_id[row_id])]
        elif sent_row.answer is None:
            remark, is_news = "The file has no row with this ID.", not sent_row.was_missing
            readings.append(Reading(Outcome.MISSING, remark=remark, row_id=row_id, settles=is_news))
    return readings + strays


def _stray(row: ReturnedRow) -> Reading:
    if row.row_id:
        remark = f"This project sent no row {row.row_id}."
    else:
        remark = f'"{row.id_text}" is not an ID that was sent.' if row.id_text else "The row has no ID."
    text = row.repair or row.current or row.source or " ".join(row.added_cells).strip()
    return Reading(Outcome.UNKNOWN, Answer(text, row.comment), remark, row.place, settles=False)


def _read_cells(row: ReturnedRow, sent: SentRow) -> tuple[Outcome, Answer, str]:
    comment = row.comment.strip()
    source_changed = bool(row.source) and not is_copy(row.source, sent.source)
    current_changed = bool(row.current.strip()) and not is_copy(row.current, sent.text)
    text, remark = row.repair if is_change(row.repair, sent.text) else "", ""
    if text and is_remark(text, sent.text):
        text, comment = "", " ".join([text.strip(), comment]).strip()
    if source_changed and (current_changed or not row.current) and not resembles(row.source, sent.source):
        remark = "The ID stands beside another source. A column may have been sorted or moved by itself."
        return Outcome.UNKNOWN, Answer(text, comment), remark
    if not text and current_changed:
        text, remark = row.current, 'Typed over "Current translation".'
    if text and (doubt := doubt_about(text, sent.text)):
        return Outcome.UNKNOWN, Answer(text, comment), doubt
    if text:
        return Outcome.REPAIRED, Answer(text, comment), remark or stray_space(text, sent.text)
    for cell in filter(None, [comment, *row.added_cells]):
        if is_change(cell, sent.text) and resembles(cell, sent.text):
            text, remark = cell, "Another column holds what looks like a repair."
    if source_changed and is_change(row.source, sent.text):
        text, remark = row.source, 'Typed over "Source".'
    return Outcome.DISPUTED if comment else Outcome.UNCHANGED, Answer(text, comment), remark


def _hold_misplaced(by_id: dict[RowId, list[Reading]], sent: Mapping[RowId, SentRow]) -> None:
    repairs = {
        row_id: reading.answer.text
        for row_id, readings in by_id.items()
        for reading in readings
        if reading.outcome is Outcome.REPAIRED
    }
    # Texts that only changed places mend an alignment. A slip of the column moves edited ones.
    replaced = {sent[row_id].text for row_id in repairs}
    edited = {row_id: text for row_id, text in repairs.items() if text not in replaced}
    if not misplaced_repairs(edited, sent, str):
        return
    for row_id, remark in misplaced_repairs(repairs, sent, str).items():
        by_id[row_id] = [
            each._replace(outcome=Outcome.UNKNOWN, remark=remark)
            if each.outcome is Outcome.REPAIRED
            else each
            for each in by_id[row_id]
        ]


def _one_answer(readings: list[Reading]) -> Iterator[Reading]:
    """Of rows with one ID, the fullest counts. Where their repairs differ, none does."""
    if len(readings) == 1:
        yield readings[0]
        return
    fullest, *others = sorted(readings, key=_fullness, reverse=True)
    if len({each.answer.text for each in readings if each.outcome is Outcome.REPAIRED}) > 1:
        remark = "This ID came back with different repairs."
        yield fullest._replace(outcome=Outcome.DUPLICATE, remark=remark)
    else:
        remark = f"This ID is also in {fullest.place}, which counts."
        yield fullest
    for other in others:
        answer = Answer() if other.answer == fullest.answer else other.answer
        yield other._replace(outcome=Outcome.DUPLICATE, answer=answer, remark=remark, settles=False)


def _fullness(reading: Reading) -> tuple[bool, bool, int]:
    outcome = reading.outcome
    return outcome is Outcome.REPAIRED, outcome is not Outcome.UNKNOWN, len(reading.answer.comment)


def _in_view_of_history(reading: Reading, sent: SentRow) -> Reading:
    # A blank row in a later file takes back nothing: a batch may be shared out among translators.
    if sent.answer is not None and reading.answer in (sent.answer, Answer()):
        reading = reading._replace(settles=False, remark=reading.remark or "This row was read before.")
    if sent.current == sent.text or reading.outcome in (Outcome.UNKNOWN, Outcome.DUPLICATE):
        return reading
    if reading.answer.text == sent.current and sent.answer is not None:
        remark = "This repair is already in the project."
        return reading._replace(outcome=Outcome.DUPLICATE, remark=remark, settles=False)
    return reading._replace(outcome=Outcome.STALE, remark="The text has changed since this row was sent.")
