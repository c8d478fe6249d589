"""Metrics."""

import click

from vetra.cli.score import score

COMMANDS: list[click.Command] = [score]
