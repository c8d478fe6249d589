"""Checks and alignment."""

import click

COMMANDS: list[click.Command] = []
