"""Batches' rows with their texts, and their totals."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import func, select

from vetra_db.rows import Connection, Row, among, matching
from vetra_db.tables.batches import batch, batch_row
from vetra_db.tables.texts import segment, source_line, version

_ROWS = (
    batch_row.join(segment)
    .join(source_line, source_line.c.id == segment.c.source_line_id)
    .join(version, version.c.id == batch_row.c.version_id)
)
_later = batch_row.alias()
_SENT_AGAIN = select(_later).where(_later.c.segment_id == segment.c.id, _later.c.id > batch_row.c.id).exists()


def rows_with_text(connection: Connection, **wanted: Any) -> Sequence[Row]:
    """The matching rows, oldest first, each with the text that was sent and its segment's present state."""
    query = select(
        batch_row,
        segment.c.delivery_id,
        segment.c.version_id.label("current_version_id"),
        segment.c.marks,
        _SENT_AGAIN.label("sent_again"),
        source_line.c.line,
        source_line.c.text.label("source"),
        source_line.c.tags.label("source_tags"),
        version.c.text,
        version.c.tags,
    ).select_from(_ROWS)
    return connection.execute(query.where(*matching(batch_row, wanted)).order_by(batch_row.c.id)).all()


def row_states(connection: Connection, row_ids: Collection[int]) -> Sequence[Row]:
    """These rows without their texts, each with its tags and its segment's present state."""
    query = select(
        *batch_row.c["id", "batch_id", "segment_id", "version_id"],
        segment.c.version_id.label("current_version_id"),
        segment.c.marks,
        _SENT_AGAIN.label("sent_again"),
        source_line.c.tags.label("source_tags"),
        version.c.tags,
    )
    return connection.execute(query.select_from(_ROWS).where(among(batch_row.c.id, row_ids))).all()


def current_repairs(connection: Connection, segment_ids: Collection[int]) -> Sequence[Row]:
    """The rows whose repair is still their segment's text, each with the text that was sent."""
    query = select(batch_row.c.id, batch_row.c.segment_id, version.c.text, batch_row.c.concerns)
    is_current = batch_row.c.repair_version_id == segment.c.version_id
    return connection.execute(
        query.select_from(_ROWS).where(among(segment.c.id, segment_ids), is_current)
    ).all()


def segments_to_send(connection: Connection, segment_ids: Collection[int]) -> Sequence[Row]:
    query = select(*segment.c["id", "version_id", "marks", "da"], *version.c["text", "tags"])
    query = query.join_from(segment, version, version.c.id == segment.c.version_id)
    return connection.execute(query.where(among(segment.c.id, segment_ids)).order_by(segment.c.id)).all()


def row_totals(connection: Connection) -> Sequence[Row]:
    """How many rows there are of each batch, delivery, outcome and set of marks.

    The marks are 0 where the segment has since gone on to a text that the row knows nothing of.
    """
    concerns_current = segment.c.version_id == func.coalesce(
        batch_row.c.repair_version_id, batch_row.c.version_id
    )
    marks = func.iif(concerns_current & ~_SENT_AGAIN, segment.c.marks, 0).label("marks")
    keys = [batch_row.c.batch_id, segment.c.delivery_id, batch_row.c.outcome, marks]
    query = select(*keys, func.count().label("size")).join_from(batch_row, segment).group_by(*keys)
    return connection.execute(query).all()


def batches_by_delivery(connection: Connection) -> dict[int, list[Row]]:
    """Oldest first."""
    pairs = select(batch_row.c.batch_id, segment.c.delivery_id).join_from(batch_row, segment).distinct()
    linked = pairs.subquery()
    query = select(batch, linked.c.delivery_id).join(linked, linked.c.batch_id == batch.c.id)
    found: dict[int, list[Row]] = {}
    for row in connection.execute(query.order_by(batch.c.id)):
        found.setdefault(row.delivery_id, []).append(row)
    return found


def deliveries_with_texts(connection: Connection, texts: Sequence[str]) -> Sequence[int]:
    """The deliveries that have, or once had, any of these translations; those with most first."""
    query = select(segment.c.delivery_id).join_from(version, segment, version.c.segment_id == segment.c.id)
    query = query.where(*matching(version, {"text": texts})).group_by(segment.c.delivery_id)
    return connection.scalars(query.order_by(func.count().desc())).all()
