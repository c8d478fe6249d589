"""The files inside whatever the user pointed at: files, folders and ZIP files."""

from collections.abc import Iterable, Iterator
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
        try:
            yield from _unpacked(InputFile(path, limits.read_bytes(path)))
        except VetraError as error:
            yield Unreadable(path, str(error))


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file for file in path.rglob("*") if not file.is_dir() and not _is_clutter(file.relative_to(path))
    )


def _is_clutter(path: PurePath) -> bool:
    """Hidden files, Office's lock files, and what file managers leave behind."""
    return any(part.startswith((".", "~$")) or part.lower() in _CLUTTER for part in path.parts)


def _unpacked(file: InputFile) -> list[InputFile]:
    files, room = [file], limits.UNPACKED_BYTES
    for _ in range(limits.ARCHIVE_DEPTH):
        archives = {each.path: Archive(each.name, each.data) for each in files if _is_zip(each)}
        room -= sum(archive.unpacked_bytes for archive in archives.values())
        if room < 0:
            raise VetraError(f"{file.name} unpacks to more than the limit. Split it into smaller files.")
        files = [each for each in files if not _is_zip(each)]
        for path, archive in archives.items():
            files += _members(path, archive)
    if any(map(_is_zip, files)):
        raise VetraError(
            f"{file.name} nests ZIP files more than {limits.ARCHIVE_DEPTH} deep. Unpack it first."
        )
    return files


def _is_zip(file: InputFile) -> bool:
    return file.path.suffix.lower() == ".zip"


def _members(path: PurePath, archive: Archive) -> Iterator[InputFile]:
    for member in sorted(archive.members):
        inner = PurePath(*(part for part in member.replace("\\", "/").split("/") if part.strip(".")))
        if not _is_clutter(inner):
            yield InputFile(path / inner, archive.read(member))
