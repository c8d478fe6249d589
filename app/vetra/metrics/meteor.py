"""METEOR (Lavie and Agarwal, 2007), with the weights and the greedy matching of NLTK's."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import Stemmer

from vetra.metrics.scorer import Counts, Scorer, Settings
from vetra.metrics.synonyms import Synonyms
from vetra.metrics.tokens import for_writing, lowered_words

_ALPHA, _BETA, _GAMMA = 0.9, 3, 0.5
_SNOWBALL_NAMES = {"en": "porter", "nb": "no", "nn": "no"}
_REMEMBERED_STEMS = 2**17

_Unmatched = dict[int, str]  # words by their position


class Meteor(Scorer):
    def __init__(self, settings: Settings) -> None:
        self._words = for_writing(settings.writing, lowered_words)
        stemmer_name, self._stem = _stemmer(settings.writing.lang)
        synonyms = settings.synonyms
        self._synonyms = _by_stem(synonyms, self._stem) if synonyms else {}
        self.signature = (
            f"case:lc|tok:words|stem:{stemmer_name}|synonyms:{synonyms.fingerprint if synonyms else 'none'}"
            f"|alpha:{_ALPHA}|beta:{_BETA}|gamma:{_GAMMA}"
        )

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        return np.array(
            list(map(self._count, map(self._words, hypotheses), map(self._words, references))), float
        )

    def _count(self, hypothesis: Sequence[str], reference: Sequence[str]) -> tuple[int, int, int, int]:
        found, expected = dict(enumerate(hypothesis)), dict(enumerate(reference))
        links = _link_equal(found, expected)
        found, expected = ({at: self._stem(word) for at, word in left.items()} for left in (found, expected))
        links |= _link_equal(found, expected)
        if self._synonyms:
            links |= self._link_synonyms(found, expected)
        chunks = sum([links.get(here - 1) != there - 1 for here, there in links.items()])
        return len(hypothesis), len(reference), len(links), chunks

    def _link_synonyms(self, found: _Unmatched, expected: _Unmatched) -> dict[int, int]:
        places, links = _places(expected), {}
        for here, stem in reversed(found.items()):
            if free := [places[other] for other in self._synonyms.get(stem, ()) if places.get(other)]:
                links[here] = max(free, key=lambda positions: positions[-1]).pop()
        return links

    def score(self, counts: Sequence[float]) -> float:
        found, expected, matches, chunks = counts
        if not matches:
            return 0.0
        f_mean = matches / (_ALPHA * expected + (1 - _ALPHA) * found)
        return 100 * f_mean * (1 - _GAMMA * (chunks / matches) ** _BETA)


def _link_equal(found: _Unmatched, expected: _Unmatched) -> dict[int, int]:
    """Link each word, from the end, to the last equal word that is free, and take both out."""
    free = _places(expected).get
    links = {here: places.pop() for here, word in reversed(found.items()) if (places := free(word))}
    for here, there in links.items():
        del found[here], expected[there]
    return links


def _places(words: _Unmatched) -> dict[str, list[int]]:
    places = defaultdict(list)
    for position, word in words.items():
        places[word].append(position)
    return places


def _stemmer(lang: str | None) -> tuple[str, Callable[[str], str]]:
    name = _SNOWBALL_NAMES.get(lang or "", lang or "")
    try:
        stemmer = Stemmer.Stemmer(name, maxCacheSize=0)
    except KeyError:
        return "none", str
    return f"snowball-{name}-{Stemmer.version()}", lru_cache(_REMEMBERED_STEMS)(stemmer.stemWord)


def _by_stem(synonyms: Synonyms, stem: Callable[[str], str]) -> dict[str, set[str]]:
    """Stems stand for the words, so that a list need not hold every inflected form."""
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for words in synonyms.sets:
        stems = set(map(stem, words))
        for one in stems:
            alike[one] |= stems
    return alike
