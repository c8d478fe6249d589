"""The three ways in which rows change. Applying a step gives the step that reverses it."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from vetra_db.rows import Connection

_AMONG_IDS = "id IN (SELECT value FROM json_each(?))"


class Step(NamedTuple):
    action: Literal["insert", "update", "delete"]
    table: str
    columns: Sequence[str]  # `id` first
    rows: Sequence[Sequence[Any]]  # for a delete: runs of ids, as (first, last)

    def id_runs(self) -> list[tuple[int, int]]:
        if self.action == "delete":
            return [(first, last) for first, last in self.rows]
        return runs_of(row[0] for row in self.rows)


def runs_of(ids: Iterable[int]) -> list[tuple[int, int]]:
    runs: list[list[int]] = []
    for row_id in sorted(ids):
        if runs and row_id <= runs[-1][1] + 1:
            runs[-1][1] = row_id
        else:
            runs.append([row_id, row_id])
    return [(first, last) for first, last in runs]


def apply(connection: Connection, step: Step) -> Step:
    """Carry out a step, and return its reverse, which has no rows if nothing changed."""
    cursor = connection.connection.cursor()
    table, names = f'"{step.table}"', [f'"{name}"' for name in step.columns]
    if step.action == "insert":
        places = ", ".join("?" * len(names))
        cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({places})", step.rows)
        return Step("delete", step.table, ["id"], step.id_runs())
    if step.action == "delete":
        removed: list[Sequence[Any]] = []
        columns: Sequence[str] = step.columns
        for run in step.rows:
            cursor.execute(f"DELETE FROM {table} WHERE id BETWEEN ? AND ? RETURNING *", run)
            columns = [description[0] for description in cursor.description]
            removed += cursor.fetchall()
        return Step("insert", step.table, columns, removed)
    wanted = {row[0]: tuple(row) for row in step.rows}
    cursor.execute(f"SELECT {', '.join(names)} FROM {table} WHERE {_AMONG_IDS}", [json.dumps(list(wanted))])
    before = [row for row in cursor.fetchall() if row != wanted[row[0]]]
    assignments = ", ".join(f"{name} = ?" for name in names[1:])
    changed = [(*wanted[row[0]][1:], row[0]) for row in before]
    cursor.executemany(f"UPDATE {table} SET {assignments} WHERE id = ?", changed)
    return Step("update", step.table, step.columns, before)


def packed(step: Step) -> bytes:
    text = json.dumps(step, ensure_ascii=False, default=lambda data: {"base64": b64encode(data).decode()})
    return zlib.compress(text.encode(), 1)


def unpacked(payload: bytes) -> Step:
    return Step(*json.loads(zlib.decompress(payload), object_hook=lambda blob: b64decode(blob["base64"])))
