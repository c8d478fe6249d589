"""The fitted constants, and the scores and likelihoods that follow from them.

tests/benchmarks/postedit_fit.py fits them and writes postedit.json.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from vetra.postedit.features import Comparison, Floats, features_alone, features_among_rivals
from vetra_resources import ROOT

Doubles = NDArray[np.float64]
Integers = NDArray[np.intp]

FITTED = ROOT / "postedit.json"
SCORES = np.arange(-5, 8.01, 0.5)
LENGTH_STEPS = (20, 45, 90)
# A cell is all that inference knows of a segment: whether it has rivals, how long it is, and its score.
CELL_SHAPE = (2, len(LENGTH_STEPS) + 1, len(SCORES))
CELLS = int(np.prod(CELL_SHAPE))
_TILT = np.clip(SCORES, -3, 4)  # so that no one segment outweighs its neighbours


@dataclass(frozen=True)
class Model:
    """A level says how near to the engine a body of text lies: 0 for typical translation from scratch.

    Post-editing raises it by about 1.5. Language, subject and the quality of the engines move it too,
    which is why it is estimated afresh for every delivery.
    """

    weights_alone: Doubles
    weights_among_rivals: Doubles
    base: Doubles  # by cell: how often its score occurs at level 0
    borders: Doubles  # alone and among rivals: the level that parts honest deliveries from post-edited ones

    def scores(self, seen: Comparison) -> Floats:
        """The log odds that each segment, taken by itself, gives for post-editing. NaN without an output."""
        alone = features_alone(seen) @ self.weights_alone
        among_rivals = features_among_rivals(seen) @ self.weights_among_rivals
        return np.where(seen.rival_count > 0, among_rivals, alone).astype(np.float32)

    def chances(self, levels: Doubles) -> Doubles:
        """By level and cell: the chance of the cell's score in a segment of the cell's kind."""
        tilted = self.base.reshape(CELL_SHAPE) * np.exp(levels[:, None] * _TILT)[:, None, None, :]
        return np.asarray(tilted / tilted.sum(axis=-1, keepdims=True)).reshape(-1, CELLS)


def cells_of(scores: Floats, lengths: Floats, rival_counts: Floats) -> Integers:
    steps = np.digitize(scores, (SCORES[1:] + SCORES[:-1]) / 2)
    return np.asarray(
        np.ravel_multi_index((rival_counts > 0, np.digitize(lengths, LENGTH_STEPS), steps), CELL_SHAPE)
    )


@cache
def shipped_model() -> Model:
    return Model(**{name: np.array(values) for name, values in json.loads(FITTED.read_bytes()).items()})
