"""Glossary terms that must or must not be used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, quoted
from vetra.languages import dominant_script, is_unspaced
from vetra.lines import Lines
from vetra.text import Span, composed, folded

_SHORTEST_STEM = 4
_PATTERNS_KEPT = 20_000
# These attach prepositions, articles or particles directly to a word.
_SCRIPTS_WITH_CLITICS = ("Arab", "Hebr", "Ethi", "Hang")


def required_terms(bitext: Bitext) -> Iterator[Flaw]:
    """The glossary's translation of a term is not used."""
    allowed = defaultdict(list)
    for term in bitext.terms:
        if not term.forbidden:
            allowed[folded(term.source)].append(term.target)
    for line, found in _occurrences(bitext.source, allowed).items():
        for term, span in _longest(found):
            if not any(_inflected(target).search(bitext.target[line]) for target in allowed[term]):
                wanted = " or ".join(map(quoted, allowed[term]))
                message = f"The glossary has {wanted} for {quoted(bitext.source[line][slice(*span)])}."
                yield Flaw(line, "warning", message, (), (span,))


def forbidden_terms(bitext: Bitext) -> Iterator[Flaw]:
    """A word that the glossary forbids is used."""
    sources, allowed = defaultdict(list), defaultdict(list)
    for term in bitext.terms:
        if term.forbidden:
            sources[folded(term.target)].append(term.source)
        else:
            allowed[folded(term.source)].append(term.target)
    for line, found in _occurrences(bitext.target, sources).items():
        for term, span in _longest(found):
            meant = next((s for s in sources[term] if not s or _as_word(s).search(bitext.source[line])), None)
            if meant is None:
                continue
            better = allowed[folded(meant)]
            # A forbidden word may be part of the right term: "card" in "credit card".
            right = (m for target in better for m in _as_word(target).finditer(bitext.target[line]))
            if not any(match.start() <= span.start and span.end <= match.end() for match in right):
                advice = f" Use {' or '.join(map(quoted, better))}." if better else ""
                message = f"The glossary forbids {quoted(bitext.target[line][slice(*span)])}.{advice}"
                yield Flaw(line, "warning", message, (span,))


def _occurrences(lines: Lines, terms: Iterable[str]) -> dict[int, list[tuple[str, Span]]]:
    """Where the terms stand. Each is looked for only in the lines that have its first word's stem."""
    found = defaultdict(list)
    by_stem = np.argsort(lines.words.stem, kind="stable")
    stems, stem_lines = lines.words.stem[by_stem], lines.words.line[by_stem]
    wanted = Lines(list(terms))
    if not len(wanted):
        return {}
    first_words = wanted.words.line.searchsorted(np.arange(len(wanted)))
    everywhere = _has_no_word_edges(dominant_script(lines.texts))
    lowered = [folded(text) for text in lines.texts]
    for number, term in enumerate(wanted.texts):
        if everywhere or wanted.is_blank[number] or len(term) < _SHORTEST_STEM:
            likely = [line for line, text in enumerate(lowered) if term in text]
        else:
            stem = wanted.words.stem[first_words[number]]
            same_stem = stem_lines[stems.searchsorted(stem) : stems.searchsorted(stem, "right")].tolist()
            likely = [line for line in dict.fromkeys(same_stem) if term.split()[0] in lowered[line]]
        for line in likely:
            found[line] += [(term, Span(*match.span())) for match in _as_word(term).finditer(lines[line])]
    return found


def _longest(found: list[tuple[str, Span]]) -> list[tuple[str, Span]]:
    """Each term once, and none that is only part of a longer term."""
    standing = {
        term: span
        for term, span in reversed(found)
        if not any(
            other != span and other.start <= span.start and span.end <= other.end for _, other in found
        )
    }
    return sorted(standing.items(), key=lambda item: item[1])


def _has_no_word_edges(script: str) -> bool:
    return is_unspaced(script) or script in _SCRIPTS_WITH_CLITICS


@lru_cache(_PATTERNS_KEPT)
def _as_word(term: str) -> regex.Pattern[str]:
    """The term itself or its plural in -s, in any letter case."""
    words = r"\s+".join(map(regex.escape, composed(term).split()))
    edged = (
        words
        if _has_no_word_edges(dominant_script([term]))
        else rf"(?<![\p{{Lu}}\p{{Ll}}\d]){words}(?:e?s)?(?!\w)"
    )
    return regex.compile(edged, regex.IGNORECASE | regex.FULLCASE)


@lru_cache(_PATTERNS_KEPT)
def _inflected(term: str) -> regex.Pattern[str]:
    """The term with any endings, also inside a compound."""
    words = composed(term).split()
    if not is_unspaced(dominant_script([term])):
        words = [word[: max(_SHORTEST_STEM - 1, len(word) - 2)] for word in words]
    return regex.compile(r"\w*\W*".join(map(regex.escape, words)), regex.IGNORECASE | regex.FULLCASE)
