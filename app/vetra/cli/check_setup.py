"""Turning checks on and off, own rules, and glossaries."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.checks.findings import SEVERITIES, Severity
from vetra.cli.options import (
    PATH,
    echo_json,
    echo_table,
    json_option,
    language,
    plain,
    progress_line,
    with_project,
)
from vetra.wording import counted

if TYPE_CHECKING:
    from vetra.workflows.project import Project


_scope_option = click.option("--lang", metavar="L", type=language, help="Only in this language.")


@click.command()
@with_project
@click.option("--off", metavar="CHECK", help="Turn this check off.")
@click.option("--on", metavar="CHECK", help="Turn it on again.")
@_scope_option
@json_option
def checks(project: "Project", off: str | None, on: str | None, lang: str | None, as_json: bool) -> None:
    """List the checks, rules and glossaries, or turn a check off or on."""
    from vetra.workflows.checks import configuring
    from vetra.workflows.checks.glossaries import list_glossaries

    if off and on:
        raise click.UsageError("Give --off or --on, not both.")
    if typed := off or on:
        check_id = configuring.check_setup(project).id_of(typed)
        with progress_line() as progress:
            (configuring.turn_off if off else configuring.turn_on)(project, check_id, lang, progress=progress)
        if not as_json:
            click.echo(plain(f"{check_id} is {'off' if off else 'on'} for {configuring.scope_name(lang)}."))
            return
    setup, glossaries = configuring.check_setup(project), list_glossaries(project)
    if as_json:
        kinds = [{**kind._asdict(), "off_for": setup.disabled_in(kind.id)} for kind in setup.kinds]
        echo_json({"checks": kinds, "glossaries": [asdict(each) for each in glossaries]})
        return
    rows = [
        [kind.id, ", ".join(lang or "all" for lang in setup.disabled_in(kind.id)), kind.description]
        for kind in setup.kinds
    ]
    echo_table(["Check", "Off for", "What it finds"], rows)
    for glossary in glossaries:
        click.echo(plain(f"Glossary {glossary.name}: {glossary}."))


@click.command("add-rule")
@with_project
@click.argument("name")
@click.option("--forbid", metavar="PATTERN", help="The translation must not match this.")
@click.option("--require", metavar="PATTERN", help="The translation must match this.")
@click.option("--if-source", default="", metavar="PATTERN", help="Only where the source matches this.")
@click.option("--severity", type=click.Choice(SEVERITIES), default="warning", show_default=True)
@_scope_option
@click.option("--replace", is_flag=True, help="Change the rule of this name.")
def add_rule(
    project: "Project",
    name: str,
    forbid: str | None,
    require: str | None,
    if_source: str,
    severity: Severity,
    lang: str | None,
    replace: bool,
) -> None:
    """Add a check of your own, as a regular expression."""
    from vetra.checks.rules import Rule
    from vetra.workflows.checks.configuring import save_rule

    if (forbid is None) == (require is None):
        raise click.UsageError("Give either --forbid or --require.")
    rule = Rule(
        name, "require" if forbid is None else "forbid", forbid or require or "", if_source, severity, lang
    )
    with progress_line() as progress:
        found = save_rule(project, rule, name if replace else None, progress=progress)
    click.echo(plain(f"{rule.description} It has {counted(found, 'finding')}."))


@click.command("remove-rule")
@with_project
@click.argument("name")
def remove_rule(project: "Project", name: str) -> None:
    """Remove a rule and its findings."""
    from vetra.workflows.checks.configuring import remove_rule

    with progress_line() as progress:
        remove_rule(project, name, progress=progress)
    click.echo(plain(f"The rule {name} is removed."))


@click.command("add-glossary")
@with_project
@click.argument("file", type=PATH)
@click.option("--source-lang", metavar="L", type=language, help="For a table that does not name it.")
@click.option("--lang", metavar="L", type=language, help="For a table that does not name it.")
def add_glossary(project: "Project", file: Path, source_lang: str | None, lang: str | None) -> None:
    """Check required and forbidden terms from a table or a TBX file."""
    from vetra.workflows.checks.glossaries import add_glossary

    with progress_line() as progress:
        added = add_glossary(project, file, source_lang, lang, progress=progress)
    for line in added.report():
        click.echo(plain(line))


@click.command("remove-glossary")
@with_project
@click.argument("name")
def remove_glossary(project: "Project", name: str) -> None:
    """Remove a glossary and its findings."""
    from vetra.workflows.checks.glossaries import remove_glossary

    with progress_line() as progress:
        remove_glossary(project, name, progress=progress)
    click.echo(plain(f"The glossary {name} is removed."))


COMMANDS: list[click.Command] = [checks, add_rule, remove_rule, add_glossary, remove_glossary]
