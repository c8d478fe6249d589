"""Ratings together with their raters and segments."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, func, select

from vetra_db.rows import Connection, Row, among, matching
from vetra_db.tables.ratings import rater, rating, requested_version
from vetra_db.tables.texts import segment, version

_WITH_SEGMENT = rating.join(version).join(segment)


def with_raters(connection: Connection, **wanted: Collection[int]) -> Sequence[Row]:
    query = select(rating, rater.c.name, rater.c.unnamed, rater.c.excluded).join_from(rating, rater)
    return connection.execute(query.where(*matching(rating, wanted)).order_by(rating.c.id)).all()


def _is_current() -> ColumnElement[bool]:
    return segment.c.version_id == rating.c.version_id


def segments_rated_by(connection: Connection, rater_ids: Collection[int]) -> Sequence[int]:
    query = select(segment.c.id).select_from(_WITH_SEGMENT).distinct()
    return connection.scalars(query.where(among(rating.c.rater_id, rater_ids), _is_current())).all()


def votes(connection: Connection, segment_ids: Collection[int]) -> Sequence[Row]:
    """The ratings that count towards these segments' scores."""
    people = rating.c.people * rater.c.unnamed
    query = select(segment.c.id, rating.c.rater_id, rating.c.score, rating.c.z, people)
    query = query.select_from(segment.join(rating, _is_current()).join(rater))
    return connection.execute(query.where(among(segment.c.id, segment_ids), ~rater.c.excluded)).all()


def deliveries_rated(connection: Connection) -> Sequence[Row]:
    """Each rater's id with that of each delivery they rated."""
    query = select(rating.c.rater_id, segment.c.delivery_id).select_from(_WITH_SEGMENT).distinct()
    return connection.execute(query).all()


def score_files(connection: Connection) -> Sequence[Row]:
    """Each file's name, and how many of its scores are about a delivery."""
    query = select(rating.c.file_name, func.count(rating.c.version_id).label("scores")).where(
        rating.c.file_name != ""
    )
    return connection.execute(query.group_by(rating.c.file_name).order_by(func.min(rating.c.id))).all()


def placements(connection: Connection, file_name: str) -> Sequence[Row]:
    """Where the scores of a file have landed."""
    query = select(rating.c.id, rating.c.item, segment.c.delivery_id, version.c.segment_id)
    return connection.execute(query.select_from(_WITH_SEGMENT).where(rating.c.file_name == file_name)).all()


def requested(connection: Connection, request_id: int) -> Sequence[Row]:
    query = select(requested_version.c.position, version.c.id, version.c.segment_id, version.c.text)
    query = query.join_from(requested_version, version).where(requested_version.c.request_id == request_id)
    return connection.execute(query.order_by(requested_version.c.position)).all()
