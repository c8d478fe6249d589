"""Reading a delivery that the vendor sent again whole, in place of the workbook."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats.gathering import InputFile
from vetra.formats.inline import with_tags
from vetra.formats.reading import read_file
from vetra.formats.values import ParsedFile, ReadOptions, Translation, Unit
from vetra.marks import Mark
from vetra.model import Delivery, DeliveryTexts
from vetra.repairs.misplaced import misplaced_repairs
from vetra.repairs.resent import line_up, read_resent_line
from vetra.repairs.values import Answer, Outcome, Reading, SentRow
from vetra.workflows.repairs.batches import latest_rows
from vetra.workflows.repairs.return_plan import ReturnLine, ReturnPlan, Target
from vetra.workflows.repairs.screening import earlier_texts
from vetra.workflows.texts import all_deliveries, delivery_texts, original_of
from vetra_db.queries import batches as queries
from vetra_db.rows import Connection, Row, fetch_columns
from vetra_db.tables.texts import segment

_LINES_TO_LOOK_UP = 40
_MOST_CANDIDATES = 3
# Another vendor's translation of the same source has a few lines in common; a revision has most.
_LEAST_SHARE_KNOWN = 0.3


class _Match(NamedTuple):
    share: float
    delivery: Delivery
    units: list[Unit]


def read_resent_file(
    connection: Connection, plan: ReturnPlan, file: InputFile, named: Delivery | None, encoding: str | None
) -> None:
    """Add the file's news to the plan, or refuse it."""
    digest, lines, resent = sha256(file.data).hexdigest(), [], {}
    for _, delivery, units in _matches(connection, file, named, encoding):
        if delivery in plan.resent:
            raise VetraError(f'{file.name} is a second file for "{delivery.name}". Read one at a time.')
        read = list(_read_lines(connection, file.name, delivery, units))
        batches = queries.batches_by_delivery(connection).get(delivery.id, [])
        if any(digest in (each.resent_digests or ()) for each in batches):
            plan.remarks.append(f"{file.name} has been read before.")
            read = [line.revised(settles=False) for line in read]
        lines += read
        resent[delivery] = digest
        plan.remarks.append(f'{file.name} is taken as the whole of "{delivery.name}", sent again.')
    plan.lines += lines
    plan.resent |= resent


def _matches(
    connection: Connection, file: InputFile, named: Delivery | None, encoding: str | None
) -> list[_Match]:
    """For each translation in the file, the delivery that it is a revision of."""

    @cache
    def parsed(options: ReadOptions) -> ParsedFile:
        return read_file(file.name, file.data, replace(options, encoding=encoding))

    deliveries = {each.id: each for each in all_deliveries(connection)}
    same_name = [each for each in deliveries.values() if each.file_name.casefold() == file.name.casefold()]
    candidates = [named] if named else same_name
    if not candidates:
        translations = parsed(ReadOptions()).translations
        candidates = [deliveries[key] for each in translations for key in _deliveries_like(connection, each)]
    best: dict[str, _Match] = {}
    for delivery in candidates:
        original = original_of(connection, delivery)
        options = original.options if delivery in same_name else ReadOptions()
        if translation := _own_translation(parsed(options), original.label):
            match = _Match(_share_known(connection, delivery, translation), delivery, translation.units)
            if (named or match.share >= _LEAST_SHARE_KNOWN) and match.share > best.get(
                translation.label, (-1,)
            )[0]:
                best[translation.label] = match
    if not best:
        raise VetraError(
            f"{file.name} is neither a repair workbook with its IDs nor much like any delivery. "
            "If it is a delivery sent again, say which one (--delivery)."
        )
    return list(best.values())


def _deliveries_like(connection: Connection, translation: Translation) -> Sequence[int]:
    sample = translation.units[:: len(translation.units) // _LINES_TO_LOOK_UP + 1]
    texts = [unit.target for unit in sample if unit.target]
    return queries.deliveries_with_texts(connection, texts)[:_MOST_CANDIDATES]


def _own_translation(parsed: ParsedFile, label: str) -> Translation | None:
    human = [each for each in parsed.translations if not each.by_engine]
    return next((each for each in human if each.label == label or len(human) == 1), None)


def _share_known(connection: Connection, delivery: Delivery, translation: Translation) -> float:
    """Of the lines that were never sent for repair, how many the file still has."""
    sent, returned = (
        latest_rows(connection, delivery.segment_ids),
        {unit.target for unit in translation.units},
    )
    targets = zip(delivery.segment_ids, delivery_texts(connection, delivery).targets, strict=True)
    kept = [target in returned for segment_id, target in targets if segment_id not in sent]
    return sum(kept) / len(kept) if kept else _LEAST_SHARE_KNOWN


def _read_lines(
    connection: Connection, name: str, delivery: Delivery, units: Sequence[Unit]
) -> Iterator[ReturnLine]:
    texts = delivery_texts(connection, delivery)
    (keys,) = fetch_columns(connection, segment, ["key"], id=delivery.segment_ids)
    placed, strays = line_up(name, units, keys, texts.source.texts)
    rows, earlier = (
        latest_rows(connection, delivery.segment_ids),
        earlier_texts(connection, delivery.segment_ids),
    )
    present = _present_rows(texts)
    lines = {}
    for index, (segment_id, unit) in enumerate(zip(delivery.segment_ids, placed, strict=True)):
        row = rows.get(segment_id)
        asked = row if row and _is_still_asked(row, texts.version_ids[index], texts.marks[index]) else None
        reading = read_resent_line(
            with_tags(unit.target, unit.target_tags) if unit else None,
            present[index].current,
            earlier.get(segment_id, ()),
            asked=asked is not None,
            corrected=bool(texts.marks[index] & Mark.CORRECTED.value),
        )
        if reading:
            # An unchanged line takes back no comment that a workbook brought.
            news = (
                reading.outcome is Outcome.REPAIRED or not asked or asked.outcome in (None, Outcome.MISSING)
            )
            reading = reading._replace(place=f"{name}, line {index + 1}", settles=reading.settles and news)
            target = Target(
                delivery,
                segment_id,
                present[index].source,
                present[index].current,
                asked.id if asked else None,
            )
            lines[index] = ReturnLine(reading, target)
    repairs = {index: line.reading.answer.text for index, line in lines.items() if line.is_repair}
    slipped = misplaced_repairs(repairs, present, lambda index: f"line {index + 1}")
    for index, line in lines.items():
        if index in slipped and line.target and line.target.row_id is None:
            line = line.revised(outcome=Outcome.UNKNOWN, remark=slipped[index], settles=False)
        yield line
    for unit in strays:
        remark = "The delivery has no segment with this ID and source."
        yield ReturnLine(Reading(Outcome.UNKNOWN, Answer(unit.target), remark, name, settles=False))


def _is_still_asked(row: Row, version_id: int, marks: int) -> bool:
    """Unanswered, or answered without a repair and not accepted since."""
    unmended = row.version_id == version_id and not marks & Mark.ACCEPTED.value
    return unmended or row.outcome in (None, Outcome.MISSING)


def _present_rows(texts: DeliveryTexts) -> dict[int, SentRow]:
    sources = map(with_tags, texts.source.texts, texts.source.tags)
    targets = map(with_tags, texts.targets, texts.target_tags)
    return {
        index: SentRow(source, text, text)
        for index, (source, text) in enumerate(zip(sources, targets, strict=True))
    }
