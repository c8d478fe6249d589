"""Vendors' scorecards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from vetra.assessment.ratings import Vote, segment_score
from vetra.marks import BANDS, Mark
from vetra.metrics.effort import total_effort
from vetra.model import Delivery, Origin
from vetra.overview.scorecard import NO_VENDOR, Scorecard
from vetra.overview.standing import DeliveryStatus
from vetra.progress import Progress, unwatched
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.metrics.effort import revisions, with_effort
from vetra.workflows.project import Project
from vetra.workflows.repairs.batches import list_batches
from vetra.workflows.stored_settings import settings_of
from vetra_db.queries.ratings import with_raters
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.texts import version

_SECONDS_A_DAY = 86_400


def scorecards(
    project: Project, index: SegmentIndex, statuses: Sequence[DeliveryStatus], progress: Progress = unwatched
) -> list[Scorecard]:
    """One for each vendor of these deliveries, by name."""
    by_vendor = defaultdict(list)
    for status in statuses:
        by_vendor[status.facts.delivery.vendor].append(status)
    returned = [batch for batch in list_batches(project) if batch.sent_at and batch.returned_at]
    cards = []
    for vendor, own in sorted(by_vendor.items(), key=lambda entry: (not entry[0], entry[0].casefold())):
        deliveries = {status.facts.delivery.id: status.facts.delivery for status in own}
        with project.reading() as connection:
            first = dict(
                band for each in deliveries.values() for band in _first_bands(connection, index, each)
            )
            edits = [
                edit
                for status in own
                if status.facts.round
                for edit in revisions(connection, status.facts.delivery)
                if edit.kind == "repair"
            ]
        effort = total_effort(each.effort for each in with_effort(project, edits, progress))
        days_out = [
            (batch.returned_at - batch.sent_at) / _SECONDS_A_DAY  # type: ignore[operator]
            for batch in returned
            if not deliveries.keys().isdisjoint(batch.delivery_ids)
        ]
        defect_ids = tuple(sorted(segment_id for segment_id, band in first.items() if band != Mark.OK.value))
        cards.append(
            Scorecard(
                vendor or NO_VENDOR,
                own,
                len(first),
                defect_ids,
                days_out,
                len(edits),
                effort.hter if edits else None,
            )
        )
    return cards


def _first_bands(
    connection: Connection, index: SegmentIndex, delivery: Delivery
) -> Iterator[tuple[int, int]]:
    """Each rated segment's id and band as it was delivered, whatever has become of it since."""
    marks, ids = index.marks(delivery), np.asarray(delivery.segment_ids)
    changed, bands = (marks & int(Mark.REPAIRED | Mark.CORRECTED)) != 0, marks & int(BANDS)
    as_delivered = ~changed & (bands != 0)
    yield from zip(ids[as_delivered].tolist(), bands[as_delivered].tolist(), strict=True)
    if not changed.any():
        return
    wanted = {"segment_id": ids[changed].tolist(), "origin": Origin.DELIVERED.value}
    segment_of = dict(zip(*fetch_columns(connection, version, ["id", "segment_id"], **wanted), strict=True))
    votes = defaultdict(list)
    for row in with_raters(connection, version_id=list(segment_of)):
        if not row.excluded:
            votes[segment_of[row.version_id]].append(
                Vote(row.rater_id, row.score, 0, row.people * row.unnamed)
            )
    settings = settings_of(connection)
    for segment_id, cast in votes.items():
        yield segment_id, int(settings.band(segment_score(cast, {}).da))
