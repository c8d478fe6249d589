"""Fetching segments by id."""

from collections.abc import Iterator, Sequence

from vetra.marks import Mark
from vetra.model import Delivery, Segment
from vetra.wording import counted
from vetra.workflows.measures import values_by_version
from vetra.workflows.texts import all_deliveries, as_tags, deliveries_of
from vetra_db.queries.texts import segments_with_text
from vetra_db.rows import Connection

_PAGE = 5_000


def load_segments(
    connection: Connection, segment_ids: Sequence[int], deliveries: Sequence[Delivery] | None = None
) -> list[Segment]:
    """In the order asked for, less any that are gone. A caller that has the deliveries saves a query."""
    by_id = {delivery.id: delivery for delivery in deliveries or all_deliveries(connection)}
    rows = [row._asdict() for row in segments_with_text(connection, segment_ids) if row.delivery_id in by_id]
    measures = values_by_version(connection, [row["version_id"] for row in rows])
    found = {}
    for row in rows:
        del row["source_line_id"]
        row["delivery"] = by_id[row.pop("delivery_id")]
        row["marks"] = Mark(row["marks"])
        row["source_tags"], row["target_tags"] = as_tags(row["source_tags"]), as_tags(row["target_tags"])
        found[row["id"]] = Segment(**row, measures=measures.get(row["version_id"], {}))
    return [found[segment_id] for segment_id in segment_ids if segment_id in found]


def segment_pages(connection: Connection, segment_ids: Sequence[int]) -> Iterator[list[Segment]]:
    """Any number of segments, a few thousand in memory at a time."""
    deliveries = all_deliveries(connection)
    for start in range(0, len(segment_ids), _PAGE):
        yield load_segments(connection, segment_ids[start : start + _PAGE], deliveries)


def describe_segments(connection: Connection, segment_ids: Sequence[int]) -> str:
    """For the history: `line 12 of refA`, `40 segments of refA`, `90 segments of 3 deliveries`."""
    deliveries = deliveries_of(connection, segment_ids)
    if len(deliveries) != 1:
        return f"{counted(len(segment_ids), 'segment')} of {len(deliveries)} deliveries"
    (delivery,) = deliveries
    if len(segment_ids) == 1:
        return f"line {delivery.segment_ids.index(segment_ids[0]) + 1} of {delivery.name}"
    return f"{counted(len(segment_ids), 'segment')} of {delivery.name}"
