"""The history: a list of all that was done, and a stack of what can be undone and redone."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select, update

from vetra_db.change import Change
from vetra_db.rows import Connection, Row, fetch_columns
from vetra_db.steps import unpacked
from vetra_db.tables.history import entry, step

DONE = "done"
UNDONE = "undone"
DISCARDED = "discarded"  # undone, and then something else was done
REVERSAL = "reversal"  # the record of an undo or a redo


def commit(change: Change) -> None:
    undone = select(entry.c.id).where(entry.c.state == UNDONE)
    change.connection.execute(delete(step).where(step.c.history_id.in_(undone)))
    change.connection.execute(update(entry).where(entry.c.state == UNDONE).values(state=DISCARDED))
    change.record(DONE)


def next_to_undo(connection: Connection) -> Row | None:
    query = select(entry.c.id, entry.c.description, entry.c.state).where(entry.c.state == DONE)
    return connection.execute(query.order_by(entry.c.id.desc()).limit(1)).first()


def next_to_redo(connection: Connection) -> Row | None:
    query = select(entry.c.id, entry.c.description, entry.c.state).where(entry.c.state == UNDONE)
    return connection.execute(query.order_by(entry.c.id).limit(1)).first()


def reverse(connection: Connection, target: Row, author: str) -> None:
    """Undo an entry that is done, or redo one that is undone."""
    verb, state = ("Undo", UNDONE) if target.state == DONE else ("Redo", DONE)
    change = Change(connection, f"{verb}: {target.description}", author)
    (payloads,) = fetch_columns(connection, step, ["payload"], history_id=target.id)
    connection.execute(delete(step).where(step.c.history_id == target.id))
    for payload in payloads:
        change.apply(unpacked(payload))
    connection.execute(update(entry).where(entry.c.id == target.id).values(state=state))
    change.record(REVERSAL, reverses=target.id)


def latest_entry_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(entry.c.id))) or 0


def entries_after(connection: Connection, entry_id: int) -> Sequence[Row]:
    return connection.execute(select(entry).where(entry.c.id > entry_id).order_by(entry.c.id)).all()
