"""The project as a whole: its window, settings and history, and tidying up."""

from __future__ import annotations

from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vetra.cli.desktop import Desktop
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    overwrite_option,
    plain,
    progress_line,
    with_project,
)
from vetra.errors import VetraError
from vetra.settings import Settings

if TYPE_CHECKING:
    from vetra.workflows.project import Project


@click.command("open")
@click.argument("project", type=PATH, required=False)
@click.pass_obj
def open_window(desktop: Desktop, project: Path | None) -> None:
    """Open the window."""
    if project:
        from vetra.workflows.project import Project

        Project(project).close()  # so that a refusal comes here, with a status, and not in a dialog
    desktop.open_window(project)


@click.command()
@with_project
@click.argument("assignments", metavar="[NAME=VALUE]...", nargs=-1)
@json_option
def settings(project: Project, assignments: tuple[str, ...], as_json: bool) -> None:
    """Show the project's settings, or change them."""
    from vetra.workflows.stored_settings import read_settings

    current = read_settings(project)
    if assignments:
        from vetra.workflows.configuring import change_settings

        current = replace(current, **dict(map(_assignment, assignments)))
        with progress_line() as progress:
            change_settings(project, current, progress)
    if as_json:
        echo_json(asdict(current))
    else:
        rows = [(each.name, getattr(current, each.name), each.metadata["label"]) for each in fields(current)]
        echo_table(["Setting", "Value", "Meaning"], rows)


def _assignment(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    name, defaults = name.replace("-", "_"), asdict(Settings())
    if name not in defaults:
        raise VetraError(f'There is no setting "{name}". The settings are {", ".join(defaults)}.')
    return name, click.types.convert_type(type(defaults[name])).convert(value, None, None)


@click.command()
@with_project
@click.option("--out", type=PATH, help="Write it to this Excel workbook.")
@overwrite_option
@json_option
def history(project: Project, out: Path | None, overwrite: bool, as_json: bool) -> None:
    """List who did what, and when."""
    from vetra.workflows.history import entries, export_history

    if out:
        export_history(project, out, overwrite=overwrite)
    elif as_json:
        for entry in entries(project):
            echo_json(asdict(entry))
    else:
        rows = [(entry.number, entry.when, entry.author, entry.summary) for entry in entries(project)]
        echo_table(["No.", "When", "Who", "What"], rows)


@click.command()
@with_project
def undo(project: Project) -> None:
    """Take back the last change."""
    from vetra.workflows.history import undo

    click.echo(f"Undone: {plain(undo(project))}")


@click.command()
@with_project
def redo(project: Project) -> None:
    """Make the last undone change again."""
    from vetra.workflows.history import redo

    click.echo(f"Redone: {plain(redo(project))}")


@click.command("edit-delivery")
@with_project
@delivery_option
@click.option("--name", help="Its new name.")
@click.option("--vendor")
@click.option("--lang")
@click.option("--source-lang")
def edit_delivery(project: Project, delivery_name: str | None, **details: str | None) -> None:
    """Change a delivery's name, vendor or languages."""
    from vetra.workflows.texts import one_delivery
    from vetra.workflows.tidying import edit_delivery

    with progress_line() as progress:
        edit_delivery(project, one_delivery(project, delivery_name), **details, progress=progress)


@click.command()
@with_project
@click.option("--delivery", "delivery_name", metavar="NAME", required=True)
@click.option("--engine", metavar="NAME", help="Keep the delivery, and remove this engine's output instead.")
def remove(project: Project, delivery_name: str, engine: str | None) -> None:
    """Remove a delivery or an engine's output. It can be undone."""
    from vetra.workflows.texts import one_delivery
    from vetra.workflows.tidying import remove_delivery, remove_engine

    delivery = one_delivery(project, delivery_name)
    if engine is None:
        remove_delivery(project, delivery)
    else:
        remove_engine(project, delivery, engine)
    click.echo(f"Removed {plain(engine or delivery.name)}.")


COMMANDS: list[click.Command] = [open_window, settings, history, undo, redo, edit_delivery, remove]
