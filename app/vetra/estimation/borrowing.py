"""What the ratings of some languages teach about the others: a ridge regression on top of the fallback."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve

from vetra.estimation.embedding import Floats
from vetra.estimation.fallback import Fallback
from vetra.estimation.features import Evidence, Features, Rows
from vetra.estimation.sampling import evenly

MOST_LENDERS = 32
_MOST_RATINGS = 12_000
_PENALTY = 10
_SIGNAL_SIZE, _OPINION_SIZE = 0.15, 0.5  # beside vectors of unit length
_ASSUMPTION_RATINGS = 5  # how many ratings an assumed level is worth


class Level(NamedTuple):
    """Where a language's DA scores lie, and how widely."""

    mean: float
    deviation: float

    def given(self, scores: Floats) -> "Level":
        weight = len(scores) + _ASSUMPTION_RATINGS
        mean = (float(scores.sum()) + _ASSUMPTION_RATINGS * self.mean) / weight
        squares = float(((scores - mean) ** 2).sum()) + _ASSUMPTION_RATINGS * self.deviation**2
        return Level(mean, (squares / weight) ** 0.5)


def fair_scores(evidence: Evidence) -> Floats:
    """DA with each rater's harshness taken out: the z-scores, put back on the delivery's own scale."""
    da, z = evidence.da[evidence.rated], evidence.da_z[evidence.rated]
    if len(z) < 2 or not z.std() > 0:
        return evidence.da
    fair: Floats = da.mean() + (evidence.da_z - z.mean()) * da.std() / z.std()
    return fair


class _Lesson(NamedTuple):
    languages: tuple[str, str]
    inputs: Floats
    surprises: Floats  # what the fallback missed, in standard deviations
    scores: Floats


class Borrowed:
    def __init__(self, lenders: Iterable[Features], count: int, fallback: Fallback) -> None:
        """`lenders` are `count` deliveries with ratings. Each is let go once its ratings are read."""
        assumed = Level(fallback.mean_da, fallback.da_deviation)
        self._lessons = [_lesson(features, _MOST_RATINGS // count, assumed) for features in lenders]
        self._products = sum(lesson.inputs.T @ lesson.inputs for lesson in self._lessons)
        self._weights: dict[tuple[str, str] | None, Floats] = {}
        self.level = assumed.given(np.concatenate([[], *(lesson.scores for lesson in self._lessons)]))

    def ratings_for(self, languages: tuple[str, str]) -> int:
        return sum(len(lesson.scores) for lesson in self._lessons if lesson.languages != languages)

    def predict(self, languages: tuple[str, str], rows: Rows) -> Floats:
        """In standard deviations. The language's own ratings have no part in it, so they can test it."""
        if not self.ratings_for(languages):
            return rows.fallback
        left_out = languages if any(lesson.languages == languages for lesson in self._lessons) else None
        if left_out not in self._weights:
            self._weights[left_out] = self._fitted_without(left_out)
        return rows.fallback + _inputs(rows) @ self._weights[left_out]

    def _fitted_without(self, languages: tuple[str, str] | None) -> Floats:
        products = np.array(self._products)
        for lesson in self._lessons:
            if lesson.languages == languages:
                products -= lesson.inputs.T @ lesson.inputs
        products[np.diag_indices_from(products)] += _PENALTY
        agreement = sum(each.surprises @ each.inputs for each in self._lessons if each.languages != languages)
        weights: Floats = solve(products, agreement, assume_a="pos", overwrite_a=True)
        return weights


def _lesson(features: Features, most: int, assumed: Level) -> _Lesson:
    lines = evenly(features.evidence.rated, most)
    rows, scores = features.rows(lines), fair_scores(features.evidence)[lines]
    inputs, surprises = _inputs(rows), scores / assumed.given(scores).deviation - rows.fallback
    return _Lesson(
        features.evidence.languages,
        inputs - inputs.mean(axis=0),
        (surprises - surprises.mean()).astype(np.float32),
        scores,
    )


def _inputs(rows: Rows) -> Floats:
    return np.hstack([rows.signals * _SIGNAL_SIZE, rows.opinions * _OPINION_SIZE, rows.vectors])
