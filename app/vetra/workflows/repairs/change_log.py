"""The workbook that goes with a release: what changed since delivery, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vetra.formats.inline import with_tags
from vetra.formats.workbook import LONGEST_CELL, Cell, Marked, SheetColumn, Table, write_workbook
from vetra.metrics.effort import changes
from vetra.model import Delivery, Origin, Version
from vetra.repairs.values import Outcome
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.repairs.batches import BatchRow, rows_of_segments
from vetra.workflows.texts import source_of, versions
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.batches import batch_row


class OpenRepairs(NamedTuple):
    delivery: Delivery
    state: str
    lines: list[int]


_PLACE = [SheetColumn("Delivery", 20), SheetColumn("Line", 8, "0"), SheetColumn("Source", 38)]
_CHANGES = [
    *_PLACE,
    SheetColumn("As delivered", 38),
    SheetColumn("As released", 38),
    SheetColumn("Changed by", 20),
    SheetColumn("Why", 32),
    SheetColumn("Vendor comment", 24),
]
_DISPUTES = [
    *_PLACE,
    SheetColumn("Translation", 38),
    SheetColumn("Round", 9, "0"),
    SheetColumn("Vendor comment", 32),
    SheetColumn("Ruling", 32),
]
_OPEN = [*_PLACE[:2], SheetColumn("State at release", 30)]


def write_change_log(
    connection: Connection, changed: dict[Delivery, list[int]], still_open: Sequence[OpenRepairs]
) -> bytes:
    """`changed` has the ids of each delivery's changed segments."""
    rows = (row for delivery, ids in changed.items() if ids for row in _changes(connection, delivery, ids))
    tables = [Table("Changes", _CHANGES, map(_shortened, rows), "What changed since delivery")]
    (segment_ids,) = fetch_columns(connection, batch_row, ["segment_id"], outcome=Outcome.DISPUTED.value)
    released = {delivery.id for delivery in changed}
    if disputes := [
        _shortened(
            [row.delivery_name, row.line, row.source, row.sent, row.round, row.comment, row.ruling_text]
        )
        for _, row in rows_of_segments(connection, segment_ids)
        if row.outcome is Outcome.DISPUTED and row.delivery_id in released
    ]:
        tables.append(Table("Disputes", _DISPUTES, disputes, "Disputes and rulings"))
    if still_open:
        lines: Iterator[list[Cell]] = (
            [each.delivery.name, line, each.state] for each in still_open for line in each.lines
        )
        tables.append(Table("Open repairs", _OPEN, lines, "Repairs that were open at release"))
    return write_workbook(tables)


def _changes(connection: Connection, delivery: Delivery, segment_ids: list[int]) -> Iterator[list[Cell]]:
    source = source_of(connection, delivery.source_set_id)
    history: dict[int, list[Version]] = defaultdict(list)
    for version in (every := versions(connection, segment_id=segment_ids)):
        history[version.segment_id].append(version)
    decisions = decisions_by_version(connection, [version.id for version in every])
    rounds: dict[int, list[BatchRow]] = defaultdict(list)
    for _, row in rows_of_segments(connection, segment_ids):
        rounds[row.segment_id].append(row)
    for segment_id in segment_ids:
        index, (first, *later) = segment_id - delivery.first_segment_id, history[segment_id]
        before, after = with_tags(first.text, first.tags), with_tags(later[-1].text, later[-1].tags)
        edits = changes(before, after)
        reasons = [row.reason or "Nobody asked for this change." for row in rounds[segment_id]]
        notes = [made.note for version in history[segment_id] for made in decisions.get(version.id, ())]
        yield [
            delivery.name,
            index + 1,
            source.texts[index],
            Marked(before, edits.removed),
            Marked(after, edits.added),
            "\n".join(map(_author, later)),
            _distinct_lines(reasons + [note for note in notes if not any(note in each for each in reasons)])
            or "Corrected by the reviewer.",
            _distinct_lines([row.comment for row in rounds[segment_id]]),
        ]


def _author(version: Version) -> str:
    role = f"round {version.round}" if version.origin is Origin.REPAIRED else "reviewer"
    return f"{version.author} ({role})"


def _distinct_lines(texts: Sequence[str]) -> str:
    return "\n".join(dict.fromkeys(line for text in texts for line in text.split("\n") if line))


def _shortened(cells: Sequence[Cell]) -> list[Cell]:
    """A segment too long for Excel must not hold up the release of the files themselves."""
    longest = LONGEST_CELL // 2
    texts = [cell.text if isinstance(cell, Marked) else cell for cell in cells]
    return [
        f"{text[: longest - 20]}… (shortened)" if isinstance(text, str) and len(text) > longest else cell
        for cell, text in zip(cells, texts, strict=True)
    ]
