"""Spot checks: how many segments to read, which ones, and what they say about the rest."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from math import ceil, exp, lgamma
from random import Random
from statistics import NormalDist
from typing import TypeVar

from vetra.errors import VetraError
from vetra.wording import listed

CONFIDENCE = 0.95
DEFAULT_AQL = 2.5
LARGEST_SEED = 10**9

# ISO 2859-1, general inspection level II, single sampling, normal inspection.
AQLS = (0.1, 0.15, 0.25, 0.4, 0.65, 1.0, 1.5, 2.5, 4.0, 6.5, 10.0)
_LARGEST_LOTS = (8, 15, 25, 50, 90, 150, 280, 500, 1200, 3200, 10_000, 35_000, 150_000, 500_000)
_SAMPLE_SIZES = (2, 3, 5, 8, 13, 20, 32, 50, 80, 125, 200, 315, 500, 800, 1250)
# The standard's table is constant along its diagonals, and its arrows lead to the nearest of these.
_ACCEPTED_ON_DIAGONAL = {9: 0, 12: 1, 13: 2, 14: 3, 15: 5, 16: 7, 17: 10, 18: 14, 19: 21}

Item = TypeVar("Item")


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    SAMPLE_MORE = "sample-more"


@dataclass(frozen=True)
class Plan:
    population: int
    size: int
    tolerated_rate: float
    most_defects: int | None = None  # where there is none, the interval decides


@dataclass(frozen=True)
class Estimate:
    """A share of defective segments, with its confidence interval."""

    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class SampleResult:
    plan: Plan
    rated: int
    defects: int

    @cached_property
    def estimate(self) -> Estimate | None:
        return estimate(self.plan.population, self.rated, self.defects) if self.rated else None

    @property
    def verdict(self) -> Verdict:
        plan = self.plan
        if plan.most_defects is not None and self.defects > plan.most_defects:
            return Verdict.REJECT
        # Stopping as soon as the interval looks good would pass more bad deliveries than it promises.
        if self.rated < plan.size or not self.estimate:
            return Verdict.SAMPLE_MORE
        if plan.most_defects is not None or self.estimate.high <= plan.tolerated_rate:
            return Verdict.ACCEPT
        return Verdict.REJECT if self.estimate.low > plan.tolerated_rate else Verdict.SAMPLE_MORE

    @property
    def can_grow(self) -> bool:
        return self.rated == self.plan.size and self.verdict == Verdict.SAMPLE_MORE


def iso_plan(population: int, aql: float) -> Plan:
    if aql not in AQLS:
        raise VetraError(f"ISO 2859-1 has no AQL of {aql:g}. It has {listed(AQLS, len(AQLS))}.")
    column = AQLS.index(aql)
    wanted = bisect_left(_LARGEST_LOTS, population) + column
    reachable = [diagonal for diagonal in _ACCEPTED_ON_DIAGONAL if diagonal >= column]
    diagonal = min(reachable, key=lambda candidate: abs(candidate - wanted))
    size = min(_SAMPLE_SIZES[diagonal - column], population)
    return Plan(population, size, aql / 100, _ACCEPTED_ON_DIAGONAL[diagonal])


def margin_plan(population: int, margin: float, tolerated_rate: float) -> Plan:
    """Enough segments to know the defect rate to within `margin`, whatever that rate is."""
    if not 0 < margin <= 0.5 or not 0 < tolerated_rate < 1:
        raise VetraError("Give a margin of error above 0% and up to 50%, and a tolerated rate below 100%.")
    unlimited = (NormalDist().inv_cdf((1 + CONFIDENCE) / 2) / (2 * margin)) ** 2
    return Plan(population, ceil(population * unlimited / (population - 1 + unlimited)), tolerated_rate)


def draw(items: Sequence[Item], size: int, seed: int) -> list[Item]:
    """One item from each of `size` equal stretches, so that every document gets its share.

    They come in random order, so that a half-rated sample is still a fair one.
    """
    size = min(size, len(items))
    if not size:
        return []
    # Python promises the same numbers in every version for `random()` alone.
    chance = Random(seed).random
    # Stretches differ in length by one. Starting anywhere gives each item the same chance all the same.
    start = int(chance() * len(items))
    edges = [start + stretch * len(items) // size for stretch in range(size + 1)]
    places = [first + int(chance() * (end - first)) for first, end in pairwise(edges)]
    return [items[place % len(items)] for place in sorted(places, key=lambda _: chance())]


def estimate(population: int, rated: int, defects: int) -> Estimate:
    """The exact (hypergeometric) interval, which closes to a point once everything is rated."""
    tail = (1 - CONFIDENCE) / 2
    possible = range(defects, population - (rated - defects) + 1)

    def at_most(found: int, defective: int) -> float:
        return _chance_of_at_most(found, rated, defective, population)

    low = bisect_left(possible, True, key=lambda defective: 1 - at_most(defects - 1, defective) > tail)
    high = bisect_left(possible, True, key=lambda defective: at_most(defects, defective) <= tail) - 1
    return Estimate(defects / rated, possible[low] / population, possible[high] / population)


def chance_of_passing(plan: Plan, defect_rate: float) -> float:
    """How often a delivery with this share of defects is accepted on the first sample."""
    counts = range(plan.size + 1)
    too_many = bisect_left(
        counts, True, key=lambda found: SampleResult(plan, plan.size, found).verdict != Verdict.ACCEPT
    )
    return _chance_of_at_most(too_many - 1, plan.size, round(defect_rate * plan.population), plan.population)


def _chance_of_at_most(found: int, drawn: int, defective: int, population: int) -> float:
    sound = population - defective
    samples = _log_choose(population, drawn)
    return sum(
        exp(_log_choose(defective, count) + _log_choose(sound, drawn - count) - samples)
        for count in range(max(0, drawn - sound), min(found, defective) + 1)
    )


def _log_choose(total: int, chosen: int) -> float:
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)
