"""The `align` command."""

from pathlib import Path

import click

from vetra.cli.options import PATH, overwrite_option, plain
from vetra.wording import counted

_Lines = tuple[int, ...]


def _splits(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> list[tuple[int, int]]:
    try:
        return [(int(line), int(at or 0)) for line, _, at in (each.partition(":") for each in typed)]
    except ValueError:
        raise click.BadParameter("give a line, or a line and a number of characters: 12 or 12:80") from None


@click.command()
@click.argument("source", type=PATH)
@click.argument("file", type=PATH)
@click.option("--leave", type=int, multiple=True, metavar="N", help="Do not do what is proposed for line N.")
@click.option("--drop", type=int, multiple=True, metavar="N", help="Drop line N of the file.")
@click.option("--merge", type=int, multiple=True, metavar="N", help="Merge line N into the one before.")
@click.option("--split", multiple=True, metavar="N[:AT]", callback=_splits, help="Split line N.")
@click.option("--gap", type=int, multiple=True, metavar="N", help="Leave a gap before line N.")
@click.option("--out", type=PATH, help="Write the result as a text file, ready to import.")
@overwrite_option
def align(
    source: Path,
    file: Path,
    leave: _Lines,
    drop: _Lines,
    merge: _Lines,
    split: list[tuple[int, int]],
    gap: _Lines,
    out: Path | None,
    overwrite: bool,
) -> None:
    """Show and adjust the fix for a file whose lines have drifted."""
    from vetra.alignment.steps import Step
    from vetra.workflows.checks.aligning import adjusted, propose_for_files, save_realigned

    added = [
        *(Step(line - 1, "drop") for line in drop),
        *(Step(line - 1, "merge") for line in merge),
        *(Step(line - 1, "split", at) for line, at in split),
        *(Step(line - 1, "gap") for line in gap),
    ]
    fix = adjusted(propose_for_files(source, file), {line - 1 for line in leave}, added)
    if out:
        save_realigned(fix, out, overwrite=overwrite)
    click.echo(
        plain(f"{file.name} has {counted(len(fix.delivered), 'line')}, and the source {len(fix.sources):,}.")
    )
    for step in fix.steps:
        text = "" if step.kind == "gap" else fix.delivered[step.line].strip()
        click.echo(plain(f"  {fix.describe(step)}: {text}" if text else f"  {fix.describe(step)}"))
    click.echo(f"That gives {counted(len(fix.rows), 'line')}{f', written to {out}' if out else ''}.")
