import pytest

from vetra.assessment.raters import Judgement, Reliability, profiles
from vetra.assessment.ratings import Kind, Vote, scale_of, segment_score


def judged(rater, scores, kind=Kind.REAL):
    return [Judgement(rater, item, kind, score, 10 + item) for item, score in enumerate(scores)]


def test_z_scores_use_the_sample_deviation_and_one_in_place_of_none():
    assert scale_of([40, 60, 80]).z(80) == 1
    assert scale_of([70.1] * 7).z(70.1) == pytest.approx(0)
    assert scale_of([70]).z(70) == 0


def test_a_repeat_counts_in_the_mean_but_is_no_second_rater():
    scales = {"a": scale_of([40, 60, 80]), "b": scale_of([10, 20, 30])}
    score = segment_score([Vote("a", 40, None, 0), Vote("a", 80, None, 0), Vote("b", 30, None, 0)], scales)
    assert score == (50, pytest.approx(1 / 3), 2, 30, 60)
    assert score.straddles(50)
    assert not score.straddles(30)


def test_a_published_mean_weighs_as_much_as_its_raters():
    score = segment_score([Vote("panel", 80, 1.0, 3), Vote("a", 40, -1.0, 0)], {})
    assert (score.da, score.da_z, score.raters) == (70, 0.5, 4)


@pytest.mark.parametrize(
    ("degraded", "reliability"),
    [
        ([10, 20, 5, 30, 15, 25], Reliability.PASSED),
        ([85, 60, 95, 72, 66, 90], Reliability.FAILED),
        ([10, 20], Reliability.TOO_FEW),
        ([], Reliability.NOT_TESTED),
    ],
)
def test_the_degraded_item_test(degraded, reliability):
    work = judged(1, [80, 70, 90, 75, 65, 85]) + judged(1, degraded, Kind.DEGRADED)
    profile = profiles(work, set())[1]
    assert profile.degraded_test.reliability == reliability
    assert (profile.count, profile.scale.mean, profile.seconds_per_item is not None) == (6, 77.5, True)


def test_one_score_for_everything_fails():
    work = judged(1, [100] * 8) + judged(1, [100] * 8, Kind.DEGRADED)
    assert profiles(work, set())[1].degraded_test.reliability == Reliability.FAILED


def test_agreement_leaves_excluded_raters_out_of_the_comparison():
    scores = [10, 30, 50, 70, 90]
    work = judged(1, scores) + judged(2, [score + 10 for score in scores]) + judged(3, scores[::-1])
    found = profiles(work, excluded={3})
    assert found[1].agreement == (5, pytest.approx(1), -10)
    assert found[3].agreement.correlation == pytest.approx(-1)
