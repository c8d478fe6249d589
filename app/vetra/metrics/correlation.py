"""How well a column of numbers agrees with the raters."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_FEWEST_SEGMENTS = 4
_NORMAL_95 = 1.96

_Values = NDArray[np.float64]


class Correlation(NamedTuple):
    pearson: float
    spearman: float
    segments: int

    @property
    def beyond_chance(self) -> bool:
        """Whether Spearman's correlation differs from none at the 5% level."""
        return abs(self.spearman) * math.sqrt(self.segments - 1) > _NORMAL_95


def correlate(first: _Values, second: _Values) -> Correlation | None:
    """None where there are too few values, or one side never varies."""
    if len(first) < _FEWEST_SEGMENTS or not np.ptp(first) or not np.ptp(second):
        return None
    return Correlation(_pearson(first, second), _pearson(_ranks(first), _ranks(second)), len(first))


def percentiles(values: _Values) -> _Values:
    """Each value's place among them all: near 0 for the lowest, and near 100 for the highest."""
    return 100 * (_ranks(values) - 0.5) / len(values)


def _pearson(first: _Values, second: _Values) -> float:
    return float(np.corrcoef(first, second)[0, 1])


def _ranks(values: _Values) -> _Values:
    """Equal values share the mean of their ranks."""
    _, distinct, repeats = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(np.cumsum(repeats) - (repeats - 1) / 2)[distinct]
