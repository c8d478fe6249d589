"""Totals over whole deliveries."""

from collections.abc import Sequence

from sqlalchemy import func, select

from vetra_db.rows import Connection, Row, among
from vetra_db.tables.texts import segment


def mark_totals(connection: Connection, segment_ids: range) -> Sequence[Row]:
    """Each delivery's combinations of marks, with their counts; unmarked segments are left out."""
    query = select(segment.c.delivery_id, segment.c.marks, func.count())
    query = query.where(among(segment.c.id, segment_ids), segment.c.marks != 0)
    return connection.execute(query.group_by(segment.c.marks, segment.c.delivery_id)).all()


def newest_version_id(connection: Connection, segment_ids: range) -> int:
    query = select(func.max(segment.c.version_id)).where(among(segment.c.id, segment_ids))
    return int(connection.execute(query).scalar_one())
