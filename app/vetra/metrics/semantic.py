"""BERTScore (Zhang et al., 2020) and MoverScore (Zhao et al., 2019). Both need the `neural` extra."""

import math
import string
from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from vetra.errors import VetraError
from vetra.estimation.embedding import Floats, unit_length
from vetra.estimation.encoders import Model, exact_encoder, find_model
from vetra.metrics.scorer import Counts, Scorer

if TYPE_CHECKING:
    from vetra.estimation.neural.encoder import Encoder

_PUNCTUATION = frozenset(string.punctuation)


@lru_cache(maxsize=1)  # the two metrics share its memory
def _encoder(model: Model) -> "Encoder":
    return exact_encoder(model)


class _TokenMetric(Scorer):
    """The mean, over pairs of texts, of a comparison of their tokens' vectors."""

    _usual_share_of_layers: float

    def __init__(self, variant: str, model_name: str | None, layer: int | None) -> None:
        model = find_model(model_name)
        self._encoder = _encoder(model)
        depth = self._encoder.depth
        self._layer = math.ceil(depth * self._usual_share_of_layers) if layer is None else layer
        if not 0 <= self._layer <= depth:
            raise VetraError(f"{model.name} has no layer {layer}. Choose one from 0 to {depth}.")
        self.signature = (
            f"{variant}|idf:no|model:{model.title}|weights:{model.fingerprint()}|layer:{self._layer}"
        )

    @abstractmethod
    def _compare(self, hypothesis: Floats, reference: Floats) -> float: ...

    def _kept(self, text: str, vectors: Floats) -> Floats:
        return vectors

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        pairs = [
            (found.strip(), expected.strip()) for found, expected in zip(hypotheses, references, strict=True)
        ]
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        vectors = {
            text: self._kept(text, unit_length(states))
            for text, states in self._encoder.token_vectors(texts, self._layer)
            if len(states) > 2  # more than the start and end marks
        }
        scores = [
            self._compare(vectors[found], vectors[expected])
            if found in vectors and expected in vectors
            else 0
            for found, expected in pairs
        ]
        return np.column_stack([scores, np.ones(len(scores))])

    def score(self, counts: Sequence[float]) -> float:
        total, pairs = counts
        return total / max(1, pairs)


class BertScore(_TokenMetric):
    """The F1 of each token's best match, not rescaled."""

    _usual_share_of_layers = 0.75

    def __init__(self, model_name: str | None = None, layer: int | None = None) -> None:
        super().__init__("bertscore:f1|rescale:no", model_name, layer)

    def _compare(self, hypothesis: Floats, reference: Floats) -> float:
        # The start and end marks may be matched, but need no match themselves.
        similarity = hypothesis @ reference.T
        precision, recall = similarity[1:-1].max(axis=1).mean(), similarity[:, 1:-1].max(axis=0).mean()
        return float(2 * precision * recall / (precision + recall))


class MoverScore(_TokenMetric):
    """One less the cost of moving one text's words onto the other's, as in the metric's second version."""

    _usual_share_of_layers = 1

    def __init__(self, model_name: str | None = None, layer: int | None = None) -> None:
        super().__init__("moverscore:v2|ngram:1|subwords:no|punct:no", model_name, layer)

    def _kept(self, text: str, vectors: Floats) -> Floats:
        spellings = map(self._encoder.spelling, self._encoder.token_ids([text])[0])
        return vectors[[not token.startswith("##") and token not in _PUNCTUATION for token in spellings]]

    def _compare(self, hypothesis: Floats, reference: Floats) -> float:
        return 1 - earth_movers_distance(hypothesis, reference)


def earth_movers_distance(first: Floats, second: Floats) -> float:
    """The least mean distance over which one set of equally heavy points can be moved onto another."""
    from scipy import optimize, sparse, spatial

    rows, columns = len(first), len(second)
    leaving = sparse.kron(sparse.eye(rows), np.ones((1, columns)))
    arriving = sparse.kron(np.ones((1, rows)), sparse.eye(columns))
    plan = optimize.linprog(
        spatial.distance.cdist(first, second).ravel(),
        A_eq=sparse.vstack([leaving, arriving]),
        b_eq=[columns] * rows + [rows] * columns,
    )
    return float(plan.fun) / (rows * columns)
