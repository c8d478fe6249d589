"""What the metrics' commands share."""

from pathlib import Path
from typing import Any

import click

from vetra.cli.options import PATH

metrics_option = click.option(
    "--metric",
    "metric_names",
    metavar="NAME",
    multiple=True,
    help="chrf, chrf++, bleu, ter, hter, levenshtein, levenshtein-words, rouge1, rouge2, rougeL, meteor, "
    "bertscore or moverscore. May be repeated.",
)
against_option = click.option(
    "--against",
    metavar="NAME",
    required=True,
    help='An engine, another delivery, "previous" for the version before, or "delivered" for the first.',
)
workbook_option = click.option(
    "--out", type=PATH, metavar="FILE", help="Also save the figures as an Excel workbook."
)


def save_if_asked(result: Any, out: Path | None, overwrite: bool) -> None:
    if out:
        from vetra.workflows.metrics.workbooks import save_workbook

        save_workbook(result, out, overwrite=overwrite)
