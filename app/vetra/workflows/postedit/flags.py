"""Turning what screening found, what she ruled and what the contract allows into segments' marks."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from vetra.marks import POST_EDIT_MARKS, Mark
from vetra.model import Delivery
from vetra.postedit.verdict import FLAG_FROM
from vetra.wording import counted
from vetra.workflows.marking import set_marks
from vetra.workflows.stored_settings import settings_of
from vetra_db.change import Change
from vetra_db.rows import fetch_columns, fetch_one
from vetra_db.tables.postedit import mt_ruling, screening
from vetra_db.tables.texts import segment


class Ruling(StrEnum):
    CONFIRM = "confirm"
    DISMISS = "dismiss"
    REOPEN = "reopen"

    def outcome(self, count: int) -> str:
        return (
            f"{self.capitalize()}ed {counted(count, 'flag')}."
            if count
            else f"There is no flag to {self} there."
        )


def restate_flags(change: Change, delivery: Delivery, segment_ids: Sequence[int]) -> None:
    connection = change.connection
    ids, version_ids, probabilities = fetch_columns(
        connection, segment, ["id", "version_id", "post_edit_probability"], id=segment_ids
    )
    ruled, rulings = fetch_columns(connection, mt_ruling, ["version_id", "ruling"], version_id=version_ids)
    confirmed, dismissed = (
        np.isin(version_ids, [each for each, own in zip(ruled, rulings, strict=True) if own == ruling])
        for ruling in (Ruling.CONFIRM, Ruling.DISMISS)
    )
    screened = fetch_one(connection, screening, delivery_id=delivery.id)
    unedited = np.isin(
        np.array(ids) - delivery.first_segment_id, screened.unedited_places if screened else []
    )
    flagged = (np.array(probabilities, float) >= FLAG_FROM) & ~dismissed
    if settings_of(connection).post_editing_allowed:
        flagged, confirmed = flagged & unedited, confirmed & unedited
    marks = (
        flagged * Mark.POST_EDITED.value
        | (flagged & unedited) * Mark.UNEDITED_MT.value
        | confirmed * Mark.MT_CONFIRMED.value
    )
    set_marks(change, ids, POST_EDIT_MARKS, marks.tolist())
