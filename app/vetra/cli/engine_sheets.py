"""Having public engines translate the source."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli.options import (
    PATH,
    delivery_option,
    language,
    overwrite_option,
    plain,
    progress_line,
    with_project,
)

if TYPE_CHECKING:
    from vetra.workflows.postedit.engine_sheets import ReadBack
    from vetra.workflows.project import Project


@click.command("export-source")
@with_project
@click.option("--out", type=PATH, required=True, metavar="FILE", help="A .docx, .xlsx or .txt file.")
@delivery_option
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Only whole documents, N segments or so.")
@overwrite_option
def export_source(
    project: "Project", out: Path, delivery_name: str | None, sample: int | None, overwrite: bool
) -> None:
    """Write the source as a document for an MT engine to translate."""
    from vetra.workflows.postedit import engine_sheets
    from vetra.workflows.texts import list_deliveries, one_delivery

    deliveries = list_deliveries(project, delivery_name)
    of_one_source = len({each.source_set_id for each in deliveries}) == 1
    delivery = deliveries[0] if of_one_source else one_delivery(project, delivery_name)
    exported = engine_sheets.export_source(project, delivery, out, sample=sample, overwrite=overwrite)
    click.echo(
        f"Wrote {exported} to {out}. Have each engine translate it, and load the results with read-mt."
    )


@click.command("read-mt")
@with_project
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option(
    "--lang",
    metavar="L",
    type=language,
    help="The output's language, if the source has deliveries in several.",
)
@click.option("--engine", metavar="NAME", help="The engine's name, if not its file's.")
@click.option("--encoding", metavar="NAME", help="Of a text file, if it is read wrongly.")
def read_mt(
    project: "Project", paths: tuple[Path, ...], lang: str | None, engine: str | None, encoding: str | None
) -> None:
    """Load an engine's translation of an exported source."""
    echo_sheets(load_sheets(project, paths, lang, engine, encoding))


def load_sheets(
    project: "Project", paths: Sequence[Path], lang: str | None, engine: str | None, encoding: str | None
) -> list["ReadBack"]:
    from vetra.workflows.postedit.engine_sheets import read_back

    files = [(path, engine or path.stem) for path in paths]
    with progress_line() as progress:
        return read_back(project, files, lang=lang, encoding=encoding, progress=progress)


def echo_sheets(sheets: Sequence["ReadBack"]) -> None:
    for sheet in sheets:
        for line in sheet.lines_to_show():
            click.echo(plain(line))


COMMANDS: list[click.Command] = [export_source, read_mt]
