"""Bringing a project from an earlier version up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from vetra_db.errors import StorageError
from vetra_db.rows import Connection

if TYPE_CHECKING:
    from vetra_db.database import Database

SCRIPTS = Path(__file__).parent


def configuration(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    return config


def upgrade(database: "Database", revision: str) -> None:
    """Back the project up, then migrate it in one transaction."""
    known = {script.revision for script in ScriptDirectory.from_config(configuration()).walk_revisions()}
    if revision not in known:
        raise StorageError(f"{database.path} was saved by a newer Vetra. Install that version to open it.")
    _back_up(database, database.path.with_name(f"{database.path.stem}.format-{revision}.backup.vetra"))
    with database.connection() as connection:
        # SQLite alters a table by copying it, which foreign keys would forbid.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        command.upgrade(configuration(connection), "head")
        connection.commit()
    database.close()


def _back_up(database: "Database", backup: Path) -> None:
    draft = backup.with_name(f".{backup.name}.part")
    draft.unlink(missing_ok=True)
    with database.connection() as connection, closing(sqlite3.connect(draft)) as copy:
        source: sqlite3.Connection = connection.connection.driver_connection  # type: ignore[assignment]
        source.backup(copy)
    draft.replace(backup)
