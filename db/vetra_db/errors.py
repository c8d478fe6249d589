"""What can go wrong with a project file, in words that a person can act on."""

import sqlite3
from pathlib import Path


class StorageError(Exception):
    """The project file cannot be read or written. Nothing in it has changed."""


_REMEDIES = {
    sqlite3.SQLITE_FULL: "could not be saved because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "could not be read or saved. Check that its disk is connected and not full.",
    sqlite3.SQLITE_READONLY: "is read-only, or in a read-only folder. Copy it to a folder of your own.",
    sqlite3.SQLITE_CANTOPEN: "could not be opened. Check that its folder exists and is not read-only.",
    sqlite3.SQLITE_BUSY: "is being changed by another window or command. Try again when that has finished.",
    sqlite3.SQLITE_NOTADB: "is not a Vetra project. Choose a .vetra file.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Go back to a copy of it.",
}


def primary_code(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def explained(path: Path, error: BaseException | None) -> StorageError | None:
    """The error in plain words, unless it is a fault of the program and not of the file or disk."""
    remedy = _REMEDIES.get(primary_code(error))
    return StorageError(f"{path} {remedy}") if remedy else None
