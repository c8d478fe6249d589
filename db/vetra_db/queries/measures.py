"""Reading the values of measures that still hold, and writing computed ones outside the history."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Table, delete, exists, func, or_, select
from sqlalchemy.dialects.sqlite import insert

from vetra_db.rows import Connection, Row, among, matching
from vetra_db.tables.measures import measure, measure_signature, measure_value
from vetra_db.tables.texts import delivery, engine_line, segment, version

_rival, _rival_segment = version.alias("rival"), segment.alias("rival_segment")

STILL_HOLDS = or_(
    measure_value.c.engine_line_id.is_(None) & measure_value.c.rival_version_id.is_(None),
    exists().where(engine_line.c.id == measure_value.c.engine_line_id).correlate(measure_value),
    exists()
    .where(
        _rival.c.id == measure_value.c.rival_version_id,
        _rival_segment.c.id == _rival.c.segment_id,
        _rival_segment.c.version_id == _rival.c.id,
    )
    .correlate(measure_value),
)
"""Whether the text that a value was measured against is still there, and still the current one."""

COMPARABLE_VALUE = func.coalesce(measure_value.c.percentile, measure_value.c.value)
"""What to sort by when segments of several deliveries are in view."""


def values_of_versions(connection: Connection, version_ids: Collection[int]) -> Sequence[Row]:
    query = select(
        measure_value.c.version_id, measure.c.key, measure_value.c.value, measure_value.c.percentile
    )
    return connection.execute(
        query.where(
            measure_value.c.measure_id == measure.c.id,
            among(measure_value.c.version_id, version_ids),
            STILL_HOLDS,
        )
    ).all()


def signatures(connection: Connection) -> Sequence[Row]:
    """Each measure's signatures, with the deliveries that they belong to."""
    query = select(measure_signature.c.measure_id, measure_signature.c.signature, delivery.c.name)
    return connection.execute(
        query.where(delivery.c.id == measure_signature.c.delivery_id).order_by(delivery.c.id)
    ).all()


def put_measure(connection: Connection, **values: Any) -> int:
    statement = insert(measure).values(values).on_conflict_do_update(index_elements=["key"], set_=values)
    return int(connection.execute(statement.returning(measure.c.id)).scalar_one())


def put(connection: Connection, table: Table, /, **columns: Sequence[Any]) -> None:
    """Insert rows, given as one sequence a column, in place of any that have the same unique values."""
    if rows := list(zip(*columns.values(), strict=True)):
        places = ", ".join("?" * len(columns))
        connection.exec_driver_sql(
            f"INSERT OR REPLACE INTO {table.name} ({', '.join(columns)}) VALUES ({places})", rows
        )


def drop(connection: Connection, table: Table, /, **wanted: Any) -> None:
    connection.execute(delete(table).where(*matching(table, wanted)))


def drop_values(connection: Connection, measure_id: int, segment_ids: Collection[int]) -> None:
    versions = select(version.c.id).where(among(version.c.segment_id, segment_ids))
    connection.execute(
        delete(measure_value).where(
            measure_value.c.measure_id == measure_id, measure_value.c.version_id.in_(versions)
        )
    )
