"""Status, reports and the demo."""

import click

from vetra.cli.status import sign_off, status

COMMANDS: list[click.Command] = [status, sign_off]
