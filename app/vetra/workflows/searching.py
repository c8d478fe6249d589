"""Finding segments by their text or their document."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from vetra.model import Delivery
from vetra.text import folded
from vetra_db.queries import browsing as queries
from vetra_db.rows import Connection


def with_text(
    connection: Connection, text: str, deliveries: Sequence[Delivery], size: int
) -> NDArray[np.bool_]:
    """For each segment id below `size`, whether its source or its target has the text."""
    wanted = folded(text)
    found = _on_lines(partial(queries.source_lines_with_text, connection, wanted), deliveries, size)
    ids = queries.with_target_text(
        connection, wanted, deliveries[0].segment_ids if len(deliveries) == 1 else None
    )
    found[ids[ids < size]] = True
    return found


def in_document(
    connection: Connection, doc: str, deliveries: Sequence[Delivery], size: int
) -> NDArray[np.bool_]:
    return _on_lines(partial(queries.source_lines_in_document, connection, doc), deliveries, size)


def _on_lines(
    lines_of_source: Callable[[int], NDArray[np.int64]], deliveries: Sequence[Delivery], size: int
) -> NDArray[np.bool_]:
    lines = {each: lines_of_source(each) for each in {delivery.source_set_id for delivery in deliveries}}
    found = np.zeros(size, bool)
    for delivery in deliveries:
        found[lines[delivery.source_set_id] + delivery.first_segment_id - 1] = True
    return found
