"""Repair batches and the release."""

from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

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
from vetra.cli.returning import import_repairs
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.workflows.project import Project

_out_option = click.option(
    "--out", "folder", type=PATH, required=True, metavar="FOLDER", help="Where to write."
)


@click.command("export-repairs")
@with_project
@_out_option
@delivery_option
@click.option(
    "--due", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="When the repairs are due."
)
@click.option("--dry-run", is_flag=True, help="Show what would go out, and write nothing.")
@overwrite_option
def export_repairs(
    project: "Project",
    folder: Path,
    delivery_name: str | None,
    due: datetime | None,
    dry_run: bool,
    overwrite: bool,
) -> None:
    """Write a repair workbook for each vendor and language.

    With nothing new to send, the workbooks that are still out are written again, under the same IDs.
    """
    from vetra.workflows.repairs.sending import copies_of_batches, next_batches, send_batches

    chosen = _delivery_ids(project, delivery_name)
    with progress_line() as progress:
        batches = next_batches(project, chosen, progress=progress) or [
            copy
            for copy in copies_of_batches(project, progress=progress)
            if not chosen or any(delivery.id in chosen for delivery in copy.deliveries)
        ]
        batches = [each.due_on(due.date()) if due else each for each in batches]
        if not dry_run:
            send_batches(project, batches, folder, overwrite=overwrite, progress=progress)
    for each in batches:
        again = " (already sent)" if each.is_copy else ""
        size = counted(len(each.requests), "segment")
        click.echo(
            plain(f"{folder / each.file_name}: {size}, {each.cover.title}{again}, due {each.cover.due}")
        )
        for warning in each.warnings:
            click.echo(f"  {warning}")
    if not batches:
        click.echo("Nothing is waiting to go out for repair.")
    elif dry_run:
        click.echo("Nothing was written.")


@click.command("batches")
@with_project
@click.option("--show", "code", metavar="BATCH", help="List this batch's rows, with comments and rulings.")
@click.option(
    "--stop-waiting", "given_up", metavar="BATCH", help="Put its unanswered rows into the next batch."
)
@json_option
def batches(project: "Project", code: str | None, given_up: str | None, as_json: bool) -> None:
    """List the repair batches and what came back."""
    from vetra.workflows.repairs.batches import batch_with_code, stop_waiting

    if given_up:
        stop_waiting(project, batch_with_code(project, given_up).id)
    records = _row_records(project, batch_with_code(project, code).id) if code else _batch_records(project)
    if as_json:
        echo_json({"rows" if code else "batches": records})
    elif records:
        echo_table(
            [key.replace("_", " ").capitalize() for key in records[0]],
            [list(each.values()) for each in records],
        )
    else:
        click.echo("No batch has been sent yet.")


def _batch_records(project: "Project") -> list[dict[str, object]]:
    from vetra.repairs.values import Outcome
    from vetra.workflows.repairs.batches import list_batches

    return [
        {
            "batch": each.code,
            "vendor": each.vendor,
            "lang": each.lang,
            "round": each.round,
            "sent": each.sent_at and str(date.fromtimestamp(each.sent_at)),
            "due": each.due_on and str(each.due_on),
            "returned": each.returned_at and str(date.fromtimestamp(each.returned_at)),
            "rows": each.size,
            "waiting": each.waiting,
            **{outcome.value: each.outcomes[outcome] for outcome in Outcome},
            "to_check": each.to_check,
        }
        for each in list_batches(project)
    ]


def _row_records(project: "Project", batch_id: int) -> list[dict[str, object]]:
    from vetra.workflows.repairs.batches import batch_rows

    return [
        {
            "delivery": row.delivery_name,
            "line": row.line,
            "outcome": row.outcome,
            "state": row.state,
            "comment": row.comment,
            "ruling": row.ruling_text,
            "notes": " ".join([*row.notes, *row.findings]),
        }
        for row in batch_rows(project, batch_id)
    ]


@click.command("release")
@with_project
@_out_option
@delivery_option
@click.option(
    "--format",
    "kind",
    type=click.Choice(["original", "text", "tmx", "xliff"]),
    default="original",
    show_default=True,
    help="The kind of file to write.",
)
@click.option("--with-source", is_flag=True, help="Also write the source and its document ids.")
@click.option("--manifest", is_flag=True, help="Also write manifest.json, with each file's SHA-256.")
@click.option("--force", is_flag=True, help="Release although repairs are open.")
@overwrite_option
def release(
    project: "Project",
    folder: Path,
    delivery_name: str | None,
    kind: str,
    with_source: bool,
    manifest: bool,
    force: bool,
    overwrite: bool,
) -> None:
    """Write the final text, and a workbook of what changed."""
    from vetra.workflows.repairs import releasing

    options = releasing.ReleaseOptions(
        _delivery_ids(project, delivery_name), kind, with_source, manifest, force
    )
    with progress_line() as progress:
        done = releasing.release(project, folder, options, overwrite=overwrite, progress=progress)
    click.echo(plain(done.summary))


def _delivery_ids(project: "Project", name: str | None) -> tuple[int, ...]:
    from vetra.workflows.texts import one_delivery

    return (one_delivery(project, name).id,) if name else ()


COMMANDS: list[click.Command] = [export_repairs, import_repairs, batches, release]
