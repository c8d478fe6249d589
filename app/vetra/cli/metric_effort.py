"""Commands for edit effort and the data set that is made of it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vetra.cli.metric_options import save_if_asked, workbook_option
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    overwrite_option,
    plain,
    progress_line,
    with_project,
)

if TYPE_CHECKING:
    from vetra.workflows.metrics.effort import MeasuredEdit
    from vetra.workflows.project import Project

_DA, _HTER = click.FloatRange(0, 100), click.FloatRange(0, 1)


@click.command()
@with_project
@delivery_option
@click.option("--segments", is_flag=True, help="Print each edit; as JSON, with its words and tags.")
@workbook_option
@overwrite_option
@json_option
def effort(
    project: "Project",
    delivery_name: str | None,
    segments: bool,
    out: Path | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Show the HTER of repairs and suspected post-edits, by vendor."""
    from vetra.metrics.effort import HTER_SIGNATURE
    from vetra.workflows.metrics.effort import effort_report
    from vetra.workflows.texts import list_deliveries

    with progress_line() as progress:
        report = effort_report(project, list_deliveries(project, delivery_name), progress=progress)
    save_if_asked(report, out, overwrite)
    totals, measured = report
    if as_json and segments:
        for each in measured:
            echo_json(_edit_as_json(each))
    elif as_json:
        vendors = [
            vars(each) | {"effort": each.effort._asdict(), "hter": each.effort.hter} for each in totals
        ]
        echo_json({"signature": HTER_SIGNATURE, "vendors": vendors})
    elif not measured:
        click.echo("There are no repairs, corrections or suspected post-edits yet.")
    elif segments:
        edits = [
            (edit.delivery.name, edit.line, edit.title, *cost, f"{cost.hter:.3f}") for edit, cost in measured
        ]
        echo_table(["Delivery", "Line", "Kind", "Edits", "Words", "HTER"], edits)
    else:
        rows = [
            (each.vendor or "-", each.title, each.segments, *each.effort, f"{each.effort.hter:.3f}")
            for each in totals
        ]
        echo_table(["Vendor", "Kind", "Segments", "Edits", "Words", "HTER"], rows)
        click.echo(f"HTER: {HTER_SIGNATURE}")


def _edit_as_json(measured: "MeasuredEdit") -> dict[str, object]:
    from vetra.metrics.effort import effort_words, word_tags

    edit, cost = measured
    words = effort_words(edit.earlier)
    tags = str(word_tags(words, effort_words(edit.later)))
    return edit._asdict() | {"delivery": edit.delivery.name, "hter": cost.hter, "words": words, "tags": tags}


@click.command("export-qe")
@with_project
@click.option("--out", "folder", type=PATH, required=True, metavar="FOLDER")
@delivery_option
@click.option("--min-da", "lowest_da", type=_DA, default=0, help="Leave out ratings with a lower mean.")
@click.option("--max-da", "highest_da", type=_DA, default=100, help="Leave out ratings with a higher mean.")
@click.option("--min-hter", "lowest_hter", type=_HTER, default=0, help="Leave out lighter edits.")
@click.option("--max-hter", "highest_hter", type=_HTER, default=1, help="Leave out heavier edits.")
@click.option("--pseudo-labels", is_flag=True, help="Also label engine outputs by the accepted translations.")
@overwrite_option
def export_qe(
    project: "Project", folder: Path, delivery_name: str | None, overwrite: bool, **selection: Any
) -> None:
    """Write ratings and repairs as a data set in MLQE-PE's layout."""
    from vetra.workflows.metrics.dataset import Selection, export_data_set
    from vetra.workflows.texts import list_deliveries

    deliveries = list_deliveries(project, delivery_name)
    with progress_line() as progress:
        done = export_data_set(
            project, deliveries, folder, Selection(**selection), overwrite=overwrite, progress=progress
        )
    click.echo(plain(f"Wrote {done.contents} to {folder}."))
