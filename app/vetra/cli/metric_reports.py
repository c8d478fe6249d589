"""Commands that compare a delivery with other texts and with its DA scores."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli.metric_options import against_option, metrics_option, save_if_asked, workbook_option
from vetra.cli.options import (
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    overwrite_option,
    plain,
    progress_line,
    with_project,
)
from vetra.cli.score import echo_rows, echo_scores
from vetra.errors import VetraError
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.workflows.metrics.bias import Ranking, ReferenceBias
    from vetra.workflows.project import Project


@click.command()
@with_project
@against_option
@delivery_option
@metrics_option
@click.option("--documents", is_flag=True, help="Print each document's scores.")
@workbook_option
@overwrite_option
@json_option
def compare(
    project: "Project",
    against: str,
    delivery_name: str | None,
    metric_names: tuple[str, ...],
    documents: bool,
    out: Path | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Score an engine, delivery or earlier version against a delivery."""
    from vetra.metrics.catalogue import find_metrics
    from vetra.workflows.metrics import figures
    from vetra.workflows.metrics.pairs import find_comparand
    from vetra.workflows.texts import one_delivery

    delivery = one_delivery(project, delivery_name)
    comparand = find_comparand(project, [delivery], against)
    with progress_line() as progress:
        found = figures.compare(project, delivery, comparand, find_metrics(metric_names), progress=progress)
    if documents and not found.documents:
        raise VetraError(f"{delivery.name} has no document ids. Import it with --docs.")
    save_if_asked(found, out, overwrite)
    if documents:
        echo_rows(
            [({"doc": name, "segments": size}, scores) for name, size, scores in found.documents], as_json
        )
    else:
        echo_scores(found.totals, as_json)


@click.command("rank-engines")
@with_project
@delivery_option
@click.option("--metric", "metric_name", metavar="NAME", default="bleu", show_default=True)
@workbook_option
@overwrite_option
@json_option
def rank_engines(
    project: "Project",
    delivery_name: str | None,
    metric_name: str,
    out: Path | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Rank the engines against a delivery, and show its bias."""
    from vetra.metrics.catalogue import find_metric
    from vetra.workflows.metrics.bias import reference_bias
    from vetra.workflows.texts import one_delivery

    with progress_line() as progress:
        bias = reference_bias(
            project, one_delivery(project, delivery_name), find_metric(metric_name), progress=progress
        )
    save_if_asked(bias, out, overwrite)
    if as_json:
        rankings = [
            vars(each) | {"standings": [one._asdict() for one in each.standings]} for each in bias.rankings
        ]
        echo_json(vars(bias) | {"metric": bias.metric.id, "rankings": rankings})
        return
    for ranking in bias.rankings:
        click.echo(plain(f"Against {ranking.title} ({counted(ranking.segments, 'segment')})"))
        _echo_ranking(bias, ranking)
        click.echo()
    for line in [*bias.remarks, bias.method]:
        click.echo(plain(line))


def _echo_ranking(bias: "ReferenceBias", ranking: "Ranking") -> None:
    shown = bias.metric.shown
    rows = [
        (
            each.rank,
            each.system,
            shown(each.score),
            f"{shown(each.low)} to {shown(each.high)}",
            ranking.lead_over_next(each),
            bias.movement(ranking, each),
        )
        for each in ranking.standings
    ]
    echo_table(["Rank", "Engine", bias.metric.name, "95% interval", "Ahead of the next", "Change"], rows)


@click.command()
@with_project
@delivery_option
@json_option
def correlations(project: "Project", delivery_name: str | None, as_json: bool) -> None:
    """Show how well each numeric column agrees with the DA scores."""
    from vetra.workflows.metrics.trust import agreements
    from vetra.workflows.texts import list_deliveries

    with progress_line() as progress:
        found = agreements(project, list_deliveries(project, delivery_name), progress=progress)
    if as_json:
        columns = {
            each.measure.key: {
                "segments": len(each.values),
                "pearson": each.coefficients[0],
                "spearman": each.coefficients[1],
                "by_percentile": each.by_percentile,
            }
            for each in found
        }
        echo_json(columns)
    elif found:
        rows = [
            (
                each.title,
                len(each.values),
                *(f"{r:+.3f}" if r is not None else "" for r in each.coefficients),
                each.in_words,
            )
            for each in found
        ]
        echo_table(["Column", "Segments", "Pearson", "Spearman", "Agreement"], rows)
    else:
        click.echo("No segment has both a DA score and a numeric column. See add-scores and add-column.")
