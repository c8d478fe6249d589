"""Metrics."""

import click

from vetra.cli.metric_columns import add_column, add_synonyms, import_column, list_columns
from vetra.cli.metric_effort import effort, export_qe
from vetra.cli.metric_reports import compare, correlations, rank_engines
from vetra.cli.score import score

COMMANDS: list[click.Command] = [
    score,
    compare,
    add_column,
    import_column,
    list_columns,
    add_synonyms,
    effort,
    rank_engines,
    correlations,
    export_qe,
]
