"""The outcome of each line of a delivery that the vendor sent again whole."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence

from vetra.errors import VetraError
from vetra.formats.values import Unit
from vetra.repairs.values import Answer, Outcome, Reading
from vetra.text import composed
from vetra.wording import counted


def line_up(
    name: str, units: Sequence[Unit], keys: Sequence[str | None], sources: Sequence[str]
) -> tuple[list[Unit | None], list[Unit]]:
    """The file's unit for each segment, if it has one, and the units that belong to none."""
    if any(unit.source is None for unit in units):
        if len(units) != len(sources):
            raise VetraError(
                f"{name} has {counted(len(units), 'line')}, but the delivery has {len(sources):,}. "
                "Ask the vendor for the file with one line for each source line, or for the repair workbook."
            )
        return list(units), []
    keyed = any(keys) and any(unit.key for unit in units)
    waiting: dict[tuple[str | None, str], deque[Unit]] = defaultdict(deque)
    for unit in units:
        waiting[unit.key if keyed else None, composed(unit.source or "").strip()].append(unit)
    placed = []
    for key, source in zip(keys, sources, strict=True):
        found = waiting[key if keyed else None, composed(source).strip()]
        placed.append(found.popleft() if found else None)
    return placed, [unit for left in waiting.values() for unit in left]


def read_resent_line(
    text: str | None, current: str, earlier: Collection[str], *, asked: bool, corrected: bool
) -> Reading | None:
    """None for a line that nobody asked about and that brings nothing new.

    `earlier` are the segment's former texts, and `corrected` says that the reviewer wrote the current one.
    """
    if text is None:
        return Reading(Outcome.MISSING, remark="The file no longer has this segment.") if asked else None
    if composed(text) == composed(current):
        return Reading(Outcome.UNCHANGED) if asked else None
    if composed(text) in map(composed, earlier):
        remark = "The file still has an earlier text. The newer one stays."
        return Reading(Outcome.STALE, Answer(text), remark, settles=asked)
    if not text.strip():
        return Reading(Outcome.MISSING, remark="The line came back empty. Its text stays.", settles=asked)
    if corrected:
        return Reading(Outcome.STALE, Answer(text), "You have corrected this text since.", settles=asked)
    return Reading(Outcome.REPAIRED, Answer(text))
