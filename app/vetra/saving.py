"""Writing files whole or not at all."""

import errno
import os
import re
from pathlib import Path
from uuid import uuid4

from vetra.errors import VetraError

_UNSAFE_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME_BYTES = 200


class WouldOverwrite(VetraError):
    """A file is in the way. The caller may ask, and try again with `overwrite`."""


def safe_file_name(text: str) -> str:
    """A name that stays inside its folder on every system. Add the extension afterwards."""
    name = _UNSAFE_IN_NAMES.sub("_", text).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


def save_files(contents: dict[Path, bytes], *, overwrite: bool = False) -> None:
    """Write every file under a temporary name first, so that a full disk leaves nothing half-written."""
    if not overwrite and (taken := next((path for path in contents if path.exists()), None)):
        raise WouldOverwrite(f"{taken} already exists. Choose another place, or say to overwrite it.")
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            _refuse_if_open(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.with_name(f".{uuid4().hex}.part").open("xb") as draft:
                drafts[path] = Path(draft.name)
                draft.write(data)
                draft.flush()
                os.fsync(draft.fileno())
        for path, draft_path in drafts.items():
            draft_path.replace(path)
    except OSError as error:
        for draft_path in drafts.values():
            draft_path.unlink(missing_ok=True)
        raise VetraError(
            f"{path} could not be written: {error.strerror}. "
            "Close it if another program has it open, or choose another folder."
        ) from error


def _refuse_if_open(path: Path) -> None:
    """Only Windows locks an open file; elsewhere Office leaves a sign beside it."""
    if path.exists():
        path.open("r+b").close()
        if any(path.with_name(sign).exists() for sign in (f"~${path.name}", f".~lock.{path.name}#")):
            raise OSError(errno.EBUSY, "it is open in a spreadsheet program")
