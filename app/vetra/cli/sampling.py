"""Spot checks, and sending segments out to be rated."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.assessment.sampling import DEFAULT_AQL, LARGEST_SEED, iso_plan, margin_plan
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    json_option,
    overwrite_option,
    plain,
    progress_line,
    with_project,
)
from vetra.errors import VetraError
from vetra.marks import FILTERS

if TYPE_CHECKING:
    from vetra.workflows.project import Project
    from vetra.workflows.ratings.spot_checks import SpotCheck

_PERCENT = click.FloatRange(0, 100, min_open=True, max_open=True)


@click.command()
@with_project
@delivery_option
@click.option("--aql", type=float, help=f"Size it by ISO 2859-1 at this AQL.  [default: {DEFAULT_AQL}]")
@click.option("--margin", type=_PERCENT, help="Size it by this margin of error, in percentage points.")
@click.option("--tolerate", type=_PERCENT, help="With --margin: the highest acceptable defect rate, in %.")
@click.option("--seed", type=click.IntRange(1, LARGEST_SEED), help="The same seed draws the same lines.")
@click.option("--more", is_flag=True, help="Double the latest sample, where it left the question open.")
@json_option
def sample(
    project: "Project",
    delivery_name: str | None,
    aql: float | None,
    margin: float | None,
    tolerate: float | None,
    seed: int | None,
    more: bool,
    as_json: bool,
) -> None:
    """Draw a sample of a delivery for a spot check."""
    from vetra.workflows.ratings import spot_checks
    from vetra.workflows.stored_settings import read_settings
    from vetra.workflows.texts import one_delivery

    if sum([aql is not None, bool(margin), more]) > 1 or (tolerate and not margin):
        raise VetraError("Give only one of --aql, --margin and --more, and --tolerate only with --margin.")
    delivery = one_delivery(project, delivery_name)
    if more:
        check = spot_checks.sample_more(project, spot_checks.latest_spot_check(project, delivery))
    elif margin:
        tolerated = tolerate or read_settings(project).most_defect_percent
        plan = margin_plan(delivery.size, margin / 100, tolerated / 100)
        check = spot_checks.draw_sample(project, delivery, plan, seed)
    else:
        plan = iso_plan(delivery.size, DEFAULT_AQL if aql is None else aql)
        check = spot_checks.draw_sample(project, delivery, plan, seed)
    if as_json:
        echo_json(_as_json(check))
    else:
        _echo(check)
        click.echo(
            "Rate it in the window or with rate --sample, or send it out with export-ratings --sample."
        )


@click.command("spot-checks")
@with_project
@delivery_option
@json_option
def spot_checks(project: "Project", delivery_name: str | None, as_json: bool) -> None:
    """Show each sample's verdict, defect rate and MQM penalty."""
    from vetra.assessment.descriptions import describe_penalty
    from vetra.workflows.ratings.spot_checks import delivery_penalty, list_spot_checks
    from vetra.workflows.texts import list_deliveries

    deliveries = list_deliveries(project, delivery_name)
    checks = [check for delivery in deliveries for check in list_spot_checks(project, delivery)]
    penalties = {each.name: found for each in deliveries if (found := delivery_penalty(project, each))}
    if as_json:
        mqm = {name: penalty.figures() for name, penalty in penalties.items()}
        echo_json({"spot_checks": [_as_json(check) for check in checks], "mqm": mqm})
        return
    for check in checks:
        _echo(check)
    if not checks:
        click.echo("There is no spot check yet. Draw one with `vetra sample`.")
    for name, penalty in penalties.items():
        click.echo(plain(f"{name}, all marks so far over the whole text: {describe_penalty(penalty)}"))


@click.command("export-ratings")
@with_project
@click.option("--out", "folder", type=PATH, required=True, help="The folder to write to.")
@delivery_option
@click.option("--sample", "of_sample", is_flag=True, help="The delivery's latest sample.")
@click.option(
    "--worst", type=click.IntRange(min=1), metavar="N", help="The N segments most likely to be bad."
)
@click.option("--round", "round_number", type=click.IntRange(min=1), help="The repairs of this round.")
@click.option("--filter", "filter_key", type=click.Choice(list(FILTERS)), help="The segments in this filter.")
@click.option("--rater", default="", metavar="NAME", help="Fill in the rater's name in a workbook.")
@click.option("--appraise", is_flag=True, help="Write an Appraise campaign in place of a workbook.")
@click.option(
    "--raters", type=click.IntRange(1, 20), default=1, help="With --appraise: raters for each item."
)
@overwrite_option
def export_ratings(
    project: "Project",
    folder: Path,
    delivery_name: str | None,
    of_sample: bool,
    worst: int | None,
    round_number: int | None,
    filter_key: str | None,
    rater: str,
    appraise: bool,
    raters: int,
    overwrite: bool,
) -> None:
    """Send segments out to be rated; add-scores reads the answers back."""
    from vetra.workflows.browsing import SegmentIndex, SegmentQuery
    from vetra.workflows.ratings import sending
    from vetra.workflows.ratings.spot_checks import latest_spot_check
    from vetra.workflows.ratings.worst_first import worst_first
    from vetra.workflows.texts import list_deliveries, one_delivery

    if sum(map(bool, (of_sample, worst, round_number, filter_key))) > 1:
        raise VetraError("Give only one of --sample, --worst, --round and --filter.")
    form = sending.AsAppraiseCampaign(raters) if appraise else sending.AsWorkbook(rater)
    delivery_ids = tuple(delivery.id for delivery in list_deliveries(project, delivery_name))
    selection: sending.Selection
    if of_sample:
        selection = latest_spot_check(project, one_delivery(project, delivery_name))
    elif worst:
        selection = [each.id for each in worst_first(project, one_delivery(project, delivery_name), worst)]
    elif round_number:
        selection = sending.Round(round_number, delivery_ids)
    else:
        selection = SegmentIndex(project).select(SegmentQuery(delivery_ids, filter_key or "all")).tolist()
    with progress_line() as progress:
        paths = sending.send_for_rating(
            project, selection, folder, form, overwrite=overwrite, progress=progress
        )
    for path in paths:
        click.echo(plain(f"Wrote {path}"))


def _echo(check: "SpotCheck") -> None:
    from vetra.assessment import descriptions as words

    result = check.result
    click.echo(plain(f"{check.delivery.name}, seed {check.seed}: {words.verdict_title(result)}"))
    lines = [
        words.describe_result(result),
        words.describe_plan(result.plan),
        words.describe_risks(result.plan),
    ]
    for line in lines + ([words.describe_penalty(check.penalty)] if check.penalty else []):
        click.echo(f"  {line}")


def _as_json(check: "SpotCheck") -> dict[str, object]:
    result = check.result
    return {
        "delivery": check.delivery.name,
        "seed": check.seed,
        **asdict(result.plan),
        "lines": sorted(check.delivery.segment_ids.index(each) + 1 for each in check.segment_ids),
        "rated": result.rated,
        "defects": result.defects,
        "verdict": result.verdict,
        "defect_rate": result.estimate and asdict(result.estimate),
        "mqm": check.penalty and check.penalty.figures(),
    }


COMMANDS: list[click.Command] = [sample, spot_checks, export_ratings]
