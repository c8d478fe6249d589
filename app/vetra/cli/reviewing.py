"""Listing segments, and deciding on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from vetra.cli.options import delivery_option, echo_json, json_option, plain, progress_line, with_project
from vetra.marks import FILTERS, Mark, band_of
from vetra.review_terms import MQM_CATEGORIES, MQM_PENALTIES, Verdict
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.workflows.listing import Listed
    from vetra.workflows.project import Project


@click.command()
@with_project
@delivery_option
@click.option("--flagged", is_flag=True, help="The same as --filter flagged.")
@click.option("--filter", "filter_key", type=click.Choice(list(FILTERS)), default="all")
@click.option("--search", default="", help="Only segments with this text, on either side and in any case.")
@click.option(
    "--sort", metavar="COLUMN", help="da, da_z, closeness, post_edit_probability or a measure; lowest first."
)
@json_option
def segments(
    project: Project,
    delivery_name: str | None,
    flagged: bool,
    filter_key: str,
    search: str,
    sort: str | None,
    as_json: bool,
) -> None:
    """List segments with their scores and findings."""
    from vetra.workflows.browsing import SegmentIndex, SegmentQuery
    from vetra.workflows.listing import list_segments
    from vetra.workflows.texts import list_deliveries
    from vetra.workflows.viewing import fill_metrics

    delivery_ids = tuple(delivery.id for delivery in list_deliveries(project, delivery_name))
    query = SegmentQuery(delivery_ids, "flagged" if flagged else filter_key, search, sort=sort)
    index = SegmentIndex(project)
    scope = index.scope(query)
    with progress_line() as progress:
        fill_metrics(project, scope.tolist(), progress=progress)
    for listed in list_segments(project, index.arrange(scope, query).tolist()):
        if as_json:
            echo_json(_as_json(listed))
        else:
            click.echo(_as_text(listed))


def _as_json(listed: Listed) -> dict[str, object]:
    segment, marks = listed.segment, listed.segment.marks
    return {
        "delivery": segment.delivery.name,
        "line": segment.line,
        "doc": segment.doc,
        "id": segment.key,
        "translator": segment.translator,
        "source": segment.source,
        "target": segment.target,
        "da": segment.da,
        "da_z": segment.da_z,
        "raters": segment.raters or 0,
        "band": band_of(marks),
        "declared_mt": Mark.DECLARED_MT in marks,
        "findings": _findings(listed),
        "closeness": segment.closeness,
        "closest_engine": segment.closest_engine,
        "post_edit": {
            "probability": segment.post_edit_probability,
            "flagged": Mark.POST_EDITED in marks,
            "engine": segment.post_edit_engine,
            "unedited": Mark.UNEDITED_MT in marks,
            "confirmed": Mark.MT_CONFIRMED in marks,
        },
        "decision": "accept" if Mark.ACCEPTED in marks else "repair" if Mark.SEND_BACK in marks else None,
        "next_batch": FILTERS["to-repair"].matches(int(marks)),
        "predicted_da": segment.measures.get("predicted_da"),
        "measures": segment.measures,
    }


def _findings(listed: Listed) -> list[dict[str, str]]:
    return [
        *(
            {"check": each.check, "severity": each.severity, "message": each.message}
            for each in listed.findings
        ),
        *({"check": each.check, "severity": "warning", "message": each.message} for each in listed.concerns),
    ]


def _as_text(listed: Listed) -> str:
    segment = listed.segment
    states = [each.name.lower().replace("_", " ") for each in segment.marks if each.name]
    score = "unscored" if segment.da is None else f"DA {segment.da:.1f}"
    lines = [
        f"{segment.delivery.name}:{segment.line}  {', '.join([score, *states])}",
        f"  {segment.source}",
        f"  {segment.target}",
        *(f"  {finding['severity']}: {finding['message']}" for finding in _findings(listed)),
    ]
    return "\n".join(map(plain, lines))


@click.command()
@with_project
@click.argument("verdict", type=click.Choice([each.value for each in Verdict]))
@click.argument("lines", type=int, nargs=-1, required=True)
@delivery_option
@click.option("--category", type=click.Choice(MQM_CATEGORIES, case_sensitive=False))
@click.option("--severity", type=click.Choice(list(MQM_PENALTIES), case_sensitive=False))
@click.option("--note", default="", help="The vendor sees it, if the segment goes back.")
def decide(
    project: Project,
    verdict: str,
    lines: tuple[int, ...],
    delivery_name: str | None,
    category: str | None,
    severity: str | None,
    note: str,
) -> None:
    """Accept lines, or mark them for repair."""
    from vetra.model import Decision
    from vetra.workflows.decisions import decide
    from vetra.workflows.texts import one_delivery, segment_ids_at

    segment_ids = segment_ids_at(one_delivery(project, delivery_name), lines)
    decide(project, segment_ids, Decision(Verdict(verdict), category, severity, note))
    click.echo(f"{counted(len(segment_ids), 'segment')}: {verdict}.")


@click.command()
@with_project
@click.argument("line", type=int)
@click.argument("text")
@delivery_option
def correct(project: Project, line: int, text: str, delivery_name: str | None) -> None:
    """Give a line your own text, as a new version."""
    from vetra.workflows.correcting import correct
    from vetra.workflows.texts import one_delivery, segment_ids_at

    (segment_id,) = segment_ids_at(one_delivery(project, delivery_name), [line])
    click.echo(
        f"Line {line} is corrected."
        if correct(project, {segment_id: text})
        else f"Line {line} already reads so."
    )


COMMANDS: list[click.Command] = [segments, decide, correct]
