"""How much Vetra reads. Each limit is far above real use, and is stated in docs/importing.md."""

from pathlib import Path

from vetra.errors import VetraError

MEGABYTE = 1024 * 1024
FILE_BYTES = 500 * MEGABYTE
UNPACKED_BYTES = 2000 * MEGABYTE
ARCHIVE_MEMBERS = 20_000
ARCHIVE_DEPTH = 3
NESTING = 100  # of XML elements and JSON objects
SHEET_CELLS = 50_000_000
SEGMENT_CHARACTERS = 100_000


def check_file_size(name: str, size: int) -> None:
    if size > FILE_BYTES:
        raise VetraError(
            f"{name} is {size // MEGABYTE:,} MB, and the limit for one file is {FILE_BYTES // MEGABYTE} MB. "
            "Split it into smaller files."
        )


def check_unpacked_size(name: str, size: int, members: int) -> None:
    if size > UNPACKED_BYTES or members > ARCHIVE_MEMBERS:
        raise VetraError(
            f"{name} unpacks to more than the limit of {UNPACKED_BYTES // MEGABYTE:,} MB "
            f"or {ARCHIVE_MEMBERS:,} files. Split it into smaller files."
        )


def read_bytes(path: Path) -> bytes:
    try:
        check_file_size(path.name, path.stat().st_size)
        if not path.is_file():
            raise VetraError(f"{path} is not a file. Choose a file.")
        return path.read_bytes()
    except FileNotFoundError as error:
        raise VetraError(f"{path} does not exist. Check its name and folder.") from error
    except OSError as error:
        raise VetraError(
            f"{path} could not be read: {error.strerror}. Close it if another program has it open."
        ) from error
