"""The `hand-over` and `merge` commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli.options import PATH, plain, progress_line, with_project
from vetra.errors import VetraError
from vetra.wording import counted, listed

if TYPE_CHECKING:
    from vetra.workflows.project import Project
    from vetra.workflows.reviewers.plan import MergePlan, State


@click.command("hand-over")
@with_project
@click.option("--delivery", "names", metavar="NAME", multiple=True, required=True, help="May be repeated.")
@click.option("--out", type=PATH, required=True, metavar="FILE", help="The colleague's new project file.")
def hand_over(project: "Project", names: Sequence[str], out: Path) -> None:
    """Write some deliveries to a project file for a colleague."""
    from vetra.workflows.reviewers import handing_over
    from vetra.workflows.texts import one_delivery

    deliveries = list(dict.fromkeys(one_delivery(project, name) for name in names))
    with progress_line() as progress:
        handing_over.hand_over(project, deliveries, out, progress=progress)
    click.echo(f"Wrote {plain(listed([each.name for each in deliveries]))} to {out}.")


@click.command()
@with_project
@click.argument("file", type=PATH)
@click.option("--dry-run", is_flag=True, help="List all that would be merged, and change nothing.")
@click.option(
    "--take", "numbers", type=int, metavar="N", multiple=True, help="Take their side of conflict N."
)
@click.option(
    "--keep", type=click.Choice(["mine", "theirs"]), help="Whose side to keep in all other conflicts."
)
def merge(project: "Project", file: Path, dry_run: bool, numbers: Sequence[int], keep: str | None) -> None:
    """Merge a colleague's decisions, ratings and corrections.

    A conflict that you do not settle leaves your side as it is, and is listed again next time.
    """
    from vetra.workflows.reviewers import merging
    from vetra.workflows.reviewers.plan import State
    from vetra.workflows.reviewers.reading import read_merge

    with progress_line() as progress:
        plan = read_merge(project, file, progress=progress)
    conflicts, named = set(range(len(plan.having(State.CONFLICT)))), {number - 1 for number in numbers}
    if unknown := sorted(place + 1 for place in named - conflicts):
        raise VetraError(f"{file.name} has no conflict {listed(unknown)}. List the conflicts with --dry-run.")
    _echo_plan(plan, {*State} if dry_run else {*State} - {State.NEW})
    if dry_run:
        return
    theirs = conflicts if keep == "theirs" else named
    mine = conflicts - named if keep == "mine" else set()
    with progress_line() as progress:
        click.echo(merging.merge(project, plan, theirs, mine, progress=progress))
    if unsettled := conflicts - theirs - mine:
        click.echo(
            f"{counted(len(unsettled), 'conflict is', 'conflicts are')} open. Settle with --take or --keep."
        )


def _echo_plan(plan: "MergePlan", states: set["State"]) -> None:
    for number, each in enumerate(plan.contributions, 1):
        if each.state in states:
            state = f"{each.state} {number}" if each.state == "Conflict" else each.state
            click.echo(
                plain(f"{state}: {each.delivery.name}, line {each.line}, {each.kind} by {each.author}")
            )
            click.echo(plain(f"  theirs: {each.theirs}"))
            if each.mine:
                click.echo(plain(f"  mine:   {each.mine}"))
    for line in [*plan.remarks, plan.summary]:
        click.echo(plain(line))
