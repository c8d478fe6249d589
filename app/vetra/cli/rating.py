"""Scores, raters and spot checks."""

import click

COMMANDS: list[click.Command] = []
