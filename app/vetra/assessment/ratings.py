"""Ratings, and how several become one score."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import StrEnum
from math import fsum, sqrt
from typing import NamedTuple

from vetra.text import Span


class Kind(StrEnum):
    """What a rater was shown, by Appraise's names."""

    REAL = "TGT"
    REPEAT = "CHK"
    DEGRADED = "BAD"


class ErrorSpan(NamedTuple):
    span: Span | None  # None for an omission
    severity: str


class Scale(NamedTuple):
    """How one rater uses the slider."""

    mean: float
    spread: float

    def z(self, score: float) -> float:
        return (score - self.mean) / (self.spread or 1)


class Vote(NamedTuple):
    """A rating, as far as a segment's score needs it."""

    rater: Hashable
    score: float
    z: float | None  # where the file had worked it out
    unnamed: int  # how many people stand behind a score that came without a rater's name


class SegmentScore(NamedTuple):
    da: float
    da_z: float
    raters: int
    lowest: float
    highest: float

    def straddles(self, threshold: float) -> bool:
        """Whether one rater would pass the segment and another send it back."""
        return self.lowest < threshold <= self.highest


def scale_of(scores: Sequence[float]) -> Scale:
    mean = fsum(scores) / len(scores)
    squares = fsum((score - mean) ** 2 for score in scores)
    return Scale(mean, round(sqrt(squares / max(1, len(scores) - 1)), 10))


def segment_score(votes: Iterable[Vote], scales: Mapping[Hashable, Scale]) -> SegmentScore:
    """Every rating counts towards the means, as in Appraise; a rater who gave two is still one voice."""
    total = z_total = weights = 0.0
    named: dict[Hashable, list[float]] = {}
    voices, unnamed = [], 0
    for vote in votes:
        weight = vote.unnamed or 1
        weights += weight
        total += weight * vote.score
        z_total += weight * (scales[vote.rater].z(vote.score) if vote.z is None else vote.z)
        if vote.unnamed:
            voices.append(vote.score)
            unnamed += vote.unnamed
        else:
            named.setdefault(vote.rater, []).append(vote.score)
    voices += [sum(scores) / len(scores) for scores in named.values()]
    # Rounded, so that the mean of 49.9 and 50.1 does not fall below a threshold of 50.
    da = round(total / weights, 9)
    return SegmentScore(da, z_total / weights, len(named) + unnamed, min(voices), max(voices))
