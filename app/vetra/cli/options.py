"""What commands share: the project argument, common options, progress and output."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any
from unicodedata import category

import click

from vetra.progress import Progress, unwatched

PATH = click.Path(path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
delivery_option = click.option("--delivery", "delivery_name", metavar="NAME", help="The delivery to work on.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace files that are in the way.")


def language(typed: str) -> str:
    """The type of an option that names a language."""
    from vetra.languages import require_language

    return require_language(typed)


def with_project(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command its PROJECT argument, opened. Put it right under `click.command`."""

    @wraps(command)
    def run(project: Path, **options: Any) -> None:
        from vetra.workflows.project import Project

        with Project(project) as opened:
            command(opened, **options)

    return click.argument("project", type=PATH)(run)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Progress on a terminal, and nothing in a pipe."""
    if not sys.stderr.isatty():
        yield unwatched
        return

    def show(activity: str, done: int, total: int) -> None:
        filled = 30 * done // max(total, 1)
        click.echo(
            f"\r\x1b[K[{'#' * filled:<30}] {done:,}/{total:,} {plain(activity)[:40]}", err=True, nl=False
        )

    try:
        yield show
    finally:
        click.echo("\r\x1b[K", err=True, nl=False)


def plain(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else "".join(" " if category(char) == "Cc" else char for char in text)


def echo_json(value: object) -> None:
    # Escaped where some readers would see the end of a line.
    line = json.dumps(value, ensure_ascii=False)
    sys.stdout.write(
        line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085") + "\n"
    )


def echo_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [list(headings), *(["" if cell is None else plain(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
