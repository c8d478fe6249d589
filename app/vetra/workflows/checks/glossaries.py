"""Adding and removing glossaries."""

from dataclasses import dataclass
from pathlib import Path

from vetra.checks.terms import terms_for
from vetra.errors import VetraError
from vetra.formats.glossary import read_glossary
from vetra.formats.limits import read_bytes
from vetra.formats.values import SkippedRow
from vetra.languages import base_language, language_name
from vetra.model import UNKNOWN_LANGUAGE
from vetra.progress import Progress, unwatched
from vetra.wording import counted, listed
from vetra.workflows.checks.running import check_again
from vetra.workflows.project import Project
from vetra.workflows.texts import all_deliveries
from vetra_db.change import Change
from vetra_db.queries.findings import glossary_sizes
from vetra_db.rows import Connection, fetch_columns, fetch_one
from vetra_db.tables.findings import glossary, term


@dataclass(frozen=True)
class GlossarySummary:
    name: str
    entries: int
    forbidden: int
    langs: list[str]

    def __str__(self) -> str:
        langs = listed([language_name(lang) for lang in self.langs])
        forbidden = f", with {counted(self.forbidden, 'forbidden term')}" if self.forbidden else ""
        return f"{counted(self.entries, 'entry', 'entries')} in {langs}{forbidden}"


@dataclass(frozen=True)
class AddedGlossary:
    summary: GlossarySummary
    applies_to: int  # deliveries
    skipped: list[SkippedRow]

    def report(self) -> list[str]:
        return [
            f"{self.summary.name}: {self.summary}.",
            f"It applies to {counted(self.applies_to, 'delivery', 'deliveries')}.",
            *(f"Left out {row.place}: {row.reason}." for row in self.skipped),
        ]


def list_glossaries(project: Project) -> list[GlossarySummary]:
    with project.reading() as connection:
        return _summaries(connection)


def add_glossary(
    project: Project,
    path: Path,
    source_lang: str | None = None,
    lang: str | None = None,
    *,
    progress: Progress = unwatched,
) -> AddedGlossary:
    """It replaces a glossary of the same file name. The project's only language need not be named."""
    with project.change(f"Add the glossary {path.name}") as change:
        deliveries = all_deliveries(change.connection)
        source_lang = source_lang or _only({each.source_lang for each in deliveries})
        read = read_glossary(
            path.name, read_bytes(path), source_lang, lang, _only({each.lang for each in deliveries})
        )
        replaced = _delete(change, path.name)
        entries, langs, texts, forbidden = zip(*read.terms, strict=True)
        glossary_id = change.insert_row(glossary, name=path.name)
        change.insert(
            term,
            glossary_id=[glossary_id] * len(texts),
            entry=entries,
            lang=langs,
            text=texts,
            forbidden=forbidden,
        )
        _check_again(change, {*replaced, *langs}, progress)
        summary = next(each for each in _summaries(change.connection) if each.name == path.name)
    pairs = {(each.source_lang, each.lang) for each in deliveries}
    served = {pair for pair in pairs if terms_for(read.terms, *pair)}
    return AddedGlossary(
        summary, sum((each.source_lang, each.lang) in served for each in deliveries), read.skipped
    )


def remove_glossary(project: Project, name: str, *, progress: Progress = unwatched) -> None:
    with project.change(f"Remove the glossary {name}") as change:
        if not (langs := _delete(change, name)):
            known = listed([each.name for each in _summaries(change.connection)]) or "none"
            raise VetraError(f'There is no glossary "{name}". The project has {known}.')
        _check_again(change, langs, progress)


def _check_again(change: Change, langs: set[str], progress: Progress) -> None:
    check_again(change, {base_language(lang) for lang in langs}, progress)


def _delete(change: Change, name: str) -> set[str]:
    """Returns the languages that it had."""
    if not (old := fetch_one(change.connection, glossary, name=name)):
        return set()
    (langs,) = fetch_columns(change.connection, term, ["lang"], glossary_id=old.id)
    change.delete(glossary, id=old.id)
    return set(langs)


def _only(langs: set[str]) -> str | None:
    return next(iter(langs)) if len(langs) == 1 and UNKNOWN_LANGUAGE not in langs else None


def _summaries(connection: Connection) -> list[GlossarySummary]:
    return [
        GlossarySummary(name, entries, forbidden, sorted(langs.split(",")))
        for name, entries, forbidden, langs in glossary_sizes(connection)
    ]
