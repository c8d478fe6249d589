"""An open project, through which every workflow reads and changes it."""

import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from vetra.errors import VetraError
from vetra_db import history
from vetra_db.change import Change
from vetra_db.database import Database
from vetra_db.errors import StorageError
from vetra_db.rows import Connection

SUFFIX = ".vetra"


def default_author() -> str:
    return os.environ.get("VETRA_AUTHOR") or getpass.getuser()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise VetraError(str(error)) from error


class Project:
    """Safe to share between threads."""

    def __init__(self, path: Path, author: str | None = None) -> None:
        self.path = path
        self.author = author or default_author()
        with _refusing():
            self._database = Database.open(path)

    @classmethod
    def create(cls, path: Path, author: str | None = None) -> "Project":
        if path.exists():
            raise VetraError(f"{path} already exists. Open it, or choose another name.")
        with _refusing():
            Database.create(path).close()
        return cls(path, author)

    @property
    def name(self) -> str:
        return self.path.stem

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _refusing(), self._database.reading() as connection:
            yield connection

    @contextmanager
    def change(self, description: str) -> Iterator[Change]:
        """One transaction and one step of the history; neither, if nothing is written."""
        with self.writing_outside_history() as connection:
            change = Change(connection, description, self.author)
            yield change
            if not change.is_empty:
                history.commit(change)

    @contextmanager
    def writing_outside_history(self) -> Iterator[Connection]:
        """For what can be computed again, and for the history itself."""
        with _refusing(), self._database.writing() as connection:
            yield connection

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> "Project":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()


@contextmanager
def opened_or_created(path: Path) -> Iterator[Project]:
    """A project that is made for the occasion is removed again if nothing comes of it."""
    is_new = not path.exists()
    project = Project.create(path) if is_new else Project(path)
    try:
        yield project
    finally:
        with project, project.reading() as connection:
            unused = is_new and not history.latest_entry_id(connection)
        if unused:
            path.unlink()
