"""The files inside whatever the user pointed at: files, folders and ZIP files."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.archives import Archive

_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")


class InputFile(NamedTuple):
    path: PurePath  # for a member of a ZIP file, as if that were a folder
    data: bytes

    @property
    def name(self) -> str:
        return self.path.name


class Unreadable(NamedTuple):
    path: PurePath
    reason: str


def expand(paths: Iterable[Path]) -> Iterator[InputFile | Unreadable]:
    """Every file once, in name order within a folder. One that cannot be read does not stop the others."""
    for path in dict.fromkeys(file for given in paths for file in _files_at(given)):
        yield from _Unpacking().files(path, partial(limits.read_bytes, path))


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file for file in path.rglob("*") if not file.is_dir() and not _is_clutter(file.relative_to(path))
    )


def _is_clutter(path: PurePath) -> bool:
    """Hidden files, Office's lock files, and what file managers leave behind."""
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in path.parts)


class _Unpacking:
    """One file on disk, with all the ZIP files inside it counted against one limit."""

    def __init__(self) -> None:
        self._unpacked_bytes = self._members = 0

    def files(
        self, path: PurePath, read: Callable[[], bytes], depth: int = 0
    ) -> Iterator[InputFile | Unreadable]:
        try:
            if path.suffix.lower() != ".zip":
                yield InputFile(path, read())
                return
            if depth == limits.ARCHIVE_DEPTH:
                raise VetraError(f"{path.name} nests ZIP files more than {depth} deep. Unpack it first.")
            archive = Archive(path.name, read())
            self._unpacked_bytes += archive.unpacked_bytes
            self._members += len(archive.members)
            limits.check_unpacked_size(path.name, self._unpacked_bytes, self._members)
        except VetraError as error:
            yield Unreadable(path, str(error))
            return
        for member in sorted(archive.members):
            inner = PurePath(*(part for part in re.split(r"[/\\:]", member) if part.strip(".")))
            if not _is_clutter(inner):
                yield from self.files(path / inner, partial(archive.read, member), depth + 1)
