"""The `estimate` and `download-model` commands."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from vetra.cli.options import (
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    plain,
    progress_line,
    with_project,
)
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.estimation.encoders import Model
    from vetra.workflows.estimation.reading import Estimate
    from vetra.workflows.project import Project


@click.command()
@with_project
@delivery_option
@click.option(
    "--model", "model_name", metavar="NAME", help="A downloaded encoder, or its folder, in place of LaBSE."
)
@click.option("--no-model", is_flag=True, help="Use no encoder: much quicker, and much less accurate.")
@click.option("--documents", is_flag=True, help="List each document's predicted DA, worst first.")
@json_option
def estimate(
    project: "Project",
    delivery_name: str | None,
    model_name: str | None,
    no_model: bool,
    documents: bool,
    as_json: bool,
) -> None:
    """Predict each segment's DA, so that review can start where the defects are likely."""
    from vetra.estimation.basis import NOT_A_RATING
    from vetra.workflows.estimation import estimating
    from vetra.workflows.estimation.reading import read_estimate

    if no_model and model_name:
        raise click.UsageError("Give --model or --no-model, not both.")
    model = None if no_model else _model(model_name)
    with progress_line() as progress:
        run = estimating.estimate(project, delivery_name, model, progress=progress)
    estimates = [found for delivery in run.deliveries if (found := read_estimate(project, delivery))]
    if as_json:
        echo_json({"texts_encoded": run.texts_encoded, "deliveries": [_as_json(each) for each in estimates]})
        return
    for each in estimates:
        _echo_estimate(each)
        if documents:
            _echo_documents(each)
        click.echo()
    if model:
        click.echo(f"{counted(run.texts_encoded, 'new text')} encoded.")
    click.echo(NOT_A_RATING)


def _model(name: str | None) -> "Model | None":
    """A model that she names must be there. Without the usual one, the estimate goes ahead and says so."""
    from vetra.estimation.encoders import NoEncoder, find_model

    try:
        return find_model(name)
    except NoEncoder as lack:
        if name:
            raise
        click.echo(f"Estimating without an encoder, which is much less accurate. {lack}", err=True)
        return None


def _echo_estimate(found: "Estimate") -> None:
    basis = found.basis
    click.echo(f"{plain(found.delivery.name)}: predicted DA, {basis.verdict.lower()}.")
    for sentence in [basis.describe_test(), basis.describe_teachers(), *found.remarks()]:
        click.echo(f"  {plain(sentence)}")


def _echo_documents(found: "Estimate") -> None:
    rows = [
        [
            each.doc,
            each.segments,
            f"{each.predicted_da:.0f}",
            f"{each.lowest_predicted_da:.0f}",
            each.rated,
            None if each.da is None else f"{each.da:.0f}",
        ]
        for each in found.documents
    ]
    if rows:
        echo_table(["Document", "Segments", "Predicted DA", "Lowest predicted", "Rated", "Rated DA"], rows)
    elif found.basis.orders:
        click.echo("  Its source has no document ids.")


def _as_json(found: "Estimate") -> dict[str, object]:
    basis = found.basis
    return {
        "name": found.delivery.name,
        "orders": basis.orders,
        "model": basis.model,
        "encoder_grasp": basis.grasp,
        "language_ratings": basis.language_ratings,
        "borrowed_ratings": basis.borrowed_ratings,
        "cross_validation": basis.accuracy and basis.accuracy._asdict(),
        "documents": [asdict(document) for document in found.documents],
    }


@click.command("download-model")
@click.argument("name", required=False)
def download_model(name: str | None) -> None:
    """Fetch an encoder from Hugging Face: LaBSE (1.9 GB), or the one named. Nothing else uses the network."""
    from vetra.estimation import encoders

    with progress_line() as progress:
        model = encoders.download_model(name, progress)
    click.echo(f"{model.name} is in {model.folder}, and now works offline.")


COMMANDS: list[click.Command] = [estimate, download_model]
