"""Fetching rows by the values of their columns, which is all that most questions need."""

import json
from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import sqlalchemy
from sqlalchemy import ColumnElement, Table, func, select

Connection: TypeAlias = sqlalchemy.Connection
Row: TypeAlias = sqlalchemy.Row[*tuple[Any, ...]]


def among(column: ColumnElement[Any], values: Collection[Any]) -> ColumnElement[bool]:
    """`IN` for any number of values; SQLite limits the number of parameters."""
    if isinstance(values, range) and values.step == 1:
        return column.between(values.start, values.stop - 1)
    listed = func.json_each(json.dumps(list(values), default=int)).table_valued("value")
    return column.in_(select(listed.c.value))


def matching(table: Table, wanted: dict[str, Any]) -> list[ColumnElement[bool]]:
    """Each named column equals its value, or is among them where several are given."""
    return [
        among(table.c[name], value)
        if isinstance(value, Collection) and not isinstance(value, str | bytes)
        else table.c[name] == value
        for name, value in wanted.items()
    ]


def fetch(connection: Connection, table: Table, /, **wanted: Any) -> Sequence[Row]:
    """The matching rows, oldest first."""
    return connection.execute(select(table).where(*matching(table, wanted)).order_by(table.c.id)).all()


def fetch_one(connection: Connection, table: Table, /, **wanted: Any) -> Row | None:
    """The newest matching row."""
    query = select(table).where(*matching(table, wanted)).order_by(table.c.id.desc()).limit(1)
    return connection.execute(query).first()


def fetch_columns(
    connection: Connection, table: Table, names: Sequence[str], /, **wanted: Any
) -> list[list[Any]]:
    """One list for each name, oldest row first."""
    query = select(*(table.c[name] for name in names)).where(*matching(table, wanted)).order_by(table.c.id)
    rows = connection.execute(query).all()
    return [list(column) for column in zip(*rows, strict=True)] or [[] for _ in names]
