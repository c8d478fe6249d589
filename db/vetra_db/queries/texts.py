"""Deliveries and their texts."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from vetra_db.rows import Connection, Row, among
from vetra_db.tables.texts import delivery, original, segment, source_line, source_set, version


def deliveries(connection: Connection) -> Sequence[Row]:
    query = select(
        delivery,
        source_set.c.size,
        source_set.c.lang.label("source_lang"),
        source_set.c.script.label("source_script"),
        original.c.name.label("file_name"),
    )
    joined = delivery.join(source_set).join(original)
    return connection.execute(query.select_from(joined).order_by(delivery.c.id)).all()


def current_versions(connection: Connection, segment_ids: Collection[int]) -> Sequence[Row]:
    query = select(version.c.id, version.c.text, version.c.tags, segment.c.translator, segment.c.marks)
    query = query.join_from(segment, version, version.c.id == segment.c.version_id)
    return connection.execute(query.where(among(segment.c.id, segment_ids)).order_by(segment.c.id)).all()


def segments_with_text(connection: Connection, segment_ids: Collection[int]) -> Sequence[Row]:
    query = select(
        segment,
        source_line.c.line,
        source_line.c.doc,
        source_line.c.text.label("source"),
        source_line.c.tags.label("source_tags"),
        version.c.text.label("target"),
        version.c.tags.label("target_tags"),
    ).select_from(
        segment.join(source_line, source_line.c.id == segment.c.source_line_id).join(
            version, version.c.id == segment.c.version_id
        )
    )
    return connection.execute(query.where(among(segment.c.id, segment_ids))).all()


def segments_having(connection: Connection, column: str, segment_ids: Collection[int]) -> Sequence[int]:
    query = select(segment.c.id).where(among(segment.c.id, segment_ids), segment.c[column].is_not(None))
    return connection.scalars(query).all()
