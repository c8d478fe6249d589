"""Opening and creating the project file, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from sqlalchemy import QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from vetra_db.errors import StorageError, explained, primary_code
from vetra_db.rows import Connection
from vetra_db.tables import metadata

APPLICATION_ID = int.from_bytes(b"Vtra")
REVISION = "0001"  # the newest migration, named here so that opening a project need not load Alembic
BUSY_SECONDS = 5.0
_MAPPED_BYTES = 2**31
CACHE_KIB = 131_072  # an import reads back what it has just written, which is not mapped yet


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1)

    @classmethod
    def create(cls, path: Path) -> "Database":
        """Build the file under another name, so that an interruption leaves no half-made project."""
        draft = cls(path.with_name(f".{uuid4().hex}.part"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.path.touch()
            with draft.writing() as connection:
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                metadata.create_all(connection, checkfirst=False)
                connection.exec_driver_sql("CREATE TABLE alembic_version (version_num TEXT PRIMARY KEY)")
                connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (REVISION,))
            with draft.connection() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            draft.close()
            draft.path.replace(path)
        except (OSError, StorageError) as error:
            draft.close()
            if draft.path.exists():
                draft.path.unlink()
            raise StorageError(
                f"{path} could not be created. Choose a folder that you can write to, on a disk with space."
            ) from error
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> "Database":
        if not path.is_file():
            raise StorageError(f"{path} was not found. Check the name, or create it by importing a delivery.")
        database = cls(path)
        try:
            if (revision := database._revision()) != REVISION:
                from vetra_db.migrations import upgrade

                upgrade(database, revision)
        except BaseException:
            database.close()
            raise
        return database

    def close(self) -> None:
        """When the last connection closes, SQLite folds its log into the one file."""
        self._engine.dispose()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (DBAPIError, sqlite3.Error) as error:
            if known := explained(self.path, error.orig if isinstance(error, DBAPIError) else error):
                raise known from error
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """All queries see the project at one moment, whatever is being written meanwhile."""
        with self.connection() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.connection() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def _revision(self) -> str:
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise StorageError(f"{self.path} is not a Vetra project. Choose a .vetra file.")
            return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())

    def _connect(self) -> sqlite3.Connection:
        try:
            return self._connect_with("mode=rw")
        except sqlite3.OperationalError as error:
            # In a read-only folder SQLite cannot make its log. With no log there, the file alone is whole.
            unwritable = primary_code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if not unwritable or Path(f"{self.path}-wal").exists():
                raise
            return self._connect_with("mode=ro&immutable=1")

    def _connect_with(self, parameters: str) -> sqlite3.Connection:
        # An empty authority keeps Windows network paths (//server/share) valid.
        location = self.path.absolute().as_uri().removeprefix("file://")
        uri = f"file://{location if location.startswith('/') else '//' + location}?{parameters}"
        connection = sqlite3.connect(
            uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        try:
            for pragma in ("foreign_keys = ON", f"mmap_size = {_MAPPED_BYTES}", f"cache_size = -{CACHE_KIB}"):
                connection.execute(f"PRAGMA {pragma}").fetchall()
            connection.execute("PRAGMA schema_version").fetchall()  # the first read is what opens the log
        except sqlite3.Error:
            connection.close()
            raise
        return connection
