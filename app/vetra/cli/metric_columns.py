"""Commands that add, list and remove optional columns."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli.metric_options import against_option, metrics_option
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    language,
    plain,
    progress_line,
    with_project,
)
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.workflows.project import Project


@click.command("add-column")
@with_project
@against_option
@metrics_option
@delivery_option
def add_column(
    project: "Project", against: str, metric_names: tuple[str, ...], delivery_name: str | None
) -> None:
    """Compute a metric for each segment, and keep it as a column.

    Without --metric, chrF.
    """
    from vetra.metrics.catalogue import find_metrics
    from vetra.workflows.metrics import columns
    from vetra.workflows.metrics.pairs import find_comparand
    from vetra.workflows.texts import list_deliveries

    deliveries = list_deliveries(project, delivery_name)
    comparand = find_comparand(project, deliveries, against)
    for metric in find_metrics(metric_names or ["chrf"]):
        with progress_line() as progress:
            measure = columns.add_column(project, deliveries, metric, comparand, progress=progress)
        click.echo(plain(f"Added {measure.title}, with the key {measure.key}."))


@click.command("import-column")
@with_project
@click.argument("file", type=PATH)
@delivery_option
@click.option("--name", "title", metavar="NAME", help="The column's name, such as COMET-src.")
@click.option("--system", metavar="NAME", help="Which scored file to take, where the output has several.")
@click.option("--lower-is-better", is_flag=True, help="For a metric that counts errors.")
def import_column(
    project: "Project",
    file: Path,
    delivery_name: str | None,
    title: str | None,
    system: str | None,
    lower_is_better: bool,
) -> None:
    """Load COMET or BLEURT scores of each segment as a column."""
    from vetra.workflows.metrics.imported import import_metric_scores
    from vetra.workflows.texts import one_delivery

    delivery = one_delivery(project, delivery_name)
    done = import_metric_scores(
        project, delivery, file, title=title, system=system, higher_is_better=not lower_is_better
    )
    click.echo(plain(f"Loaded {done.title} for {counted(done.segments, 'segment')} of {delivery.name}."))
    for row in done.skipped:
        click.echo(plain(f"Left out {row.place}: {row.reason}."))


@click.command("columns")
@with_project
@click.option("--remove", metavar="COLUMN", help="Take this column out of the project.")
@json_option
def list_columns(project: "Project", remove: str | None, as_json: bool) -> None:
    """List the optional columns with their signatures, or remove one."""
    from vetra.workflows.measures import list_measures

    if remove:
        from vetra.workflows.metrics.removal import remove_column

        click.echo(plain(f"Removed {remove_column(project, remove).title}."), err=as_json)
    measures = list_measures(project)
    if as_json:
        echo_json({"columns": list(map(asdict, measures))})
    elif not measures:
        click.echo("The project has no optional columns. Add one with add-column or import-column.")
    else:
        rows = [
            (each.key, each.title, "higher" if each.higher_is_better else "lower", each.signature)
            for each in measures
        ]
        echo_table(["Key", "Column", "Better", "Signature"], rows)


@click.command("add-synonyms")
@with_project
@click.argument("file", type=PATH)
@click.option("--lang", metavar="L", type=language, required=True, help="The language of the synonyms.")
def add_synonyms(project: "Project", file: Path, lang: str) -> None:
    """Give METEOR synonyms: one set a line, or a WordNet folder."""
    from vetra.workflows.metrics.synonyms import load_synonyms

    click.echo(f"Loaded {counted(load_synonyms(project, lang, file), 'set')} of synonyms.")
