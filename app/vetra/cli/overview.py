"""Status, reports and the demo."""

import click

COMMANDS: list[click.Command] = []
