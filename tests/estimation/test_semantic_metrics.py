import json

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from vetra.errors import VetraError
from vetra.metrics.semantic import BertScore, MoverScore, earth_movers_distance

REFERENCE = "en1 en2 en3 en4"


def scores(scorer, *hypotheses):
    return scorer.segment_scores(scorer.count(hypotheses, [REFERENCE] * len(hypotheses)))


@pytest.mark.parametrize("metric", [BertScore, MoverScore])
def test_a_synonym_scores_between_the_same_word_and_another(model, metric):
    same, synonym, other, empty = scores(
        metric(model.name), REFERENCE, "en1 en2 xx3 en4", "en1 en2 en9 en4", " "
    )
    assert same == pytest.approx(1, abs=1e-5)
    assert same > synonym > other > empty == 0


def test_bertscore_is_the_harmonic_mean_of_precision_and_recall(model):
    # Before the first layer, a word matches only itself: precision is 1, and recall a little over a half.
    assert scores(BertScore(model.name, 0), "en1 en2") == pytest.approx([0.7], abs=0.04)


def test_moverscore_leaves_out_punctuation_and_endings(model):
    assert scores(MoverScore(model.name, 0), "en1 en2 en3 en4s .")[0] > 0.97


def test_the_distance_is_that_of_the_best_assignment_of_equal_shares():
    first, second = np.split(np.random.default_rng(0).normal(size=(10, 5)), [4])
    costs = cdist(first.repeat(3, axis=0), second.repeat(2, axis=0))
    assert earth_movers_distance(first, second) == pytest.approx(costs[linear_sum_assignment(costs)].mean())


def test_a_layer_that_the_model_lacks_is_refused(model):
    with pytest.raises(VetraError, match="from 0 to 2"):
        BertScore(model.name, 3)


def test_the_score_command_names_the_model_and_layer(model, vetra, tmp_path):
    file = tmp_path / "text.txt"
    file.write_text(REFERENCE)
    printed = vetra(
        "score", file, file, "--metric", "bertscore", "--model", model.name, "--layer", 1, "--json"
    )
    result = json.loads(printed.stdout)["bertscore"]
    assert result["score"] == pytest.approx(1, abs=1e-4)
    assert f"weights:{model.fingerprint()}|layer:1" in result["signature"]
