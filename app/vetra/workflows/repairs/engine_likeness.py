"""Keeping the flag on repairs that were pasted from an engine in step with the engines that are loaded."""

from collections.abc import Callable
from functools import partial

from vetra.marks import NO_MARKS, Mark
from vetra.model import DeliveryTexts
from vetra.repairs.concerns import FROM_ENGINE, pasted_from_engine
from vetra.repairs.values import Concern
from vetra.workflows.analysis import Analysis
from vetra.workflows.marking import set_marks
from vetra_db.change import Change
from vetra_db.queries.batches import current_repairs
from vetra_db.rows import Connection
from vetra_db.tables.batches import batch_row

_Repair = tuple[int, int, list[Concern]]  # the batch's row, the segment, and the concerns


def _prepare(connection: Connection, texts: DeliveryTexts) -> Callable[[], list[_Repair]] | None:
    rows = current_repairs(connection, texts.delivery.segment_ids)
    return partial(_changed_concerns, texts, [tuple(row) for row in rows]) if rows else None


def _changed_concerns(
    texts: DeliveryTexts, rows: list[tuple[int, int, str, list[list[str]] | None]]
) -> list[_Repair]:
    changed = []
    for row_id, segment_id, before, stored in rows:
        index = segment_id - texts.delivery.first_segment_id
        engines = {name: text for name, lines in texts.engines.items() if (text := lines[index])}
        had = [Concern(*each) for each in stored or ()]
        concerns = [each for each in had if each.check != FROM_ENGINE]
        concerns += pasted_from_engine(before, texts.targets[index], engines)
        if set(concerns) != set(had):
            changed.append((row_id, segment_id, concerns))
    return changed


def _store(change: Change, texts: DeliveryTexts, changed: list[_Repair] | None) -> None:
    if changed:
        row_ids, segment_ids, concerns = zip(*changed, strict=True)
        change.update(batch_row, row_ids, concerns=[found or None for found in concerns])
        marks = [Mark.DOUBTFUL_REPAIR if found else NO_MARKS for found in concerns]
        set_marks(change, segment_ids, Mark.DOUBTFUL_REPAIR, marks)


ENGINE_LIKENESS = Analysis(_prepare, _store)
