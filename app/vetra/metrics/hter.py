"""Edit effort as a metric: the hypothesis is the earlier text, and the reference what was made of it."""

from collections.abc import Sequence

import numpy as np

from vetra.metrics.effort import HTER_SIGNATURE, Effort, word_effort
from vetra.metrics.scorer import Counts, Scorer
from vetra.metrics.tokens import Writing, for_writing
from vetra.text import words


class Hter(Scorer):
    signature = HTER_SIGNATURE

    def __init__(self, writing: Writing) -> None:
        self._words = for_writing(writing, words)

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        efforts = map(word_effort, map(self._words, hypotheses), map(self._words, references))
        return np.array([effort.capped for effort in efforts], float)

    def score(self, counts: Sequence[float]) -> float:
        return Effort(*map(int, counts)).hter
