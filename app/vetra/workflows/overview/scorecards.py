"""Vendors' scorecards."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vetra.assessment.ratings import segment_score
from vetra.marks import BANDS, Mark
from vetra.metrics.effort import Effort
from vetra.model import Delivery, Origin
from vetra.overview.facts import NO_VENDOR
from vetra.overview.scorecard import Scorecard
from vetra.overview.standing import DeliveryStatus
from vetra.progress import Progress, unwatched
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.metrics.effort import revisions, with_effort
from vetra.workflows.project import Project
from vetra.workflows.ratings.reading import votes_by_version
from vetra.workflows.repairs.batches import list_batches
from vetra.workflows.stored_settings import settings_of
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.texts import version

_SECONDS_A_DAY = 86_400


def delivery_scorecards(
    project: Project, index: SegmentIndex, statuses: Sequence[DeliveryStatus], progress: Progress = unwatched
) -> list[Scorecard]:
    days_out = _days_out(project)
    efforts = _repair_efforts(
        project, [each.facts.delivery for each in statuses if each.facts.round], progress
    )
    cards = []
    with project.reading() as connection:
        for status in statuses:
            delivery = status.facts.delivery
            bands = _first_bands(connection, index, delivery)
            defect_ids = (
                np.flatnonzero(bands & int(Mark.DEFECTIVE | Mark.SUSPECT)) + delivery.first_segment_id
            )
            first_pass = int(np.count_nonzero(bands)), tuple(defect_ids.tolist())
            record = *first_pass, days_out[delivery.id], efforts[delivery.id]
            cards.append(Scorecard(delivery.vendor or NO_VENDOR, [status], *record))
    return cards


def _days_out(project: Project) -> dict[int, dict[int, float]]:
    days: dict[int, dict[int, float]] = defaultdict(dict)
    for batch in list_batches(project):
        if batch.sent_at and batch.returned_at:
            for delivery_id in batch.delivery_ids:
                days[delivery_id][batch.id] = (batch.returned_at - batch.sent_at) / _SECONDS_A_DAY
    return days


def _repair_efforts(
    project: Project, deliveries: Sequence[Delivery], progress: Progress
) -> dict[int, list[Effort]]:
    with project.reading() as connection:
        edits = [edit for each in deliveries for edit in revisions(connection, each, each.segment_ids)]
    efforts = defaultdict(list)
    for edit, effort in with_effort(project, [edit for edit in edits if edit.kind == "repair"], progress):
        efforts[edit.delivery.id].append(effort)
    return efforts


def _first_bands(connection: Connection, index: SegmentIndex, delivery: Delivery) -> NDArray[np.int64]:
    """Each line's band as it was delivered, whatever has become of it since; 0 where that was not rated."""
    marks, first_id = index.marks(delivery), delivery.first_segment_id
    bands, changed = marks & int(BANDS), np.flatnonzero(marks & int(Mark.REPAIRED | Mark.CORRECTED))
    if not len(changed):
        return bands
    bands[changed] = 0
    wanted = {"segment_id": (changed + first_id).tolist(), "origin": Origin.DELIVERED.value}
    segment_of = dict(zip(*fetch_columns(connection, version, ["id", "segment_id"], **wanted), strict=True))
    settings = settings_of(connection)
    for version_id, cast in votes_by_version(connection, list(segment_of)).items():
        # A band goes by the raw scores, so the raters' scales need not be read.
        da = segment_score([vote._replace(z=0) for vote in cast], {}).da
        bands[segment_of[version_id] - first_id] = settings.band(da)
    return bands
