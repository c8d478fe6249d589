"""The `status` and `sign-off` commands."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from vetra.cli.options import delivery_option, echo_json, echo_table, json_option, plain, with_project
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.overview.standing import DeliveryStatus
    from vetra.workflows.project import Project

# 1 is a refusal and 2 a wrong command line, which a pipeline must be able to tell from this.
_FAILS_CRITERIA = 3


@click.command()
@with_project
@delivery_option
@json_option
@click.option("--check", is_flag=True, help="End with status 3 if a delivery fails the project's criteria.")
def status(project: "Project", delivery_name: str | None, as_json: bool, check: bool) -> None:
    """Show where each delivery stands, and what to do next."""
    from vetra.workflows.overview.status import delivery_statuses

    statuses = delivery_statuses(project, delivery_name)
    if as_json:
        echo_json({"deliveries": [_as_json(each) for each in statuses]})
    elif statuses:
        _echo_board(sorted(statuses, key=lambda each: each.urgency, reverse=True))
    else:
        click.echo(f"{project.path.name} has no deliveries yet. Import one first.")
    if check and (failing := [each for each in statuses if each.fails]):
        for each in failing:
            for reason in each.failures.values():
                click.echo(f"{plain(each.facts.delivery.name)}: {reason}.", err=True)
        click.echo(f"{counted(len(failing), 'delivery fails', 'deliveries fail')} the criteria.", err=True)
        raise SystemExit(_FAILS_CRITERIA)


def _echo_board(statuses: list["DeliveryStatus"]) -> None:
    counts = ["defective", "suspect", "unscored", "errors", "warnings"]
    rows = [
        [
            each.facts.delivery.name,
            each.facts.delivery.lang,
            each.facts.delivery.vendor,
            each.facts.delivery.size,
            *map(each.facts.count, counts),
            each.facts.post_editing.verdict,
            each.next_step.text,
        ]
        for each in statuses
    ]
    echo_table(
        ["Delivery", "Language", "Vendor", "Segments", *map(str.title, counts), "Post-editing", "Next"], rows
    )


def _as_json(status: "DeliveryStatus") -> dict[str, object]:
    facts, delivery, screened = status.facts, status.facts.delivery, status.facts.post_editing
    counts = ["defective", "suspect", "ok", "unscored", "errors", "warnings", "flagged"]
    return {
        "name": delivery.name,
        "lang": delivery.lang,
        "source_lang": delivery.source_lang,
        "vendor": delivery.vendor,
        "segments": delivery.size,
        **{key: facts.count(key) for key in counts},
        "post_editing": {
            key: getattr(screened, key) for key in ("verdict", "share", "engine", "low", "high")
        },
        "spot_check": facts.spot_check and facts.spot_check.verdict,
        "round": facts.round,
        "open_repairs": facts.count("open-repairs"),
        "fails": status.fails,
        "failures": status.failures,
        "sign_off": status.sign_off and asdict(status.sign_off),
        "next": status.next_step.text,
    }


@click.command("sign-off")
@with_project
@delivery_option
@click.option("--reason", default="", metavar="TEXT", help="Why, if the delivery is not ready: an override.")
@click.option("--withdraw", is_flag=True, help="Take a sign-off back.")
def sign_off(project: "Project", delivery_name: str | None, reason: str, withdraw: bool) -> None:
    """Sign a delivery off, or override the criteria with a reason."""
    from vetra.workflows.overview import signing
    from vetra.workflows.texts import one_delivery

    delivery = one_delivery(project, delivery_name)
    if withdraw:
        signing.withdraw_sign_off(project, [delivery])
    else:
        signing.sign_off(project, [delivery], reason)
    click.echo(f"{plain(delivery.name)} is {'not ' if withdraw else ''}signed off.")
