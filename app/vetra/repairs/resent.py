"""The outcome of each line of a delivery that the vendor sent again whole."""

from collections.abc import Collection

from vetra.repairs.values import Answer, Outcome, Reading
from vetra.text import composed


def read_resent_line(
    text: str, current: str, earlier: Collection[str], *, asked: bool, corrected: bool
) -> Reading | None:
    """None for a line that nobody asked about and that brings nothing new.

    `earlier` are the segment's former texts, and `corrected` says that the reviewer wrote the current one.
    """
    if composed(text) == composed(current):
        return Reading(Outcome.UNCHANGED) if asked else None
    if composed(text) in map(composed, earlier):
        remark = "The file still has an earlier text. The newer one stays."
        return Reading(Outcome.STALE, Answer(text), remark, settles=asked)
    if not text.strip():
        return Reading(Outcome.MISSING, remark="The line came back empty. Its text stays.", settles=asked)
    if corrected:
        return Reading(Outcome.STALE, Answer(text), "You have corrected this text since.", settles=asked)
    return Reading(Outcome.REPAIRED, Answer(text), "" if asked else "Nobody asked for this change.")
