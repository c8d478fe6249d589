"""Turning checks on and off, and the QA lead's own rules."""

from dataclasses import asdict, dataclass

from vetra.checks.names import KINDS, REALIGNED, Kind, check_name
from vetra.checks.rules import RULE_PREFIX, Rule
from vetra.checks.running import run_checks
from vetra.checks.scope import covers
from vetra.errors import VetraError
from vetra.languages import language_name
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.text import Span
from vetra.wording import listed
from vetra.workflows.checks.running import check_again, stored_rules
from vetra.workflows.project import Project
from vetra.workflows.texts import delivery_texts
from vetra_db.queries.findings import current_findings
from vetra_db.rows import fetch, fetch_one
from vetra_db.tables import findings as tables


@dataclass(frozen=True)
class CheckSetup:
    rules: list[Rule]
    disabled: list[tuple[str, str | None]]  # a check's id, and the language or None for all

    @property
    def kinds(self) -> list[Kind]:
        return [*KINDS, *(Kind(RULE_PREFIX + rule.name, rule.name, rule.description) for rule in self.rules)]

    def disabled_in(self, check_id: str) -> list[str | None]:
        return [lang for each, lang in self.disabled if each == check_id]

    def id_of(self, typed: str) -> str:
        """The id of the check or rule with this id or name."""
        for kind in (*self.kinds, Kind(REALIGNED, "Realigned", "")):
            if typed.casefold() in (kind.id.casefold(), kind.name.casefold()):
                return kind.id
        raise VetraError(f'There is no check "{typed}". There are {listed([k.id for k in self.kinds], 99)}.')


def check_setup(project: Project) -> CheckSetup:
    with project.reading() as connection:
        disabled = [(row.check_id, row.lang) for row in fetch(connection, tables.disabled_check)]
        return CheckSetup(stored_rules(connection), disabled)


def turn_off(project: Project, check_id: str, lang: str | None, *, progress: Progress = unwatched) -> None:
    with project.change(f"Turn off “{check_name(check_id)}” for {scope_name(lang)}") as change:
        if not fetch_one(change.connection, tables.disabled_check, check_id=check_id, lang=lang):
            change.insert_row(tables.disabled_check, check_id=check_id, lang=lang)
            check_again(change, [lang], progress)


def turn_on(project: Project, check_id: str, lang: str | None, *, progress: Progress = unwatched) -> None:
    with project.change(f"Turn on “{check_name(check_id)}” for {scope_name(lang)}") as change:
        rows = fetch(change.connection, tables.disabled_check, check_id=check_id)
        if wider := [row.lang for row in rows if lang and row.lang != lang and covers(row.lang, lang)]:
            raise VetraError(f"“{check_name(check_id)}” is off for {scope_name(wider[0])}. Turn it on there.")
        lifted = [row for row in rows if lang is None or (row.lang and covers(lang, row.lang))]
        change.delete(tables.disabled_check, id=[row.id for row in lifted])
        check_again(change, [row.lang for row in lifted], progress)


def save_rule(
    project: Project, rule: Rule, replacing: str | None = None, *, progress: Progress = unwatched
) -> int:
    """Add a rule, or put it in the place of the one named. Returns how many findings it has."""
    rule.validate()
    with project.change(f"{'Change' if replacing else 'Add'} the rule “{rule.name}”") as change:
        old = fetch_one(change.connection, tables.rule, name=replacing) if replacing else None
        if rule.name != replacing and fetch_one(change.connection, tables.rule, name=rule.name):
            raise VetraError(
                f"There is a rule “{rule.name}” already. Choose another name, or remove that one."
            )
        if old:
            change.update_row(tables.rule, old.id, **asdict(rule))
        else:
            change.insert_row(tables.rule, **asdict(rule))
        check_again(change, [rule.lang, old.lang] if old else [rule.lang], progress)
        return len(current_findings(change.connection, check_id=RULE_PREFIX + rule.name, dismissed_by=None))


def remove_rule(project: Project, name: str, *, progress: Progress = unwatched) -> None:
    with project.change(f"Remove the rule “{name}”") as change:
        if not (old := fetch_one(change.connection, tables.rule, name=name)):
            known = listed([rule.name for rule in stored_rules(change.connection)]) or "none"
            raise VetraError(f"There is no rule “{name}”. The project has {known}.")
        change.delete(tables.rule, id=old.id)
        change.delete(tables.waiver, check_id=RULE_PREFIX + name)
        change.delete(tables.disabled_check, check_id=RULE_PREFIX + name)
        check_again(change, [old.lang], progress)


def try_rule(project: Project, rule: Rule, delivery: Delivery) -> list[tuple[int, str, tuple[Span, ...]]]:
    """The lines, from 1, that a rule would flag, with their text and spans. Nothing is stored."""
    rule.validate()
    with project.reading() as connection:
        texts = delivery_texts(connection, delivery)
    found = run_checks(
        texts.source.texts, texts.targets, delivery.source_lang, delivery.lang, checks=[rule.as_check()]
    )
    if found and found[0].line is None:
        raise VetraError(found[0].message)
    return [(each.line + 1, texts.targets[each.line], each.spans) for each in found if each.line is not None]


def scope_name(lang: str | None) -> str:
    return language_name(lang) if lang else "all languages"
