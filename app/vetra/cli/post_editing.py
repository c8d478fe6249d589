"""Post-edit screening."""

import click

COMMANDS: list[click.Command] = []
