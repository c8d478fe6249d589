"""A glossary's terms, and what they ask of one pair of languages."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from vetra.checks.scope import covers


class GlossaryTerm(NamedTuple):
    entry: Hashable  # the terms of one entry mean the same
    lang: str
    text: str
    forbidden: bool = False


class Term(NamedTuple):
    """A translation of a source term. Of several that are not forbidden, any one will do."""

    source: str  # empty for a word that is forbidden whatever the source says
    target: str
    forbidden: bool = False


def terms_for(glossary: Iterable[GlossaryTerm], source_lang: str, lang: str) -> list[Term]:
    entries = defaultdict(list)
    for term in glossary:
        entries[term.entry].append(term)
    pairs = []
    for terms in entries.values():
        targets = _in_language(terms, lang)
        sources = [term.text for term in _in_language(terms, source_lang) if term not in targets]
        pairs += [
            Term(source, target.text, target.forbidden)
            for target in targets
            for source in sources or [""]
            if source or target.forbidden
        ]
    return pairs


def _in_language(terms: list[GlossaryTerm], lang: str) -> list[GlossaryTerm]:
    """Terms for `pt-BR` serve `pt`, and come before those for `pt`, but do not serve `pt-PT`."""
    exact = [term for term in terms if term.lang == lang]
    return exact or [term for term in terms if covers(term.lang, lang) or covers(lang, term.lang)]
