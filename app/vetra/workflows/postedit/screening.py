"""The analysis that screens a delivery whenever its text or its engines change."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import numpy as np

from vetra.marks import POST_EDIT_MARKS, Mark
from vetra.model import DeliveryTexts
from vetra.postedit.screening import Screening, Work, screen
from vetra.workflows.analysis import Analysis
from vetra.workflows.postedit.flags import restate_flags
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch_one
from vetra_db.tables.postedit import screening
from vetra_db.tables.texts import segment


def work_of(texts: DeliveryTexts) -> Work:
    """The vendor's work: what she has corrected herself is left blank, and so is not screened."""
    corrected, repaired = Mark.CORRECTED.value, Mark.REPAIRED.value
    return Work(
        texts.source.texts,
        ["" if marks & corrected else text for text, marks in zip(texts.targets, texts.marks, strict=True)],
        texts.source.docs,
        texts.translators,
        [place for place, marks in enumerate(texts.marks) if marks & repaired],
    )


def _prepare(connection: Connection, texts: DeliveryTexts) -> Callable[[], Screening] | None:
    return partial(screen, work_of(texts), texts.engines) if texts.engines else None


def _store(change: Change, texts: DeliveryTexts, found: Screening | None) -> None:
    delivery = texts.delivery
    earlier = fetch_one(change.connection, screening, delivery_id=delivery.id)
    if found:
        values = {
            "summary": asdict(found.summary),
            "telling_places": found.most_telling,
            "unedited_places": np.flatnonzero(found.unedited).tolist(),
        }
        if earlier:
            change.update_row(screening, earlier.id, **values)
        else:
            change.insert_row(screening, delivery_id=delivery.id, **values)
        change.update(
            segment,
            delivery.segment_ids,
            post_edit_probability=found.probabilities,
            post_edit_engine=found.engines,
        )
    elif earlier:
        blank = [None] * delivery.size
        change.delete(screening, id=earlier.id)
        change.update(segment, delivery.segment_ids, post_edit_probability=blank, post_edit_engine=blank)
    # Without engines, only the file's own marks can have been confirmed.
    if found or earlier or np.bitwise_or.reduce(texts.marks) & (POST_EDIT_MARKS | Mark.DECLARED_MT):
        restate_flags(change, delivery, delivery.segment_ids)


SCREENING = Analysis(_prepare, _store)
