"""Glossary terms that must or must not be used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, quoted
from vetra.checks.terms import Term
from vetra.languages import dominant_script, is_unspaced
from vetra.text import Span, composed, folded

_SHORTEST_STEM, _LONGEST_ENDING = 3, 2
_KEY_LENGTH = 4
_PATTERNS_KEPT = 20_000
# These attach prepositions, articles or particles directly to a word.
_SCRIPTS_WITH_CLITICS = ("Arab", "Hebr", "Ethi", "Hang")

_Found = list[tuple[str, Span]]


def required_terms(bitext: Bitext) -> Iterator[Flaw]:
    """The glossary's translation of a term is not used."""
    allowed = _allowed(bitext.terms)
    for line, found in _occurrences(bitext.source.texts, allowed):
        for term, span in found:
            if not any(_inflected(target).search(bitext.target[line]) for target in allowed[term]):
                wanted = " or ".join(map(quoted, allowed[term]))
                message = f"The glossary has {wanted} for {quoted(bitext.source[line][slice(*span)])}."
                yield Flaw(line, "warning", message, (), (span,))


def forbidden_terms(bitext: Bitext) -> Iterator[Flaw]:
    """A word that the glossary forbids is used."""
    allowed, sources = _allowed(bitext.terms), defaultdict(list)
    for each in bitext.terms:
        if each.forbidden:
            sources[_lowered(each.target)].append(each.source)
    for line, found in _occurrences(bitext.target.texts, sources):
        text = bitext.target[line]
        for term, span in found:
            meant = next((s for s in sources[term] if not s or _as_word(s).search(bitext.source[line])), None)
            if meant is None:
                continue
            better = allowed.get(_lowered(meant), [])
            # A forbidden word may be part of the right term: "card" in "credit card".
            right = (Span(*match.span()) for target in better for match in _as_word(target).finditer(text))
            if not any(_covers(other, span) for other in right):
                advice = f" Use {' or '.join(map(quoted, better))}." if better else ""
                yield Flaw(
                    line, "warning", f"The glossary forbids {quoted(text[slice(*span)])}.{advice}", (span,)
                )


def _allowed(terms: Iterable[Term]) -> dict[str, list[str]]:
    allowed = defaultdict(list)
    for term in terms:
        if not term.forbidden:
            allowed[_lowered(term.source)].append(term.target)
    return allowed


def _occurrences(texts: Sequence[str], terms: Iterable[str]) -> Iterator[tuple[int, _Found]]:
    """A line is searched only for the terms whose first letters it has, however large the glossary."""
    by_key = defaultdict(list)
    for term in terms:
        by_key[term[:_KEY_LENGTH]].append(term)
    sizes = {len(key) for key in by_key}
    for line, text in enumerate(texts if by_key else ()):
        lowered = _lowered(text)
        keys = by_key.keys() & {lowered[at : at + size] for size in sizes for at in range(len(lowered))}
        likely = [term for key in keys for term in by_key[key] if term in lowered]
        if found := [
            (term, Span(*match.span())) for term in likely for match in _as_word(term).finditer(text)
        ]:
            yield line, _longest(found)


def _longest(found: _Found) -> _Found:
    """Each term once, and none that is only part of a longer term."""
    standing: dict[str, Span] = {}
    for term, span in found:
        if term not in standing and not any(other != span and _covers(other, span) for _, other in found):
            standing[term] = span
    return sorted(standing.items(), key=lambda item: item[::-1])


def _covers(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _lowered(text: str) -> str:
    return " ".join(folded(text).replace("’", "'").split())


def _escaped(word: str) -> str:
    return regex.sub("['’]", "['’]", regex.escape(word))


@lru_cache(_PATTERNS_KEPT)
def _as_word(term: str) -> regex.Pattern[str]:
    """The term itself or its plural in -s, in any letter case."""
    pattern, script = r"\s+".join(map(_escaped, composed(term).split())), dominant_script([term])
    if not is_unspaced(script) and script not in _SCRIPTS_WITH_CLITICS:
        letter = rf"[\p{{Script={script}}}\d]"
        pattern = rf"(?<!{letter}){pattern}(?:e?s)?(?!{letter})"
    return regex.compile(pattern, regex.IGNORECASE | regex.FULLCASE)


@lru_cache(_PATTERNS_KEPT)
def _inflected(term: str) -> regex.Pattern[str]:
    """The term with other endings, also inside a compound."""
    words, script = composed(term).split(), dominant_script([term])
    if not is_unspaced(script) and script != "Hang":
        words = [word[: max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)] for word in words]
    return regex.compile(r"\w*\W*".join(map(_escaped, words)), regex.IGNORECASE | regex.FULLCASE)
