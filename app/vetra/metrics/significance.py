"""Ranking systems against one reference, by paired bootstrap resampling (Koehn, 2004)."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vetra.metrics.scorer import Counts, Scorer
from vetra.progress import Progress, unwatched

RESAMPLES = 1000
SEED = 12345
SIGNIFICANCE_LEVEL = 0.05


class Standing(NamedTuple):
    system: str
    rank: int  # one more than the number of systems that score better
    score: float
    low: float  # of the 95% confidence interval
    high: float
    p_values: dict[str, float]  # against each other system: how likely so wide a gap is by chance

    def differs_from(self, other: str) -> bool:
        return self.p_values[other] < SIGNIFICANCE_LEVEL


def rank_systems(
    scorer: Scorer, counts: Mapping[str, Counts], *, higher_is_better: bool, progress: Progress = unwatched
) -> list[Standing]:
    """Best first. Every system has counts for the same segments."""
    scores = {system: scorer.corpus_score(rows) for system, rows in counts.items()}
    samples = dict(zip(counts, _resampled_scores(scorer, list(counts.values()), progress), strict=True))
    sign = 1 if higher_is_better else -1
    standings = []
    for system, score in scores.items():
        low, high = np.percentile(samples[system], [2.5, 97.5])
        p_values = {
            other: _p_value(score - scores[other], samples[system] - samples[other])
            for other in scores
            if other != system
        }
        rank = 1 + sum(sign * other > sign * score for other in scores.values())
        standings.append(Standing(system, rank, score, float(low), float(high), p_values))
    return sorted(standings, key=lambda standing: (standing.rank, standing.system))


def _resampled_scores(scorer: Scorer, systems: list[Counts], progress: Progress) -> NDArray[np.float64]:
    """One row a system. All are scored on the same draws of segments, which is what pairs the test."""
    side_by_side = np.hstack(systems)
    segments = len(side_by_side)
    random = np.random.default_rng(SEED)
    scores = np.empty((len(systems), RESAMPLES))
    for draw in range(RESAMPLES):
        progress("Resampling", draw, RESAMPLES)
        times_drawn = np.bincount(random.integers(segments, size=segments), minlength=segments)
        sums = (times_drawn @ side_by_side).reshape(len(systems), -1)
        scores[:, draw] = [scorer.score(system) for system in sums.tolist()]
    return scores


def _p_value(gap: float, resampled_gaps: NDArray[np.float64]) -> float:
    """Two-sided. Centred on zero, the resampled gaps are those of two equally good systems."""
    as_wide = np.abs(resampled_gaps - resampled_gaps.mean()) >= abs(gap)
    return float(as_wide.sum() + 1) / (RESAMPLES + 1)
