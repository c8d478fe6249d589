import numpy as np
import pytest
from scipy import stats

from vetra.metrics.correlation import correlate
from vetra.metrics.levenshtein import EditDistance
from vetra.metrics.significance import rank_systems


def edits(random, rate):
    return np.column_stack([random.binomial(40, rate, 200), np.full(200, 40)]).astype(float)


def ranked(counts):
    return rank_systems(EditDistance.in_characters(), counts, higher_is_better=False)


def test_a_real_gap_is_significant_and_a_copy_ties():
    random = np.random.default_rng(1)
    good = edits(random, 0.2)
    counts = {"bad": edits(random, 0.3), "good": good, "twin": good}
    best, twin, worst = standings = ranked(counts)
    assert [(one.system, one.rank) for one in standings] == [("good", 1), ("twin", 1), ("bad", 3)]
    assert best.low < best.score < best.high < worst.low
    assert best.differs_from("bad")
    assert twin.p_values["good"] == 1
    assert ranked(counts) == standings


def test_intervals_and_p_values_agree_with_the_t_test():
    random = np.random.default_rng(2)
    counts = {"a": edits(random, 0.2), "b": edits(random, 0.205)}
    first = ranked(counts)[0]
    assert first.high - first.low == pytest.approx(
        2 * 1.96 * stats.sem(counts[first.system][:, 0] * 2.5), rel=0.1
    )
    expected = stats.ttest_rel(counts["a"][:, 0], counts["b"][:, 0]).pvalue
    assert list(first.p_values.values()) == [pytest.approx(expected, abs=0.04)]


def test_correlations_equal_scipys():
    random = np.random.default_rng(3)
    first = random.integers(10, size=80).astype(float)
    second = first + random.integers(12, size=80)
    found, pearson = correlate(first, second), stats.pearsonr(first, second)
    assert found == pytest.approx((pearson.statistic, stats.spearmanr(first, second).statistic, 80))
    assert found.beyond_chance
    assert not found._replace(segments=5).beyond_chance


def test_no_correlation_without_variation_or_data():
    assert correlate(np.ones(9), np.arange(9.0)) is None
    assert correlate(np.arange(2.0), np.arange(2.0)) is None
