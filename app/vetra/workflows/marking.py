"""Keeping the summary on each segment in step with its ratings, findings and decisions."""

from collections.abc import Sequence

from vetra.marks import Mark
from vetra_db.change import Change
from vetra_db.rows import fetch_columns
from vetra_db.tables.texts import segment


def set_marks(change: Change, segment_ids: Sequence[int], owned: Mark, marks: Sequence[int]) -> None:
    """Give each segment its `marks` in place of whichever of `owned` it had. Its other marks stay."""
    ids, before = fetch_columns(change.connection, segment, ["id", "marks"], id=segment_ids)
    wanted, kept = dict(zip(segment_ids, map(int, marks), strict=True)), ~int(owned)
    changed = {
        segment_id: after
        for segment_id, old in zip(ids, before, strict=True)
        if (after := old & kept | wanted[segment_id]) != old
    }
    change.update(segment, list(changed), marks=list(changed.values()))
