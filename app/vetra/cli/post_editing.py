"""Post-edit evidence, and ruling on it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli import engine_sheets
from vetra.cli.desktop import print_pdf
from vetra.cli.options import (
    PATH,
    delivery_option,
    echo_json,
    echo_table,
    json_option,
    overwrite_option,
    plain,
    with_project,
)
from vetra.errors import VetraError
from vetra.wording import counted, listed

if TYPE_CHECKING:
    from vetra.model import Delivery
    from vetra.postedit.groups import Group
    from vetra.workflows.postedit.evidence import Evidence
    from vetra.workflows.project import Project

_MOST_ROWS = 10

_against_option = click.option("--against", metavar="NAME", help="Another delivery, which it may copy.")


@click.command()
@with_project
@delivery_option
@_against_option
@json_option
def evidence(project: Project, delivery_name: str | None, against: str | None, as_json: bool) -> None:
    """Show the evidence that a delivery was post-edited, or copied."""
    from vetra.workflows.postedit.evidence import evidence_on
    from vetra.workflows.texts import one_delivery

    delivery = one_delivery(project, delivery_name)
    found = _compared(project, delivery, against) if against else evidence_on(project, delivery)
    if as_json:
        echo_json(_as_json(found))
    else:
        _echo_evidence(found)


@click.command("evidence-report")
@with_project
@click.option("--out", type=PATH, required=True, metavar="FILE", help="A .html or .pdf file.")
@delivery_option
@_against_option
@click.option(
    "--internal", is_flag=True, help="Include what a vendor must not see: MT and unconfirmed flags."
)
@overwrite_option
def evidence_report(
    project: Project,
    out: Path,
    delivery_name: str | None,
    against: str | None,
    internal: bool,
    overwrite: bool,
) -> None:
    """Write the evidence as one file, to send with a dispute."""
    from vetra.workflows.postedit.reporting import Audience, evidence_page, page_of, save_page
    from vetra.workflows.texts import one_delivery

    delivery = one_delivery(project, delivery_name)
    audience = Audience.INTERNAL if internal or against else Audience.VENDOR
    if against:
        page = page_of(_compared(project, delivery, against), audience)
    else:
        page = evidence_page(project, delivery, audience)
    save_page(page, out, print_pdf, overwrite=overwrite)
    readers = "Its vendor may see it." if audience is Audience.VENDOR else "It is not for vendors."
    click.echo(f"Wrote {out}. {readers}")


@click.command("mt-flags")
@with_project
@click.argument("ruling", type=click.Choice(["confirm", "dismiss", "reopen"]))
@click.argument("lines", type=int, nargs=-1)
@delivery_option
@click.option("--doc", "docs", metavar="ID", multiple=True, help="The open flags in this document.")
@click.option("--translator", "translators", metavar="NAME", multiple=True, help="Those in their work.")
@click.option("--all", "everything", is_flag=True, help="Those in the whole delivery.")
@click.option("--declared", is_flag=True, help="The segments that the file itself marks as MT.")
def mt_flags(
    project: Project,
    ruling: str,
    lines: tuple[int, ...],
    delivery_name: str | None,
    docs: tuple[str, ...],
    translators: tuple[str, ...],
    everything: bool,
    declared: bool,
) -> None:
    """Confirm or dismiss post-edit flags. Confirmed ones go back."""
    from vetra.workflows.postedit import ruling as rulings
    from vetra.workflows.postedit.evidence import evidence_on
    from vetra.workflows.postedit.flags import Ruling
    from vetra.workflows.texts import one_delivery, segment_ids_at

    if sum(map(bool, [lines, docs or translators, everything, declared])) != 1:
        raise VetraError(
            "Say which flags, in one way: line numbers, --doc, --translator, --all or --declared."
        )
    delivery = one_delivery(project, delivery_name)
    if lines:
        count = rulings.rule_on_segments(project, segment_ids_at(delivery, lines), Ruling(ruling))
    elif declared:
        count = rulings.rule_on_declared(project, delivery.segment_ids, Ruling(ruling))
    else:
        found = evidence_on(project, delivery)
        groups = [*_named(found.documents, docs), *_named(found.translators, translators)] or [found.whole]
        count = rulings.rule_on_open_flags(project, found.segment_ids(groups), Ruling(ruling))
    click.echo(Ruling(ruling).outcome(count))


def _named(groups: list[Group], names: tuple[str, ...]) -> list[Group]:
    by_name = {each.name: each for each in groups}
    if unknown := [name for name in names if name not in by_name]:
        raise VetraError(f'The delivery has no "{unknown[0]}". It has {listed(list(by_name)) or "none"}.')
    return [by_name[name] for name in names]


def _compared(project: Project, delivery: Delivery, other_name: str) -> Evidence:
    from vetra.workflows.postedit.comparing import compare_deliveries
    from vetra.workflows.texts import one_delivery

    return compare_deliveries(project, delivery, one_delivery(project, other_name))


def _as_json(found: Evidence) -> dict[str, object]:
    from vetra.workflows.postedit.reporting import flores_of

    def counts(group: Group) -> dict[str, object]:
        return {
            key: getattr(group, key)
            for key in ("name", "size", "share", "open_flags", "confirmed", "declared")
        }

    summary = found.summary
    stated = "verdict", "engine", "share", "low", "high", "checked", "explanation", "advice"
    return {
        **counts(found.whole),
        **{key: getattr(summary, key) for key in stated},
        "unedited": found.unedited,
        "flores": flores_of(found)._asdict(),
        "engines": [engine._asdict() for engine in summary.engines],
        "documents": list(map(counts, found.documents)),
        "translators": list(map(counts, found.translators)),
        "most_telling": [
            {"line": each.segment.line, "engine": each.engine, "inherited": each.inherited}
            for each in found.examples
        ],
    }


def _echo_evidence(found: Evidence) -> None:
    from vetra.workflows.postedit.reporting import flores_of

    summary = found.summary
    for line in [
        f"{found.delivery.name}: {summary.headline}.",
        summary.explanation,
        *summary.advice,
        *found.remarks,
    ]:
        click.echo(plain(line))
    if found.whole.declared:
        click.echo(
            f"The file itself marks {counted(found.whole.declared, 'segment')} as machine translation."
        )
    if not summary.checked:
        return
    click.echo(f"For reference: {flores_of(found).description}\n")
    echo_table(
        ["Compared with", "Lines", "Likeness", "Identical", "Traced to it"],
        [[name, covered, f"{alike or 0:.0%}", *rest] for name, covered, alike, *rest in summary.engines],
    )
    for heading, groups in ("Document", found.documents), ("Translator", found.translators):
        suspected = [each for each in groups if each.share]
        if worst := sorted(suspected, key=lambda each: -(each.share or 0))[:_MOST_ROWS]:
            click.echo()
            echo_table(
                [heading, "Segments", "Share", "Open flags", "Confirmed"],
                [
                    [each.name, each.size, f"{each.share:.0%}", each.open_flags, each.confirmed]
                    for each in worst
                ],
            )
    if found.examples:
        click.echo(
            f"\nMost telling lines: {listed([each.segment.line for each in found.examples], _MOST_ROWS)}."
        )


COMMANDS: list[click.Command] = [*engine_sheets.COMMANDS, evidence, mt_flags, evidence_report]
