"""What commands need from Qt. The entry point supplies it, so that this package imports none."""

from pathlib import Path
from typing import Protocol


class Desktop(Protocol):
    def open_window(self, project: Path | None) -> None: ...

    def print_pdf(self, html: str) -> bytes: ...
