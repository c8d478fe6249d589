"""Whole columns of a million segments as arrays, and scans of their text."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Integer, Select, Table, cast, func, select
from sqlalchemy.exc import OperationalError

from vetra_db.errors import primary_code
from vetra_db.queries.measures import COMPARABLE_VALUE, STILL_HOLDS
from vetra_db.rows import Connection, among
from vetra_db.tables.measures import measure_value
from vetra_db.tables.texts import segment, source_line, version

Ids = NDArray[np.int64]
_SCALE = 1_000_000  # SQLite prints whole numbers several times faster than fractions
_STEPS_BETWEEN_CHECKS = 200_000


def _arrays(connection: Connection, query: Select[*tuple[Any, ...]]) -> list[Ids]:
    """Whole-number columns by way of one string each, which is six times as fast as fetching rows."""
    joined = query.with_only_columns(
        *map(func.group_concat, query.selected_columns), maintain_column_froms=True
    )
    return [np.fromstring(text or "", np.int64, sep=",") for text in connection.execute(joined).one()]


def _within(column: ColumnElement[int], segment_ids: Collection[int] | None) -> list[ColumnElement[bool]]:
    return [] if segment_ids is None else [among(column, segment_ids)]


def marks(connection: Connection, segment_ids: Collection[int] | None) -> list[Ids]:
    """The ids and marks of those segments that have any."""
    query = select(segment.c.id, segment.c.marks).where(segment.c.marks != 0)
    return _arrays(connection, query.where(*_within(segment.c.id, segment_ids)))


def numbers(
    connection: Connection, column: str | int, segment_ids: Collection[int] | None
) -> tuple[Ids, NDArray[np.float64]]:
    """The ids and values of the segments that have one, in a column of their own or in a measure."""
    value = segment.c[column] if isinstance(column, str) else COMPARABLE_VALUE
    query = select(segment.c.id, cast(func.round(value * _SCALE), Integer)).where(value.is_not(None))
    if isinstance(column, int):
        query = query.where(
            measure_value.c.measure_id == column,
            measure_value.c.version_id == segment.c.version_id,
            STILL_HOLDS,
        )
    ids, scaled = _arrays(connection, query.where(*_within(segment.c.id, segment_ids)))
    return ids, scaled / _SCALE


def _contains(table: Table, folded_text: str) -> ColumnElement[bool]:
    return func.coalesce(table.c.search_text, table.c.text).contains(folded_text, autoescape=True)


def with_target_text(connection: Connection, folded_text: str, segment_ids: range | None) -> Ids:
    current = select(segment.c.version_id).where(segment.c.id == version.c.segment_id).scalar_subquery()
    query = select(version.c.segment_id).where(*_within(version.c.segment_id, segment_ids))
    return _arrays(connection, query.where(_contains(version, folded_text), version.c.id == current))[0]


def source_lines_with_text(connection: Connection, folded_text: str, source_set_id: int) -> Ids:
    query = select(source_line.c.line).where(source_line.c.source_set_id == source_set_id)
    return _arrays(connection, query.where(_contains(source_line, folded_text)))[0]


def source_lines_in_document(connection: Connection, doc: str, source_set_id: int) -> Ids:
    query = select(source_line.c.line).where(source_line.c.source_set_id == source_set_id)
    return _arrays(connection, query.where(source_line.c.doc == doc))[0]


def in_text_order(
    connection: Connection, column: Literal["source", "target", "doc"], segment_ids: Ids
) -> Ids:
    table, link = (
        (version, segment.c.version_id) if column == "target" else (source_line, segment.c.source_line_id)
    )
    text = table.c.doc if column == "doc" else func.coalesce(table.c.search_text, table.c.text)
    query = (
        select(segment.c.id).join(table, table.c.id == link).where(among(segment.c.id, segment_ids.tolist()))
    )
    return np.fromiter(connection.scalars(query.order_by(text.collate("NOCASE"), segment.c.id)), np.int64)


class Interrupted(Exception):
    """A scan was stopped because nobody wants its result any more."""


@contextmanager
def interruptible(connection: Connection, abandoned: Callable[[], bool]) -> Iterator[None]:
    driver: sqlite3.Connection = connection.connection.driver_connection  # type: ignore[assignment]
    driver.set_progress_handler(abandoned, _STEPS_BETWEEN_CHECKS)
    try:
        yield
    except OperationalError as error:
        if primary_code(error.orig) == sqlite3.SQLITE_INTERRUPT:
            raise Interrupted from error
        raise
    finally:
        driver.set_progress_handler(None, 0)
