from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from vetra.assessment.mqm import penalty
from vetra.assessment.sampling import (
    SampleResult,
    Verdict,
    chance_of_passing,
    draw,
    estimate,
    iso_plan,
    margin_plan,
)
from vetra.errors import VetraError


@pytest.mark.parametrize(
    ("population", "aql", "size", "most_defects"),
    [
        (1997, 1.0, 125, 3),
        (1997, 2.5, 125, 7),
        (1200, 2.5, 80, 5),
        (1201, 4.0, 125, 10),
        (420, 2.5, 50, 3),
        (420, 1.0, 50, 1),
        (100, 1.0, 13, 0),  # the table's arrow points up
        (200, 1.0, 50, 1),  # and down
        (20_000, 10.0, 125, 21),
        (600_000, 0.1, 1250, 3),
        (10, 0.65, 10, 0),  # the whole lot
    ],
)
def test_plans_follow_iso_2859(population, aql, size, most_defects):
    plan = iso_plan(population, aql)
    assert (plan.size, plan.most_defects) == (size, most_defects)


def test_an_aql_outside_the_standard_is_refused():
    with pytest.raises(VetraError, match="no AQL of 3"):
        iso_plan(100, 3)


@pytest.mark.parametrize(("population", "size"), [(1997, 323), (1_000_000, 384), (1, 1)])
def test_a_margin_of_five_points(population, size):
    assert margin_plan(population, 0.05, 0.025).size == size


def test_the_usual_plan_often_passes_twice_its_aql():
    assert chance_of_passing(iso_plan(1997, 2.5), 0.05) == pytest.approx(0.71, abs=0.01)


@given(st.integers(1, 400), st.integers(0, 500), st.integers(0, 99))
def test_a_draw_is_reproducible_and_has_no_repeats(population, size, seed):
    drawn = draw(range(population), size, seed)
    assert drawn == draw(range(population), size, seed)
    assert len(set(drawn)) == len(drawn) == min(size, population)


def test_every_document_gets_its_share():
    per_document = Counter(line // 100 for line in draw(range(2000), 100, seed=3))
    assert len(per_document) == 20
    assert set(per_document.values()) <= {4, 5, 6}


def test_every_line_has_the_same_chance():
    times = Counter(line for seed in range(3000) for line in draw(range(7), 5, seed))
    assert all(count / 3000 == pytest.approx(5 / 7, abs=0.03) for count in times.values())


@pytest.mark.parametrize("defective", [0, 5, 25, 100, 420])
def test_the_interval_covers_the_truth_at_least_as_often_as_it_says(defective):
    intervals = [estimate(420, 50, found) for found in range(51)]
    covering = [found for found, each in enumerate(intervals) if each.low <= defective / 420 <= each.high]
    assert hypergeom.pmf(covering, 420, defective, 50).sum() >= 0.95


def test_rating_everything_leaves_no_doubt():
    found = estimate(40, 40, 4)
    assert found.low == found.rate == found.high == 0.1


@pytest.mark.parametrize(
    ("plan", "rated", "defects", "verdict"),
    [
        (iso_plan(1997, 2.5), 125, 7, Verdict.ACCEPT),
        (iso_plan(1997, 2.5), 30, 8, Verdict.REJECT),
        (iso_plan(1997, 2.5), 124, 0, Verdict.SAMPLE_MORE),
        (margin_plan(1997, 0.05, 0.05), 323, 3, Verdict.ACCEPT),
        (margin_plan(1997, 0.05, 0.05), 323, 16, Verdict.SAMPLE_MORE),
        (margin_plan(1997, 0.05, 0.05), 323, 40, Verdict.REJECT),
        (margin_plan(1997, 0.05, 0.05), 200, 0, Verdict.SAMPLE_MORE),
    ],
)
def test_verdicts(plan, rated, defects, verdict):
    assert SampleResult(plan, rated, defects).verdict == verdict


def test_the_mqm_penalty_is_per_thousand_source_words():
    found = penalty(["minor", "major", "critical", None], ["word " * 1000] * 2, "Latn", pass_mark=15.5)
    assert (found.points, found.per_thousand_words, found.passes) == (31, 15.5, True)
    assert penalty([], ["总统今天讲话"], "Hani", 10).words == 4
