"""What commands need from Qt. The entry point supplies it, so that this package imports none."""

from pathlib import Path
from typing import Protocol

import click


class Desktop(Protocol):
    def open_window(self, project: Path | None) -> None: ...

    def print_pdf(self, html: str) -> bytes: ...


def print_pdf(html: str) -> bytes:
    """By the running command's desktop."""
    desktop: Desktop = click.get_current_context().obj
    return desktop.print_pdf(html)
