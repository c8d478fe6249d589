"""Status, reports and the demo."""

from pathlib import Path

import click

from vetra.cli.desktop import Desktop
from vetra.cli.options import PATH
from vetra.cli.status import sign_off, status


@click.command()
@click.argument("project", type=PATH, required=False)
@click.option("--no-window", is_flag=True, help="Only build the project.")
@click.pass_obj
def demo(desktop: Desktop, project: Path | None, no_window: bool) -> None:
    """Build a small, model-written project, and open it."""
    from vetra.workflows.demo import default_demo_path, make_demo

    path = project or default_demo_path()
    make_demo(path)
    click.echo(f"The demo is in {path}. Delete that file to start it afresh.")
    if not no_window:
        desktop.open_window(path)


COMMANDS: list[click.Command] = [demo, status, sign_off]
