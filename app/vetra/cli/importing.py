"""Loading deliveries and engine outputs, and saving a view."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from vetra.cli.engine_sheets import echo_sheets, load_sheets
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    json_option,
    language,
    overwrite_option,
    plain,
    progress_line,
    with_project,
)
from vetra.errors import VetraError
from vetra.formats.values import ColumnRole, ReadOptions
from vetra.marks import FILTERS
from vetra.wording import counted, listed

if TYPE_CHECKING:
    from vetra.workflows.importing.loading import FileReport
    from vetra.workflows.importing.plan import PlannedFile
    from vetra.workflows.postedit.engine_sheets import ReadBack
    from vetra.workflows.project import Project

_ROLES: dict[str, ColumnRole] = {role: role for role in get_args(ColumnRole)} | {"": "ignored", "id": "key"}

_encoding_option = click.option("--encoding", metavar="NAME", help="The encoding, such as cp1252.")


@click.command("import")
@click.argument("project", type=PATH)
@click.argument("paths", metavar="FILE_OR_FOLDER...", nargs=-1, required=True, type=PATH)
@click.option("--source", type=PATH, help="The source, for deliveries that hold one language only.")
@click.option("--docs", type=PATH, help="One document id for each line of the source.")
@click.option(
    "--source-lang", metavar="L", type=language, help="The source's language, such as en, eng or English."
)
@click.option(
    "--lang",
    metavar="L",
    type=language,
    help="The delivery's language. In a file with several, it picks one.",
)
@click.option("--vendor", default="", metavar="NAME", help="Who delivered the files.")
@click.option("--name", metavar="NAME", help="The delivery's name, if not its file's.")
@click.option("--mt", "engines", multiple=True, type=PATH, help="An engine's output. May be repeated.")
@click.option("--realign", is_flag=True, help="Accept the proposed fix for a wrong line count.")
@_encoding_option
@click.option("--source-encoding", metavar="NAME", help="The source file's encoding.")
@click.option(
    "--columns", metavar="ROLES", help=f"A table's columns in order, from: {', '.join(get_args(ColumnRole))}."
)
@click.option("--headings/--no-headings", default=None, help="Whether a table has a row of headings.")
@json_option
def import_(
    project: Path,
    paths: Sequence[Path],
    source: Path | None,
    docs: Path | None,
    source_lang: str | None,
    lang: str | None,
    vendor: str,
    name: str | None,
    engines: Sequence[Path],
    realign: bool,
    encoding: str | None,
    source_encoding: str | None,
    columns: str | None,
    headings: bool | None,
    as_json: bool,
) -> None:
    """Load deliveries, creating the project if need be.

    In a folder or a ZIP file, the source, document ids, engine outputs and scores are found by their names.
    With --json, every row that was left out is listed.
    """
    from vetra.workflows.importing.guessing import usual_source_language
    from vetra.workflows.importing.requests import ImportRequest, plan_import
    from vetra.workflows.project import opened_or_created

    options = ReadOptions(encoding, source_lang, lang, _column_roles(columns), headings)
    request = ImportRequest(
        paths, source, docs, engines, options, vendor.strip(), name, realign, source_encoding
    )
    with opened_or_created(project) as opened:
        files = plan_import(replace(request, usual_source_lang=usual_source_language(opened)))
        _load(opened, files, as_json=as_json)


@click.command("add-mt")
@with_project
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--lang", metavar="L", type=language, help="The output's language, if its name does not say.")
@click.option("--engine", metavar="NAME", help="The engine's name, if not its file's.")
@click.option("--source", type=PATH, help="The source, if the project has several that would fit.")
@_encoding_option
@json_option
def add_mt(
    project: "Project",
    paths: Sequence[Path],
    lang: str | None,
    engine: str | None,
    source: Path | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Load what MT engines make of the same source."""
    from vetra.workflows.importing.requests import plan_engines
    from vetra.workflows.postedit.engine_sheets import is_engine_sheet

    if not all(is_engine_sheet(project, path) for path in paths):
        _load(project, plan_engines(paths, ReadOptions(encoding, lang=lang), engine, source), as_json=as_json)
    elif as_json:
        echo_json(_sheets_as_json(paths, load_sheets(project, paths, lang, engine, encoding)))
    else:
        echo_sheets(load_sheets(project, paths, lang, engine, encoding))


@click.command("export-segments")
@with_project
@click.option("--out", "path", required=True, type=PATH, help="An .xlsx or a .csv file.")
@delivery_option
@click.option("--filter", "filter_key", type=click.Choice(list(FILTERS)), default="all")
@click.option("--search", default="", help="Only segments with this text, on either side and in any case.")
@click.option("--sort", metavar="COLUMN", help="As for `vetra segments`.")
@overwrite_option
def export_segments(
    project: "Project",
    path: Path,
    delivery_name: str | None,
    filter_key: str,
    search: str,
    sort: str | None,
    overwrite: bool,
) -> None:
    """Save a filtered view as an Excel workbook or a CSV file."""
    from vetra.workflows import view_export
    from vetra.workflows.browsing import SegmentQuery
    from vetra.workflows.texts import list_deliveries

    delivery_ids = tuple(delivery.id for delivery in list_deliveries(project, delivery_name))
    query = SegmentQuery(delivery_ids, filter_key, search, sort=sort)
    with progress_line() as progress:
        count = view_export.export_segments(project, query, path, overwrite=overwrite, progress=progress)
    click.echo(plain(f"Wrote {counted(count, 'segment')} to {path}."))


def _column_roles(text: str | None) -> tuple[ColumnRole, ...] | None:
    try:
        return tuple(_ROLES[word.strip().lower()] for word in text.split(",")) if text else None
    except KeyError as error:
        raise VetraError(
            f"{error} is not a column's role. Use {listed(get_args(ColumnRole), 10)}."
        ) from error


def _load(project: "Project", files: "Sequence[PlannedFile]", *, as_json: bool) -> None:
    from vetra.workflows.importing.loading import import_files

    with progress_line() as progress:
        report = import_files(project, files, progress=progress)
    if as_json:
        echo_json({"summary": report.summary, "files": [_as_json(file) for file in report.files]})
    elif report.changed or not report.refusals:
        for line in [
            *(line for file in report.files if not file.refusal for line in file.lines()),
            report.summary,
        ]:
            click.echo(plain(line))
    if report.refusals:
        raise VetraError("\n".join(report.refusals))


def _sheets_as_json(paths: Sequence[Path], sheets: "Sequence[ReadBack]") -> dict[str, object]:
    """In the shape of any other import."""
    from vetra.workflows.importing.loading import FileReport
    from vetra.workflows.importing.plan import Role

    files = [
        FileReport(path, Role.ENGINE, [sheet.outcome], [sheet.remark] if sheet.remark else [], sheet.skipped)
        for path, sheet in zip(paths, sheets, strict=True)
    ]
    return {
        "summary": f"Imported {counted(len(files), 'engine output')}.",
        "files": list(map(_as_json, files)),
    }


def _as_json(file: "FileReport") -> dict[str, object]:
    return {
        "file": str(file.path),
        "role": file.role.name.lower(),
        "outcomes": file.outcomes,
        "remarks": file.remarks,
        "left_out": [{"place": row.place, "reason": row.reason} for row in file.skipped],
        "refusal": file.refusal or None,
    }


COMMANDS: list[click.Command] = [import_, add_mt, export_segments]
