"""How well predictions agree with ratings that they were made without."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vetra.estimation.embedding import Floats

FEWEST_RATINGS = 30
_CONFIDENT_DEVIATIONS = 1.96


class Trial(NamedTuple):
    """The rated lines of one delivery."""

    predicted: Floats
    da: Floats


class Accuracy(NamedTuple):
    ratings: int
    pearson: float
    mae: float
    rmse: float
    defects: int  # rated defective or suspect
    defects_in_worst_fifth: int

    @property
    def share_of_defects_in_worst_fifth(self) -> float | None:
        return self.defects_in_worst_fifth / self.defects if self.defects else None

    @property
    def beats_chance(self) -> bool:
        """Whether the 95% interval of the correlation lies above zero."""
        return self.pearson > math.tanh(_CONFIDENT_DEVIATIONS / math.sqrt(self.ratings - 3))


def accuracy(trials: Sequence[Trial], suspect_below: float) -> Accuracy | None:
    """None where there are too few ratings to tell."""
    trials = [trial for trial in trials if len(trial.da)]
    if sum(len(trial.da) for trial in trials) < FEWEST_RATINGS:
        return None
    errors = np.concatenate([trial.predicted - trial.da for trial in trials])
    is_defect = np.concatenate([trial.da.round(9) < suspect_below for trial in trials])
    # Telling a good vendor from a bad one is no help in ordering either's segments.
    predicted = np.concatenate([trial.predicted - trial.predicted.mean() for trial in trials])
    actual = np.concatenate([trial.da - trial.da.mean() for trial in trials])
    spread = predicted.std() * actual.std()
    worst_fifth = np.argsort(predicted, kind="stable")[: round(len(predicted) / 5)]
    return Accuracy(
        ratings=len(errors),
        pearson=float((predicted * actual).mean() / spread) if spread > 1e-9 else 0.0,
        mae=float(np.abs(errors).mean()),
        rmse=float(np.sqrt((errors**2).mean())),
        defects=int(is_defect.sum()),
        defects_in_worst_fifth=int(is_defect[worst_fifth].sum()),
    )
