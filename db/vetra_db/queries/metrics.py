"""The texts that metrics compare, and the segments that they are wanted for."""

from collections.abc import Collection, Sequence
from typing import Literal

from sqlalchemy import exists, func, select

from vetra_db.queries.measures import STILL_HOLDS
from vetra_db.rows import Connection, Row, among
from vetra_db.tables.measures import measure, measure_signature, measure_value
from vetra_db.tables.texts import segment, version


def with_earlier_text(
    connection: Connection, segment_ids: Collection[int], which: Literal["previous", "delivered"]
) -> Sequence[Row]:
    """Each segment's id and the text before its current version, or its first text."""
    other = version.alias("other")
    chosen = (
        select(func.max(other.c.id)).where(other.c.id < segment.c.version_id)
        if which == "previous"
        else select(func.min(other.c.id))
    )
    chosen_id = chosen.where(other.c.segment_id == segment.c.id).correlate(segment).scalar_subquery()
    query = select(segment.c.id, version.c.text).join_from(segment, version, version.c.id == chosen_id)
    return connection.execute(query.where(among(segment.c.id, segment_ids))).all()


def current_texts(connection: Connection, segment_ids: Collection[int]) -> Sequence[Row]:
    """Each segment's id, and its current version's id and text."""
    query = select(segment.c.id, version.c.id, version.c.text)
    query = query.join_from(segment, version, version.c.id == segment.c.version_id)
    return connection.execute(query.where(among(segment.c.id, segment_ids))).all()


def marked_segments(connection: Connection, segment_ids: range, any_of: int) -> Sequence[Row]:
    query = select(segment).where(among(segment.c.id, segment_ids), segment.c.marks.bitwise_and(any_of) != 0)
    return connection.execute(query.order_by(segment.c.id)).all()


def rated_segments(connection: Connection, segment_ids: range) -> Sequence[Row]:
    query = select(segment).where(among(segment.c.id, segment_ids), segment.c.da.is_not(None))
    return connection.execute(query.order_by(segment.c.id)).all()


def segments_without_value(
    connection: Connection, key: str, title: str, signature: str, segment_ids: Collection[int]
) -> Sequence[int]:
    """Those whose current version has no value that still holds, under this title and signature."""
    measure_id = select(measure.c.id).where(measure.c.key == key, measure.c.title == title).scalar_subquery()
    has_value = exists().where(
        measure_value.c.measure_id == measure_id,
        measure_value.c.version_id == segment.c.version_id,
        STILL_HOLDS,
        measure_signature.c.measure_id == measure_id,
        measure_signature.c.delivery_id == segment.c.delivery_id,
        measure_signature.c.signature == signature,
    )
    return connection.scalars(select(segment.c.id).where(among(segment.c.id, segment_ids), ~has_value)).all()
