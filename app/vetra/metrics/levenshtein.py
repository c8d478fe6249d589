"""Edit distance, as a percentage of the longer text."""

from collections.abc import Sequence

import numpy as np
import rapidfuzz
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from vetra.metrics.scorer import Counts, Scorer
from vetra.metrics.tokens import Tokenizer, Writing
from vetra.text import words


class EditDistance(Scorer):
    def __init__(self, units: Tokenizer, unit_name: str) -> None:
        self._units = units
        self.signature = f"{unit_name}|case:mixed|norm:longer|rapidfuzz:{rapidfuzz.__version__}"

    @classmethod
    def in_characters(cls) -> "EditDistance":
        return cls(str, "unit:char")

    @classmethod
    def in_words(cls, writing: Writing) -> "EditDistance":
        return (
            cls(words, "unit:word|tok:words") if writing.unspaced else cls(str.split, "unit:word|tok:space")
        )

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        found, expected = list(map(self._units, hypotheses)), list(map(self._units, references))
        edits = cpdist(found, expected, scorer=Levenshtein.distance)
        return np.column_stack([edits, np.maximum([*map(len, found)], [*map(len, expected)])]).astype(float)

    def score(self, counts: Sequence[float]) -> float:
        edits, longer = counts
        return 100 * edits / max(1, longer)
