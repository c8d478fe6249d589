"""Reading repairs back."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli.options import (
    PATH,
    echo_json,
    echo_table,
    json_option,
    plain,
    progress_line,
    with_project,
)
from vetra.errors import VetraError

if TYPE_CHECKING:
    from vetra.workflows.project import Project
    from vetra.workflows.repairs.return_plan import ReturnPlan


@click.command("import-repairs")
@with_project
@click.argument("files", type=PATH, nargs=-1, required=True)
@click.option("--dry-run", is_flag=True, help="Show the outcomes, and change nothing.")
@click.option(
    "--delivery", "delivery_name", metavar="NAME", help="The delivery that a file sent again whole is of."
)
@click.option("--encoding", metavar="NAME", help="The encoding of a CSV or text file.")
@click.option(
    "--take", type=int, multiple=True, metavar="N", help="Use the held text of the row listed as N."
)
@json_option
def import_repairs(
    project: "Project",
    files: Sequence[Path],
    dry_run: bool,
    delivery_name: str | None,
    encoding: str | None,
    take: Sequence[int],
    as_json: bool,
) -> None:
    """Read returned workbooks, or deliveries sent again whole."""
    from vetra.workflows.repairs.applying import apply_returns
    from vetra.workflows.repairs.returning import read_returns

    with progress_line() as progress:
        plan = read_returns(project, files, delivery_name=delivery_name, encoding=encoding, progress=progress)
        plan = plan.taking([number - 1 for number in take])
        if not dry_run:
            apply_returns(project, plan, progress=progress)
    if as_json:
        _echo_plan_as_json(plan)
    else:
        _echo_plan(plan)
        if dry_run or not plan.brings_news:
            click.echo("The project was not changed.")
    if plan.refusals:
        raise VetraError("\n".join(plan.refusals))


def _echo_plan(plan: "ReturnPlan") -> None:
    from vetra.repairs.edits import edits_in_brief

    rows = []
    for number, line in enumerate(plan.lines, 1):
        reading, target = line.reading, line.target
        text, comment = reading.answer
        details = [
            edits_in_brief(target.current, text) if target and text else text,
            f"Comment: {comment}" if comment else "",
            *line.notes,
            f"Held; --take {number} uses it." if line.is_held else "",
        ]
        rows.append([number, reading.outcome, line.place, " ".join(filter(None, details))])
    if rows:
        echo_table(["", "Outcome", "Segment", ""], rows)
    for remark in [*plan.remarks, f"{plan.summary.capitalize()}."]:
        click.echo(plain(remark))


def _echo_plan_as_json(plan: "ReturnPlan") -> None:
    rows = [
        {
            "id": str(line.reading.row_id) if line.reading.row_id else None,
            "outcome": line.reading.outcome,
            "delivery": line.target and line.target.delivery.name,
            "line": line.target and line.target.line,
            "text": line.reading.answer.text,
            "comment": line.reading.answer.comment,
            "held": line.is_held,
            "notes": line.notes,
        }
        for line in plan.lines
    ]
    echo_json({"counts": plan.counts, "rows": rows, "remarks": plan.remarks})
