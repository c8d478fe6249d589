"""ZIP files, which include .xlsx, .ods, .docx and .mqxlz."""

import zlib
from collections.abc import Mapping
from copy import copy
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from vetra.errors import VetraError
from vetra.formats import limits

_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """A ZIP file within the limits. Nothing in it is ever written to disk."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        try:
            self._zip = ZipFile(BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged() from error
        members = self._zip.infolist()
        self.members = list(dict.fromkeys(member.filename for member in members if not member.is_dir()))
        self.unpacked_bytes = sum(member.file_size for member in members)
        limits.check_unpacked_size(name, self.unpacked_bytes, len(members))

    def read(self, member: str) -> bytes:
        try:
            info = self._zip.getinfo(member)
            limits.check_file_size(f"{member} in {self.name}", info.file_size)
            if info.flag_bits & 1:
                raise VetraError(f"{self.name} is locked with a password. Unpack it, and load its files.")
            with self._zip.open(info) as stream:
                return stream.read(info.file_size)
        except (KeyError, *_DAMAGE) as error:
            raise self._damaged() from error

    def replacing(self, contents: Mapping[str, bytes | None]) -> bytes:
        """A copy in which these members have new contents, or are gone."""
        packed = BytesIO()
        with ZipFile(packed, "w") as written:
            for info in self._zip.infolist():
                content = contents[info.filename] if info.filename in contents else self.read(info.filename)
                if content is not None:
                    written.writestr(copy(info), content)
        return packed.getvalue()

    def _damaged(self) -> VetraError:
        return VetraError(f"{self.name} is damaged or incomplete. Save it again, or ask for another copy.")
