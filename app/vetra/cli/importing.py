"""Loading deliveries and engine outputs."""

import click

COMMANDS: list[click.Command] = []
