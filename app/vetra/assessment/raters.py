"""How far each rater can be trusted."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from statistics import StatisticsError, correlation, fmean, median
from typing import NamedTuple

from vetra.assessment.ratings import Kind, Scale, scale_of

SIGNIFICANCE = 0.01  # Appraise's own pass mark
_FEWEST_PAIRS = 5  # with fewer, the best of raters may miss that mark
_FEWEST_SHARED_ITEMS = 5


class Judgement(NamedTuple):
    rater: int
    item: Hashable  # the same for a translation and its degraded copy, whoever rated them
    kind: Kind
    score: float
    seconds: float | None


class Reliability(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    TOO_FEW = "too-few"
    NOT_TESTED = "not-tested"


class DegradedTest(NamedTuple):
    reliability: Reliability
    pairs: int
    p_value: float | None


class Agreement(NamedTuple):
    """A rater against the mean of the others, on the items that they share."""

    shared: int
    correlation: float | None
    gap: float | None  # below zero where this rater is the harsher


@dataclass(frozen=True)
class RaterProfile:
    count: int
    scale: Scale
    seconds_per_item: float | None
    agreement: Agreement
    degraded_test: DegradedTest


def profiles(judgements: Iterable[Judgement], excluded: set[int]) -> dict[int, RaterProfile]:
    """An excluded rater is measured against the others, who are not measured against that rater."""
    by_rater: dict[int, list[Judgement]] = defaultdict(list)
    for judgement in judgements:
        by_rater[judgement.rater].append(judgement)
    real = {
        rater: _mean_by_item(one for one in own if one.kind != Kind.DEGRADED)
        for rater, own in by_rater.items()
    }
    panel: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for rater in real.keys() - excluded:
        for item, score in real[rater].items():
            panel[item][rater] = score
    return {
        rater: _profile(own, real[rater], _agreement(rater, real[rater], panel))
        for rater, own in by_rater.items()
        if real[rater]
    }


def _profile(own: list[Judgement], real: dict[Hashable, float], agreement: Agreement) -> RaterProfile:
    scores = [one.score for one in own if one.kind != Kind.DEGRADED]
    times = [one.seconds for one in own if one.seconds is not None]
    return RaterProfile(
        count=len(scores),
        scale=scale_of(scores),
        # The median, because raters leave the page open over lunch.
        seconds_per_item=median(times) if times else None,
        agreement=agreement,
        degraded_test=_degraded_test(real, _mean_by_item(one for one in own if one.kind == Kind.DEGRADED)),
    )


def _mean_by_item(judgements: Iterable[Judgement]) -> dict[Hashable, float]:
    scores = defaultdict(list)
    for judgement in judgements:
        scores[judgement.item].append(judgement.score)
    return {item: sum(given) / len(given) for item, given in scores.items()}


def _agreement(rater: int, own: dict[Hashable, float], panel: dict[Hashable, dict[int, float]]) -> Agreement:
    mine, theirs = [], []
    for item, score in own.items():
        if others := [given for other, given in panel.get(item, {}).items() if other != rater]:
            mine.append(score)
            theirs.append(sum(others) / len(others))
    if len(mine) < _FEWEST_SHARED_ITEMS:
        return Agreement(len(mine), None, None)
    try:
        together = correlation(mine, theirs)
    except StatisticsError:  # one side gave the same score throughout
        together = None
    return Agreement(len(mine), together, fmean(mine) - fmean(theirs))


def _degraded_test(real: dict[Hashable, float], degraded: dict[Hashable, float]) -> DegradedTest:
    """Appraise's test: one-sided Mann-Whitney U, on the items that were rated both whole and damaged."""
    items = [item for item in degraded if item in real]
    if not items:
        return DegradedTest(Reliability.NOT_TESTED, 0, None)
    from scipy.stats import mannwhitneyu  # slow to import, and only this needs it

    damaged, whole = [degraded[item] for item in items], [real[item] for item in items]
    p_value = float(mannwhitneyu(damaged, whole, alternative="less").pvalue)
    if p_value <= SIGNIFICANCE:
        return DegradedTest(Reliability.PASSED, len(items), p_value)
    short = len(items) < _FEWEST_PAIRS
    return DegradedTest(Reliability.TOO_FEW if short else Reliability.FAILED, len(items), p_value)
