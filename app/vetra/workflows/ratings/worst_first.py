"""The segments most likely to be bad, for a reader with little time. They are no sample."""

import numpy as np
from numpy.typing import NDArray

from vetra.marks import BANDS, DECIDED, Mark
from vetra.model import Delivery, Segment
from vetra.workflows.measures import measures_by_id
from vetra.workflows.project import Project
from vetra.workflows.ratings.spot_checks import latest_spot_checks
from vetra.workflows.segments import load_segments
from vetra_db.queries import browsing as queries
from vetra_db.rows import Connection

QUEUE_LENGTH = 50
# Gravest first.
SIGNS = {
    Mark.ERROR: "Error",
    Mark.RATERS_DISAGREE: "Raters disagree",
    Mark.DOUBTFUL_REPAIR: "Doubtful repair",
    Mark.WARNING: "Warning",
    Mark.UNEDITED_MT: "Unedited MT",
    Mark.POST_EDITED: "Post-edit flag",
}
_PREDICTIONS = ("predicted_da", "meaning_match")


def worst_first(project: Project, delivery: Delivery, length: int = QUEUE_LENGTH) -> list[Segment]:
    """Undecided segments without a clear score. Those waiting in a sample stay out, to keep it blind."""
    with project.reading() as connection:
        marks = np.zeros(delivery.size, np.int64)
        ids, values = queries.marks(connection, delivery.segment_ids)
        marks[ids - delivery.first_segment_id] = values
        predicted = _predictions(connection, delivery)
        lacks_signs = [marks & int(sign) == 0 for sign in SIGNS]
        is_open = (marks & int(DECIDED) == 0) & (
            (marks & int(BANDS) == 0) | (marks & int(Mark.RATERS_DISAGREE) != 0)
        )
        wanted = is_open & (~np.all(lacks_signs, axis=0) | np.isfinite(predicted))
        for check in latest_spot_checks(connection, [delivery]).values():
            wanted[[task.segment_id - delivery.first_segment_id for task in check.unrated]] = False
        order = np.lexsort([predicted, *reversed(lacks_signs)])
        return load_segments(connection, (order[wanted[order]][:length] + delivery.first_segment_id).tolist())


def _predictions(connection: Connection, delivery: Delivery) -> NDArray[np.float64]:
    """The best estimate of quality that the delivery has, and infinity where there is none."""
    predicted = np.full(delivery.size, np.inf)
    measure_ids = {measure.key: each for each, measure in measures_by_id(connection).items()}
    for key in filter(measure_ids.__contains__, _PREDICTIONS):
        ids, values = queries.numbers(connection, measure_ids[key], delivery.segment_ids)
        if len(ids):
            predicted[ids - delivery.first_segment_id] = values
            break
    return predicted
