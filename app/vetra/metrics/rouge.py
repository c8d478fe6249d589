"""ROUGE (Lin, 2004) as an F1 score, over the words of any script."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from vetra.metrics.ngrams import word_overlap
from vetra.metrics.scorer import Counts, Scorer
from vetra.metrics.tokens import Writing, for_writing, lowered_words_without_punctuation


class _Rouge(Scorer):
    def __init__(self, writing: Writing, variant: str) -> None:
        self._words = for_writing(writing, lowered_words_without_punctuation)
        self.signature = f"rouge:{variant}|measure:f1|case:lc|tok:words|punct:no|stem:none"

    def score(self, counts: Sequence[float]) -> float:
        found, expected, shared = counts
        return 200 * shared / max(1, found + expected)


class RougeN(_Rouge):
    def __init__(self, writing: Writing, n: int) -> None:
        super().__init__(writing, str(n))
        self._n = n

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        overlap = word_overlap(map(self._words, hypotheses), map(self._words, references), self._n)
        return np.column_stack([ngrams[:, -1] for ngrams in overlap]).astype(float)


class RougeL(_Rouge):
    def __init__(self, writing: Writing) -> None:
        super().__init__(writing, "l")

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        found, expected = list(map(self._words, hypotheses)), list(map(self._words, references))
        shared = cpdist(found, expected, scorer=LCSseq.similarity)
        return np.column_stack([[*map(len, found)], [*map(len, expected)], shared]).astype(float)
