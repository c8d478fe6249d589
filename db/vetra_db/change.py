"""One transaction of the history. Whatever is written through it can be undone."""

import json
import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import JSON, Column, Table, insert, text

from vetra_db import steps
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables import history, metadata, texts

Values = Sequence[Any] | NDArray[Any]


class Change:
    def __init__(self, connection: Connection, description: str, author: str) -> None:
        self.connection = connection
        self.description = description  # may be reworded once the work has shown what it came to
        self.author = author
        self.made_at = int(time.time())
        self._reversal: list[bytes] = []
        self._tables: set[str] = set()
        self._segment_runs: set[tuple[int, int]] = set()

    @property
    def is_empty(self) -> bool:
        return not self._reversal

    def next_id(self, table: Table) -> int:
        query = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
        return int(self.connection.scalar(query, {"name": table.name}) or 0) + 1

    def insert(self, table: Table, /, **columns: Values) -> range:
        """Add rows, given as one sequence a column, and return their ids."""
        first = self.next_id(table)
        ids = range(first, first + len(next(iter(columns.values()))))
        self.apply(steps.Step("insert", table.name, ["id", *columns], _stored_rows(table, ids, columns)))
        return ids

    def insert_row(self, table: Table, /, **values: Any) -> int:
        return self.insert(table, **{name: [value] for name, value in values.items()})[0]

    def update(self, table: Table, ids: Values, /, **columns: Values) -> None:
        """Set columns of rows. Rows that already hold these values do not count as changed."""
        self.apply(steps.Step("update", table.name, ["id", *columns], _stored_rows(table, ids, columns)))

    def update_row(self, table: Table, row_id: int, /, **values: Any) -> None:
        self.update(table, [row_id], **{name: [value] for name, value in values.items()})

    def delete(self, table: Table, /, **wanted: Any) -> None:
        """Remove the matching rows, and all that belongs to them."""
        (ids,) = fetch_columns(self.connection, table, ["id"], **wanted)
        if not ids:
            return
        for child in metadata.tables.values():
            for key in child.foreign_keys:
                if key.references(table):
                    self.delete(child, **{key.parent.name: ids})
        self.apply(steps.Step("delete", table.name, ["id"], steps.runs_of(ids)))

    def apply(self, step: steps.Step) -> None:
        reverse = steps.apply(self.connection, step)
        if reverse.rows:
            self._reversal.append(steps.packed(reverse))
            self._tables.add(step.table)
            if step.table == texts.segment.name:
                self._segment_runs.update(reverse.id_runs())

    def record(self, state: str, *, reverses: int | None = None) -> None:
        """Write the history's entry. The steps that would reverse it go to it, or to the entry named."""
        entry = insert(history.entry).values(
            description=self.description,
            author=self.author,
            made_at=self.made_at,
            state=state,
            tables=sorted(self._tables),
            segment_runs=sorted(self._segment_runs),
        )
        entry_id = self.connection.execute(entry).lastrowid
        rows = [{"history_id": reverses or entry_id, "payload": step} for step in reversed(self._reversal)]
        self.connection.execute(insert(history.step), rows)


def _stored_rows(table: Table, ids: Values, columns: Mapping[str, Values]) -> list[tuple[Any, ...]]:
    stored = [_stored(table.c[name], values) for name, values in {"id": ids, **columns}.items()]
    return list(zip(*stored, strict=True))


def _stored(column: Column[Any], values: Values) -> Sequence[Any]:
    # The driver would store a numpy number as a blob.
    plain: Sequence[Any] = values.tolist() if isinstance(values, np.ndarray) else values
    if plain and isinstance(plain[0], np.generic):
        plain = [value.item() if isinstance(value, np.generic) else value for value in plain]
    if isinstance(column.type, JSON):
        return [None if value is None and column.nullable else json.dumps(value) for value in plain]
    if isinstance(values, np.ndarray) and values.dtype.kind == "f":
        return [None if value != value else value for value in plain]
    return plain
