"""Scores and raters."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.assessment.questions import Answers
from vetra.assessment.scale import OUT_OF
from vetra.assessment.score_rows import Numbering
from vetra.cli import sampling
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    language,
    plain,
    progress_line,
    with_project,
)
from vetra.errors import VetraError
from vetra.review_terms import MQM_CATEGORIES, MQM_PENALTIES
from vetra.wording import listed

if TYPE_CHECKING:
    from vetra.workflows.project import Project
    from vetra.workflows.ratings.raters import RaterStanding


@click.command("add-scores")
@with_project
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--delivery", metavar="NAME", help="The delivery that was rated.")
@click.option("--system", metavar="ID", help="The delivery's name in a file that covers several systems.")
@click.option("--ids", type=click.Choice([each.value for each in Numbering]), help="What the item ids mean.")
@click.option("--rated", type=click.Choice(["delivered", "current"]), help="Which text the raters saw.")
@click.option("--out-of", type=click.Choice(list(OUT_OF)), help="The top of the scale, if it is in doubt.")
@click.option("--rater", metavar="NAME", help="The rater, for a file that names none.")
@json_option
def add_scores(project: "Project", files: Sequence[Path], as_json: bool, **answers: str | None) -> None:
    """Load DA scores: Appraise exports, tables and returned rating workbooks.

    With --json, every row that was left out is listed.
    """
    from vetra.workflows.ratings import adding

    with progress_line() as progress:
        reports = adding.add_scores(project, files, Answers(**answers), progress=progress)
    if as_json:
        echo_json({"files": [asdict(report) for report in reports]})
        return
    for report in reports:
        click.echo(plain(f"{report.file_name} ({report.layout})"))
        for landing in report.landings:
            click.echo(plain(f"  {landing.delivery}: {landing.summary()}"))
        for reason, places in report.left_out.items():
            click.echo(plain(f"  {len(places):,} left out, {reason}: {listed(places, 3)}"))


@click.command("remove-scores")
@with_project
@click.argument("file", type=PATH)
def remove_scores(project: "Project", file: Path) -> None:
    """Take out the scores that came from one file."""
    from vetra.workflows.ratings import removing

    removing.remove_scores(project, file.name)
    click.echo(plain(f"Removed the scores from {file.name}."))


@click.command()
@with_project
@click.argument("line", type=click.IntRange(min=1))
@click.argument("score", type=float)
@delivery_option
@click.option("--sample", "for_sample", is_flag=True, help="Count it in the delivery's latest spot check.")
@click.option("--rater", default="", metavar="NAME", help="Who gives the score, if not you.")
@click.option("--comment", default="", help="What is wrong.")
@click.option("--category", type=click.Choice(MQM_CATEGORIES, case_sensitive=False), help="The error's kind.")
@click.option("--severity", type=click.Choice(list(MQM_PENALTIES)), help="Mark an error, and so for repair.")
def rate(
    project: "Project",
    line: int,
    score: float,
    delivery_name: str | None,
    for_sample: bool,
    rater: str,
    comment: str,
    category: str | None,
    severity: str | None,
) -> None:
    """Give one segment's current text a score from 0 to 100."""
    from vetra.workflows.ratings import rating
    from vetra.workflows.ratings.spot_checks import latest_spot_check
    from vetra.workflows.texts import one_delivery, segment_ids_at

    delivery = one_delivery(project, delivery_name)
    (segment_id,) = segment_ids_at(delivery, [line])
    if category and not severity:
        raise VetraError("An error needs a severity. Add --severity.")
    task = (
        latest_spot_check(project, delivery).task(segment_id) if for_sample else rating.RatingTask(segment_id)
    )
    rating.rate(project, task, rating.OwnRating(score, rater, comment, category, severity))
    click.echo(plain(f"Rated line {line:,} of {delivery.name}."))


@click.command()
@with_project
@click.option("--exclude", multiple=True, metavar="NAME", help="Stop counting this rater's scores.")
@click.option("--include", multiple=True, metavar="NAME", help="Count them again.")
@click.option("--lang", metavar="L", type=language, help="Only in this target language.")
@json_option
def raters(
    project: "Project", exclude: Sequence[str], include: Sequence[str], lang: str | None, as_json: bool
) -> None:
    """List the raters and how reliable they are, or exclude one."""
    from vetra.languages import base_language
    from vetra.workflows.ratings.raters import list_raters, rater_ids_named, set_excluded

    lang = lang and base_language(lang)
    excluding, including = (rater_ids_named(project, names, lang) for names in (exclude, include))
    if excluding:
        set_excluded(project, excluding, excluded=True)
    if including:
        set_excluded(project, including, excluded=False)
    standings = [each for each in list_raters(project) if lang in (None, each.lang)]
    if as_json:
        echo_json({"raters": [_as_json(each) for each in standings]})
    elif standings:
        headings = [
            "Rater",
            "Language",
            "Ratings",
            "Mean",
            "Spread",
            "Seconds",
            "Agreement",
            "Degraded items",
            "",
        ]
        echo_table(headings, [_as_row(each) for each in standings])
    else:
        click.echo("Nobody has rated anything yet. Load scores with add-scores.")


def _as_json(rater: "RaterStanding") -> dict[str, object]:
    profile = rater.profile
    return {
        "name": rater.name,
        "source_lang": rater.source_lang,
        "lang": rater.lang,
        "excluded": rater.excluded,
        "deliveries": rater.deliveries,
        "count": profile.count,
        **profile.scale._asdict(),
        "seconds_per_item": profile.seconds_per_item,
        "agreement": profile.agreement._asdict(),
        "degraded_test": profile.degraded_test._asdict(),
    }


def _as_row(rater: "RaterStanding") -> list[object]:
    from vetra.assessment.descriptions import describe_degraded_test

    profile = rater.profile
    seconds, correlation = profile.seconds_per_item, profile.agreement.correlation
    return [
        rater.name,
        rater.lang,
        profile.count,
        f"{profile.scale.mean:.1f}",
        f"{profile.scale.spread:.1f}",
        None if seconds is None else f"{seconds:.0f}",
        None if correlation is None else f"{correlation:.2f}",
        describe_degraded_test(profile.degraded_test),
        "excluded" * rater.excluded,
    ]


COMMANDS: list[click.Command] = [add_scores, remove_scores, rate, raters, *sampling.COMMANDS]
