"""The checks as a step of analysis."""

from collections.abc import Callable, Collection
from functools import partial

from vetra.checks.bitext import Lookalike
from vetra.checks.catalogue import CHECKS
from vetra.checks.consistency import lines_to_probe
from vetra.checks.findings import Finding
from vetra.checks.rules import RULE_PREFIX, Rule
from vetra.checks.running import run_checks
from vetra.checks.scope import covers
from vetra.checks.terms import GlossaryTerm, Term, terms_for
from vetra.languages import same_language
from vetra.model import Delivery, DeliveryTexts, Tags
from vetra.progress import Progress
from vetra.workflows.analysis import Analysis, analyse
from vetra.workflows.checks.recording import disabled_for, replace_findings
from vetra.workflows.texts import all_deliveries
from vetra_db.change import Change
from vetra_db.queries import findings as queries
from vetra_db.queries.texts import current_versions
from vetra_db.rows import Connection, fetch
from vetra_db.tables.findings import rule

_BUILT_IN = {check.id for check in CHECKS}
_MOST_LOOKALIKES = 3


def stored_rules(connection: Connection) -> list[Rule]:
    return [
        Rule(row.name, row.kind, row.target_pattern, row.source_pattern, row.severity, row.lang)
        for row in fetch(connection, rule)
    ]


def check_again(change: Change, scopes: Collection[str | None], progress: Progress) -> None:
    """Rerun the checks in the languages for which a setting has changed."""
    deliveries = all_deliveries(change.connection)
    touched = [each for each in deliveries if any(covers(scope, each.lang) for scope in scopes)]
    analyse(change, touched, [CHECKING], progress)


def _prepare(connection: Connection, texts: DeliveryTexts) -> Callable[[], list[Finding]]:
    delivery = texts.delivery
    rules = [each.as_check() for each in stored_rules(connection) if covers(each.lang, delivery.lang)]
    disabled = disabled_for(connection, delivery.lang)
    return partial(
        run_checks,
        texts.source.texts,
        texts.targets,
        delivery.source_lang,
        delivery.lang,
        source_tags=_by_line(texts.source.tags) if _can_have_tags(texts) else {},
        target_tags=_by_line(texts.target_tags),
        terms=_terms(connection, delivery),
        lookalikes=_lookalikes(connection, texts),
        checks=[check for check in (*CHECKS, *rules) if check.id not in disabled],
    )


def _store(change: Change, texts: DeliveryTexts, findings: list[Finding] | None) -> None:
    replace_findings(
        change,
        texts.delivery,
        findings or (),
        lambda check: check in _BUILT_IN or check.startswith(RULE_PREFIX),
    )


def _can_have_tags(texts: DeliveryTexts) -> bool:
    """A text file cannot be blamed for lacking the tags of a source that came as XLIFF."""
    return any(texts.target_tags) or texts.delivery.file_name.lower().endswith(
        ("xlf", "xliff", "xlz", ".tmx")
    )


def _by_line(tags: list[Tags]) -> dict[int, Tags]:
    return {line: each for line, each in enumerate(tags) if each}


def _terms(connection: Connection, delivery: Delivery) -> list[Term]:
    langs = [
        lang
        for lang in queries.term_languages(connection)
        if same_language(lang, delivery.lang) or same_language(lang, delivery.source_lang)
    ]
    rows = queries.terms_in(connection, langs) if langs else ()
    terms = [GlossaryTerm((row.glossary_id, row.entry), row.lang, row.text, row.forbidden) for row in rows]
    return terms_for(terms, delivery.source_lang, delivery.lang)


def _lookalikes(connection: Connection, texts: DeliveryTexts) -> list[Lookalike]:
    """A few lines are looked up in every delivery of the source, and only the likeliest are read in full."""
    delivery = texts.delivery
    probes = {line: texts.targets[line] for line in lines_to_probe(texts.source.texts, texts.targets)}
    sharing = queries.deliveries_sharing(connection, delivery.id, delivery.source_set_id, probes)
    by_id = {each.id: each for each in all_deliveries(connection)} if sharing else {}
    return [
        Lookalike(
            other.name, other.lang, [row.text for row in current_versions(connection, other.segment_ids)]
        )
        for other in (by_id[each] for each in sharing[:_MOST_LOOKALIKES])
    ]


CHECKING = Analysis(_prepare, _store)
