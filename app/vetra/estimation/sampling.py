"""Taking a long delivery a part at a time, and judging its values against its own."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vetra.estimation.embedding import Floats
from vetra.lines import Integers

_LINES_IN_A_PART = 1000
_FARTHEST_DEVIATION = 4


def evenly(lines: Integers, most: int) -> Integers:
    return lines if len(lines) <= most else lines[np.arange(most) * len(lines) // most]


def in_parts(size: int) -> Iterator[Integers]:
    for start in range(0, size, _LINES_IN_A_PART):
        yield np.arange(start, min(size, start + _LINES_IN_A_PART))


class Scale(NamedTuple):
    """The mean and standard deviation of each column. NaN is a missing value, and counts as average."""

    mean: Floats
    deviation: Floats

    @classmethod
    def of(cls, columns: Floats) -> "Scale":
        present = np.maximum(np.isfinite(columns).sum(axis=0, dtype=np.float32), 1)
        mean = np.nansum(columns, axis=0) / present
        deviation = np.sqrt(np.nansum((columns - mean) ** 2, axis=0) / present)
        # Rounding alone must not make a constant column look as if it varied.
        return cls(mean, np.where(deviation > 1e-5 * np.abs(mean), deviation, np.inf))

    def standardised(self, columns: Floats) -> Floats:
        deviations = np.nan_to_num((columns - self.mean) / self.deviation)
        return deviations.clip(-_FARTHEST_DEVIATION, _FARTHEST_DEVIATION).astype(np.float32)
