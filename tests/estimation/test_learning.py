from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.estimation.mlqe_pe import read_rows
from tests.estimation.tiny_model import mistranslated, sentences
from vetra.estimation.accuracy import Trial, accuracy
from vetra.estimation.borrowing import Borrowed, fair_scores
from vetra.estimation.fallback import shipped_fallback
from vetra.estimation.features import Evidence, Features
from vetra.estimation.learning import FOLDS, LanguageModel


def evidence(sources, targets, da=(), lang="xx", scores=None):
    size = len(sources)
    da = np.concatenate([da, np.full(size - len(da), np.nan)])
    scores = np.zeros((size, 0)) if scores is None else np.array(scores)[:, None]
    return Evidence(
        ("en", lang), sources, targets, [None] * size, np.zeros((size, 3)), scores, da, da * np.nan
    )


def fitted(own, *others, embed=None):
    fallback = shipped_fallback()
    lenders = [Features(each, embed, fallback) for each in others]
    return LanguageModel([Features(own, embed, fallback)], Borrowed(lenders, len(lenders), fallback))


def pearson(first, second):
    return np.corrcoef(first, second)[0, 1]


def test_the_shipped_constants_cover_exactly_the_signals(embed):
    fallback, delivery = shipped_fallback(), evidence(*sentences(20))
    assert Features(delivery, embed, fallback).names == list(fallback.with_meaning)
    assert Features(delivery, None, fallback).names == list(fallback.without_meaning)


def test_an_encoder_orders_an_unrated_delivery_and_ratings_improve_it(embed):
    sources, targets, da = mistranslated(300)
    unrated, rated = (fitted(evidence(sources, targets, da[:n]), embed=embed).predict(0) for n in (0, 200))
    assert 0.5 < pearson(unrated[200:], da[200:]) < pearson(rated[200:], da[200:])
    assert np.abs(rated[200:] - da[200:]).mean() < 12


def test_an_untranslated_line_gets_no_credit_for_matching_its_source(embed):
    sources, targets = sentences(50)
    translated = fitted(evidence(sources, targets), embed=embed).predict(0)
    targets[7] = sources[7]
    assert fitted(evidence(sources, targets), embed=embed).predict(0)[7] < translated[7]


def test_only_a_missing_translation_is_sure_to_be_bad():
    missing, nothing_to_translate, _ = fitted(evidence(["Yes", "", "No"], [" ", "", "Nein"])).predict(0)
    assert missing == 0 < nothing_to_translate


def test_real_ratings_teach_it_without_an_encoder(shared_data):
    sources, targets, da, z = zip(*read_rows("ro-en", "train")[:1000], strict=True)
    assert pearson(fitted(evidence(sources, targets, da[:600])).predict(0)[600:], z[600:]) > 0.35


def test_an_imported_score_is_learned_here_and_lent_to_an_unrated_language():
    here, there = np.random.default_rng(0).uniform(0, 100, (2, 200))
    rated = evidence(*sentences(200), here[:100], scores=here / 100)
    unrated = evidence(*sentences(200, "zz", seed=1), lang="zz", scores=there / 100)
    assert pearson(fitted(rated).predict(0)[100:], here[100:]) > 0.85
    assert abs(pearson(fitted(unrated).predict(0), there)) < 0.2
    assert pearson(fitted(unrated, rated).predict(0), there) > 0.7


def test_a_rated_line_is_predicted_without_the_ratings_of_its_document():
    da = np.random.default_rng(0).uniform(30, 70, 100)
    docs = [f"doc {line // 5}" for line in range(100)]
    rated = replace(evidence(*sentences(100), da), docs=docs)
    in_fold = np.arange(100) // 5 % FOLDS == 0
    refitted = fitted(replace(rated, da=np.where(in_fold, np.nan, da))).predict(0)
    # Not exactly equal: the spread of the scale is taken from all the ratings.
    assert fitted(rated).predict(0)[in_fold] == pytest.approx(refitted[in_fold], abs=0.5)


def test_repeated_lines_cannot_make_random_ratings_look_predictable():
    sources, targets = sentences(60)
    da = np.random.default_rng(0).uniform(0, 100, 60)
    model = fitted(evidence(sources * 5, targets * 5, np.tile(da, 5)))
    assert accuracy(model.trials, 50).pearson < 0.2


def test_a_harsh_rater_is_levelled_with_a_kind_one():
    scored = replace(evidence(*sentences(4), [20, 40, 70, 90]), da_z=np.array([-1.0, 1, -1, 1]))
    first, second, third, fourth = fair_scores(scored)
    assert (first, second) == pytest.approx((third, fourth))
    assert (first + second) / 2 == pytest.approx(55)


@given(st.lists(st.tuples(st.text(), st.text()), min_size=1, max_size=6), st.lists(st.floats(0, 100)))
def test_any_texts_and_ratings_give_predictions_on_the_scale(pairs, da):
    predicted = fitted(evidence(*zip(*pairs, strict=True), da[: len(pairs)])).predict(0)
    assert len(predicted) == len(pairs)
    assert ((predicted >= 0) & (predicted <= 100)).all()


def test_accuracy_counts_errors_and_defects():
    da = np.arange(0.0, 100, 2)
    found = accuracy([Trial(da + np.tile([3, -4], 25), da)], 50)
    assert (found.ratings, found.mae, found.defects, found.defects_in_worst_fifth) == (50, 3.5, 25, 10)
    assert found.rmse == pytest.approx(12.5**0.5)
    assert found.beats_chance
    assert accuracy([Trial(da[:29], da[:29])], 50) is None


def test_telling_vendors_apart_does_not_beat_chance():
    noise = np.random.default_rng(0).normal(0, 5, (4, 25))
    trials = [Trial(30 + noise[0], 30 + noise[1]), Trial(90 + noise[2], 90 + noise[3])]
    assert not accuracy(trials, 50).beats_chance
    assert not accuracy([Trial(np.arange(40.0), np.full(40, 100.0))], 50).beats_chance
