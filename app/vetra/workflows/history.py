"""Undo, redo, and the record of who did what."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from vetra.errors import VetraError
from vetra.saving import save_files
from vetra.wording import local_time
from vetra.workflows.project import Project
from vetra_db import history
from vetra_db.rows import Connection, Row


@dataclass(frozen=True)
class Entry:
    number: int
    made_at: int
    author: str
    description: str
    undone: bool

    @property
    def when(self) -> str:
        return local_time(self.made_at)

    @property
    def summary(self) -> str:
        return f"{self.description} (undone)" if self.undone else self.description


@dataclass(frozen=True)
class Touched:
    """What changed after some point in the history, and where the history stands now."""

    revision: int
    tables: frozenset[str]
    segments: tuple[range, ...]
    to_undo: str | None
    to_redo: str | None


def undo(project: Project) -> str:
    return _reverse(project, history.next_to_undo, "undo")


def redo(project: Project) -> str:
    return _reverse(project, history.next_to_redo, "redo")


def _reverse(project: Project, find: Callable[[Connection], Row | None], verb: str) -> str:
    with project.writing_outside_history() as connection:
        if not (target := find(connection)):
            raise VetraError(f"There is nothing to {verb} in {project.path.name}.")
        history.reverse(connection, target, project.author)
        return str(target.description)


def entries(project: Project) -> list[Entry]:
    with project.reading() as connection:
        return [
            Entry(
                row.id,
                row.made_at,
                row.author,
                row.description,
                row.state in (history.UNDONE, history.DISCARDED),
            )
            for row in history.entries_after(connection, 0)
        ]


def touched_since(connection: Connection, revision: int | None) -> Touched:
    """Without a revision, only where the history stands."""
    rows = [] if revision is None else history.entries_after(connection, revision)
    to_undo, to_redo = history.next_to_undo(connection), history.next_to_redo(connection)
    return Touched(
        history.latest_entry_id(connection),
        frozenset(table for row in rows for table in row.tables),
        tuple(range(first, last + 1) for row in rows for first, last in row.segment_runs),
        to_undo.description if to_undo else None,
        to_redo.description if to_redo else None,
    )


def export_history(project: Project, path: Path, *, overwrite: bool = False) -> None:
    from vetra.formats.workbook import SheetColumn, Table, write_workbook

    columns = [
        SheetColumn("No.", 8, "0"),
        SheetColumn("When", 20),
        SheetColumn("Who", 20),
        SheetColumn("What", 90),
    ]
    rows = [(entry.number, entry.when, entry.author, entry.summary) for entry in entries(project)]
    save_files({path: write_workbook([Table("History", columns, rows, project.name)])}, overwrite=overwrite)
