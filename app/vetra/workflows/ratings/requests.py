"""Versions that are put before raters, and what a rater is shown of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from vetra.assessment.tickets import new_request_code
from vetra.model import Delivery
from vetra.workflows.segments import load_segments
from vetra_db.change import Change
from vetra_db.queries.ratings import requested
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.ratings import rating_request, requested_version


@dataclass(frozen=True)
class RequestedItem:
    position: int  # from 1
    delivery: Delivery
    segment_id: int
    version_id: int
    source: str
    text: str  # as it was when the request was made
    is_current: bool


def add_request(change: Change, version_ids: Sequence[int]) -> int:
    request_id = change.insert_row(rating_request, code=new_request_code())
    extend_request(change, request_id, version_ids)
    return request_id


def extend_request(change: Change, request_id: int, version_ids: Sequence[int]) -> None:
    (taken,) = fetch_columns(change.connection, requested_version, ["position"], request_id=request_id)
    first = max(taken, default=0) + 1
    change.insert(
        requested_version,
        request_id=[request_id] * len(version_ids),
        version_id=version_ids,
        position=range(first, first + len(version_ids)),
    )


def requested_items(connection: Connection, request_id: int) -> list[RequestedItem]:
    rows = requested(connection, request_id)
    segments = load_segments(connection, [row.segment_id for row in rows])
    return [
        RequestedItem(
            row.position,
            segment.delivery,
            segment.id,
            row.id,
            segment.source,
            row.text,
            row.id == segment.version_id,
        )
        for row, segment in zip(rows, segments, strict=True)
    ]
