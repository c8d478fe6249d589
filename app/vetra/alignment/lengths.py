"""How long a translation of a line should be, as learned from the file itself."""

from dataclasses import dataclass

import numpy as np

from vetra.lines import Floats

_PADDING = 8  # characters added to both sides, so that one word more or less in a short line is no surprise
_ORDINARY_LENGTH = 120
_TAIL_WEIGHT = 6  # degrees of freedom of Student's t: translators stray further than a bell curve allows
# What is assumed of a file too short to show its own habits, and how many lines that assumption is worth.
_ASSUMED_SPREAD, _ASSUMPTION_LINES = 0.16, 12
_LEAST_SPREAD = 0.07
_LEAST_SPREAD_OF_ALL_LINES = 0.45
_MEDIAN_TO_STANDARD_DEVIATION = 1.4826


@dataclass(frozen=True)
class LengthFit:
    """All in logarithms of padded lengths."""

    ratio: float
    spread: float  # around that ratio, for a line of ordinary length
    centre_of_all: float  # of the target lines, whatever their sources
    spread_of_all: float

    @classmethod
    def of_pairs(cls, source: Floats, target: Floats) -> "LengthFit":
        rough = cls.of_unpaired(source, target)
        filled = (source > 0) & (target > 0)
        if not filled.any():
            return rough
        source, target = source[filled], target[filled]
        ratios = _logarithm(target) - _logarithm(source)
        ratio = float(np.median(ratios))
        seen = _MEDIAN_TO_STANDARD_DEVIATION * float(np.median(np.abs(ratios - ratio) / _looseness(source)))
        spread = (seen * len(source) + _ASSUMED_SPREAD * _ASSUMPTION_LINES) / (
            len(source) + _ASSUMPTION_LINES
        )
        # With a line or two, the median would be the very line that is to be judged.
        ratio *= min(1, (len(source) - 1) / 3)
        return cls(ratio, max(spread, _LEAST_SPREAD), rough.centre_of_all, rough.spread_of_all)

    @classmethod
    def of_unpaired(cls, source: Floats, target: Floats) -> "LengthFit":
        source, target = (
            _logarithm(side[side > 0] if side.any() else np.ones(1)) for side in (source, target)
        )
        return cls(
            ratio=float(target.mean() - source.mean()),
            spread=_ASSUMED_SPREAD,
            centre_of_all=float(target.mean()),
            spread_of_all=max(float(target.std()), _LEAST_SPREAD_OF_ALL_LINES),
        )

    def share_of_expected(self, source: Floats, target: Floats) -> Floats:
        return np.exp(_logarithm(target) - _logarithm(source) - self.ratio)

    def deviation(self, source: Floats, target: Floats) -> Floats:
        """In standard deviations; negative where the target is short."""
        return (_logarithm(target) - _logarithm(source) - self.ratio) / (self.spread * _looseness(source))

    def evidence(self, source: Floats, target: Floats) -> Floats:
        """The log-odds that these lengths are of a line and its translation, not of two unrelated lines."""
        related = _log_density(self.deviation(source, target), self.spread * _looseness(source))
        unrelated = (_logarithm(target) - self.centre_of_all) / self.spread_of_all
        return related - _log_density(unrelated, self.spread_of_all)


def _logarithm(lengths: Floats) -> Floats:
    return np.log(lengths + _PADDING)


def _looseness(source: Floats) -> Floats:
    """Short lines vary more."""
    return np.sqrt(0.5 + 0.5 * (_ORDINARY_LENGTH + _PADDING) / (source + 2 * _PADDING))


def _log_density(deviation: Floats, spread: Floats | float) -> Floats:
    return -(_TAIL_WEIGHT + 1) / 2 * np.log1p(deviation**2 / _TAIL_WEIGHT) - np.log(spread)
