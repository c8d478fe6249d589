"""The intake summary, findings and dismissals."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from vetra.cli import aligning, check_setup
from vetra.cli.options import delivery_option, echo_json, echo_table, json_option, plain, with_project
from vetra.errors import VetraError
from vetra.wording import counted, listed

if TYPE_CHECKING:
    from vetra.workflows.checks.intake import IntakeSummary
    from vetra.workflows.project import Project

_WIDTH = 26  # of the summary's first column


@click.command()
@with_project
@delivery_option
@json_option
def intake(project: "Project", delivery_name: str | None, as_json: bool) -> None:
    """Say whether each delivery is complete, aligned and worth rating."""
    from vetra.workflows.checks.intake import intake_summary
    from vetra.workflows.texts import list_deliveries

    summaries = [intake_summary(project, each) for each in list_deliveries(project, delivery_name)]
    if as_json:
        echo_json({"deliveries": [_summary_as_json(each) for each in summaries]})
    elif not summaries:
        click.echo(f"{project.path.name} has no deliveries yet. Import one first.")
    else:
        for summary in summaries:
            _echo_summary(summary)


def _summary_as_json(summary: "IntakeSummary") -> dict[str, object]:
    return {
        "name": summary.delivery.name,
        "verdict": summary.verdict._asdict(),
        "answers": [answer._asdict() for answer in summary.answers],
        "file_findings": [
            {"check": each.check, "severity": each.severity, "message": each.message}
            for each in summary.file_findings
            if not each.dismissed_by
        ],
        "findings": [asdict(tally) for tally in summary.tallies],
        "next": summary.next_step.text,
    }


def _echo_summary(summary: "IntakeSummary") -> None:
    click.echo(plain(f"{summary.delivery.name}: {summary.verdict.headline}. {summary.verdict.detail}"))
    for answer in summary.answers:
        click.echo(plain(f"  {answer.question + ':':<{_WIDTH}}{answer.headline}. {answer.detail}"))
    for each in summary.file_findings:
        if not each.dismissed_by:
            click.echo(plain(f"  {'Whole file:':<{_WIDTH}}{each.message}"))
    for tally in summary.tallies:
        if tally.lines:
            lines = f"line{'s' * (len(tally.lines) > 1)} {listed(tally.lines)}"
            counts = listed([counted(count, severity) for severity, count in tally.counts.items()])
            click.echo(plain(f"  {tally.name + ':':<{_WIDTH - 1}} {counts}, on {lines}"))
    click.echo(f"  {'Next step:':<{_WIDTH}}{summary.next_step.text}\n")


@click.command()
@with_project
@delivery_option
@click.option("--check", metavar="CHECK", help="Only this check's findings.")
@click.option("--dismissed", is_flag=True, help="List the dismissed findings instead.")
@json_option
def findings(
    project: "Project", delivery_name: str | None, check: str | None, dismissed: bool, as_json: bool
) -> None:
    """List what the checks found, in whole files and by line."""
    from vetra.workflows.checks.configuring import check_setup
    from vetra.workflows.checks.findings import findings_of_delivery
    from vetra.workflows.texts import list_deliveries

    check_id = check and check_setup(project).id_of(check)
    found = [
        (delivery.name, line, each)
        for delivery in list_deliveries(project, delivery_name)
        for line, each in findings_of_delivery(project, delivery)
        if bool(each.dismissed_by) == dismissed and check_id in (None, each.check)
    ]
    if as_json:
        for name, line, each in found:
            echo_json({"delivery": name, "line": line, **asdict(each)})
    elif found:
        rows = [[name, line or "file", each.check, each.severity, each.message] for name, line, each in found]
        echo_table(["Delivery", "Line", "Check", "Severity", "Finding"], rows)
    else:
        click.echo("There are none.")


@click.command()
@with_project
@click.argument("check")
@delivery_option
@click.option("--line", "lines", type=int, multiple=True, metavar="N", help="The finding on this line.")
@click.option("--file", "of_file", is_flag=True, help="The finding about the whole file.")
@click.option(
    "--all", "everywhere", is_flag=True, help="All of this kind in the delivery, in later rounds too."
)
@click.option("--restore", is_flag=True, help="Take the dismissal back.")
def dismiss(
    project: "Project",
    check: str,
    delivery_name: str | None,
    lines: tuple[int, ...],
    of_file: bool,
    everywhere: bool,
    restore: bool,
) -> None:
    """Dismiss a check's finding, or all of them."""
    from vetra.workflows.checks import dismissing
    from vetra.workflows.checks.configuring import check_setup
    from vetra.workflows.checks.findings import findings_of_delivery
    from vetra.workflows.texts import one_delivery

    if everywhere == bool(lines or of_file):
        raise click.UsageError("Say which findings: --line N, --file, or else --all.")
    delivery, check_id = one_delivery(project, delivery_name), check_setup(project).id_of(check)
    if everywhere:
        count = (dismissing.restore_kind if restore else dismissing.dismiss_kind)(project, delivery, check_id)
    else:
        wanted = {*lines, *([None] if of_file else [])}
        found = [
            (line, each.id)
            for line, each in findings_of_delivery(project, delivery)
            if each.check == check_id and line in wanted
        ]
        if absent := sorted(wanted - {line for line, _ in found}, key=str):
            place = "the whole file" if absent[0] is None else f"line {absent[0]}"
            raise VetraError(f"{delivery.name} has no {check_id} finding on {place}.")
        (dismissing.restore if restore else dismissing.dismiss)(project, [each for _, each in found])
        count = len(found)
    click.echo(f"{'Restored' if restore else 'Dismissed'} {counted(count, 'finding')}.")


COMMANDS: list[click.Command] = [intake, findings, dismiss, *check_setup.COMMANDS, aligning.align]
