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
# The three panels: no rival, one, and several. One rival proves less, because it may just be a poor engine.
FEATURES = features_alone, features_among_rivals, features_among_rivals
# A cell is all that inference knows of a segment: its panel, how long it is, and its score.
CELL_SHAPE = (len(FEATURES), len(LENGTH_STEPS) + 1, len(SCORES))
CELLS = int(np.prod(CELL_SHAPE))
_TILT = np.clip(SCORES, -3, 4)  # so that no one segment outweighs its neighbours


@dataclass(frozen=True)
class Model:
    """A level says how near to the engine a body of text lies: 0 for typical translation from scratch.

    Post-editing raises it by about 1.5. Language, subject and the quality of the engines move it too,
    which is why it is estimated afresh for every delivery.
    """

    weights: tuple[Doubles, ...]  # by panel, for its features
    base: Doubles  # by cell: how often its score occurs at level 0
    borders: Doubles  # by panel: the level that parts honest deliveries from post-edited ones
    consensus_border: float  # the share of agreed wording that honest deliveries keep at most

    def scores(self, seen: Comparison) -> Floats:
        """The log odds that each segment, taken by itself, gives for post-editing. NaN without an output."""
        panels, scores = panels_of(seen.rival_count), np.empty_like(seen.likeness)
        for panel in np.unique(panels):
            scores[panels == panel] = (FEATURES[panel](seen) @ self.weights[panel])[panels == panel]
        return scores

    def chances(self, levels: Doubles) -> Doubles:
        """By level and cell: the chance of the cell's score in a segment of the cell's kind."""
        tilted = self.base.reshape(CELL_SHAPE) * np.exp(levels[:, None] * _TILT)[:, None, None, :]
        return np.asarray(tilted / tilted.sum(axis=-1, keepdims=True)).reshape(-1, CELLS)


def panels_of(rival_counts: Floats) -> Integers:
    return np.minimum(rival_counts, len(FEATURES) - 1).astype(np.intp)


def cells_of(scores: Floats, lengths: Floats, rival_counts: Floats) -> Integers:
    steps = np.digitize(scores, (SCORES[1:] + SCORES[:-1]) / 2)
    return np.asarray(
        np.ravel_multi_index((panels_of(rival_counts), np.digitize(lengths, LENGTH_STEPS), steps), CELL_SHAPE)
    )


@cache
def shipped_model() -> Model:
    fitted = json.loads(FITTED.read_bytes())
    weights = tuple(map(np.array, fitted["weights"]))
    return Model(weights, np.array(fitted["base"]), np.array(fitted["borders"]), fitted["consensus_border"])
