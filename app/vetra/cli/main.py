"""The `vetra` command."""

import io
import sys
from typing import Any

import click

from vetra.cli import (
    checking,
    estimating,
    importing,
    measuring,
    overview,
    post_editing,
    project,
    rating,
    repairing,
    reviewing,
)
from vetra.cli.options import plain
from vetra.errors import VetraError

_SECTIONS = {
    "Load": importing.COMMANDS,
    "Overview": overview.COMMANDS,
    "Review": reviewing.COMMANDS,
    "Checks": checking.COMMANDS,
    "Scores": rating.COMMANDS,
    "Post-editing": post_editing.COMMANDS,
    "Repairs": repairing.COMMANDS,
    "Metrics": [*measuring.COMMANDS, *estimating.COMMANDS],
    "Project": project.COMMANDS,
}


class _Vetra(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # A pipe on Windows would otherwise take only the local code page.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except VetraError as error:
            raise click.ClickException("\n".join(map(plain, str(error).split("\n")))) from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(str(each.name), each.get_short_help_str(70)) for each in commands])


@click.group(
    cls=_Vetra,
    commands=[each for commands in _SECTIONS.values() for each in commands],
    invoke_without_command=True,
)
@click.version_option(package_name="vetra")
@click.pass_context
def vetra(context: click.Context) -> None:
    """Accept or return vendors' translations. Without a command, the window opens."""
    if context.invoked_subcommand is None:
        context.invoke(project.open_window)
