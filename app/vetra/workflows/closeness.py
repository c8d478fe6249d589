"""Each segment's closest engine."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from vetra.closeness import closest_engines
from vetra.model import DeliveryTexts
from vetra.workflows.analysis import Analysis
from vetra_db.change import Change
from vetra_db.queries.texts import segments_having
from vetra_db.rows import Connection
from vetra_db.tables.texts import segment

_Closest = tuple[NDArray[np.float64], list[str | None]]


def _prepare(connection: Connection, texts: DeliveryTexts) -> Callable[[], _Closest] | None:
    return partial(closest_engines, texts.targets, texts.engines) if texts.engines else None


def _store(change: Change, texts: DeliveryTexts, closest: _Closest | None) -> None:
    if closest:
        change.update(segment, texts.delivery.segment_ids, closeness=closest[0], closest_engine=closest[1])
    else:
        stale = segments_having(change.connection, "closeness", texts.delivery.segment_ids)
        change.update(segment, stale, closeness=[None] * len(stale), closest_engine=[None] * len(stale))


CLOSENESS = Analysis(_prepare, _store)
