"""What every metric does: a pair of texts becomes a few counts, and summed counts become a score."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vetra.metrics.synonyms import Synonyms
from vetra.metrics.tokens import Writing

Counts = NDArray[np.float64]
"""One row a pair of texts. The sum of any rows, such as a document's, is a row of counts too."""


class Settings(NamedTuple):
    writing: Writing = Writing()
    synonyms: Synonyms | None = None
    model: str | None = None  # for neural metrics, in place of the usual one
    layer: int | None = None
    as_typed: bool = False  # leave the text out of NFC, as sacreBLEU does


class Scorer(ABC):
    """A metric, set up for one language."""

    signature: str  # the settings and versions behind its numbers

    @abstractmethod
    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts: ...

    @abstractmethod
    def score(self, counts: Sequence[float]) -> float: ...

    def segment_score(self, counts: Sequence[float]) -> float:
        return self.score(counts)

    def corpus_score(self, counts: Counts) -> float:
        return self.score(counts.sum(axis=0).tolist())

    def segment_scores(self, counts: Counts) -> list[float]:
        return [self.segment_score(row.tolist()) for row in counts]
