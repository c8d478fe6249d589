"""Repair batches and the release."""

import click

COMMANDS: list[click.Command] = []
