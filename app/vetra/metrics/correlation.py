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
    import pandas as pd  # slow to import, so not before it is needed

    table = pd.DataFrame({"first": first, "second": second})
    pearson, spearman = (float(each.corr().to_numpy()[0, 1]) for each in (table, table.rank()))
    return Correlation(pearson, spearman, len(first))


def percentiles(values: _Values) -> _Values:
    """Each value's place among them all: near 0 for the lowest, and near 100 for the highest."""
    import pandas as pd

    return 100 * (pd.Series(values).rank().to_numpy(np.float64) - 0.5) / len(values)
