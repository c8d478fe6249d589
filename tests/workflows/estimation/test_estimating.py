import json

import numpy as np
import pytest

from tests.building import contents, deliver
from tests.estimation.projects import rate
from tests.estimation.tiny_model import mistranslated, sentences
from vetra.errors import Cancelled
from vetra.estimation import encoders
from vetra.workflows.browsing import SegmentIndex, SegmentQuery
from vetra.workflows.estimation.cache import cache_path
from vetra.workflows.estimation.estimating import estimate
from vetra.workflows.estimation.reading import read_estimate


@pytest.fixture
def segments(project, vetra):
    return lambda *options: [
        json.loads(line) for line in vetra("segments", project.path, "--json", *options).stdout.splitlines()
    ]


def test_without_the_extra_it_predicts_and_says_how_to_do_better(project, vetra, segments, monkeypatch):
    monkeypatch.setattr(encoders, "find_spec", lambda library: None)
    deliver(project, *sentences(20))
    result = vetra("estimate", project.path)
    assert 'pip install ".[neural]"' in result.stderr
    assert "constants fitted on MLQE-PE" in result.stdout
    assert all(0 <= each["predicted_da"] <= 100 for each in segments())
    assert not cache_path(project.path).exists()
    assert "neural extra" in vetra("estimate", project.path, "--model", "some/model", status=1).stderr


def test_the_figures_shown_are_those_of_the_stored_predictions(project, vetra, segments, model):
    sources, targets, da = mistranslated(200)
    rate(
        project, deliver(project, sources, targets, docs=[f"d{line // 10}" for line in range(200)]), da[:150]
    )
    printed = vetra("estimate", project.path, "--model", model.name, "--json")
    (shown,) = json.loads(printed.stdout)["deliveries"]
    predicted = np.array([each["predicted_da"] for each in segments()])
    figures = shown["cross_validation"]
    assert figures["pearson"] == pytest.approx(np.corrcoef(predicted[:150], da[:150])[0, 1], abs=1e-3)
    assert figures["mae"] == pytest.approx(np.abs(predicted - da)[:150].mean(), abs=0.01)
    assert np.corrcoef(predicted[150:], da[150:])[0, 1] > 0.6
    means = sorted(predicted.reshape(20, 10).mean(axis=1))
    assert [each["predicted_da"] for each in shown["documents"]] == pytest.approx(means, abs=0.01)


def test_a_prediction_sets_no_band_and_sends_nothing_to_a_vendor(project, segments, model):
    sources, targets, da = mistranslated(120)
    targets[110], targets[111] = targets[111], targets[110]
    delivery = deliver(project, sources, targets)
    rate(project, delivery, da[:100])
    to_repair = SegmentIndex(project).select(SegmentQuery(filter="to-repair")).tolist()
    estimate(project, model=model)
    swapped = segments()[110]
    assert swapped["predicted_da"] < 50
    assert (swapped["band"], swapped["da"]) == ("unscored", None)
    assert "meaning-misplaced" in [finding["check"] for finding in swapped["findings"]]
    assert SegmentIndex(project).select(SegmentQuery(filter="to-repair")).tolist() == to_repair


def test_predictions_no_better_than_chance_give_no_order(project, vetra):
    delivery = deliver(project, *sentences(100), docs=[f"d{line // 5}" for line in range(100)])
    rate(project, delivery, np.random.default_rng(0).uniform(0, 100, 80))
    assert "no better than chance" in vetra("estimate", project.path, "--no-model", "--documents").stdout
    assert SegmentIndex(project).select(SegmentQuery(sort="predicted_da")).tolist() == list(
        delivery.segment_ids
    )
    assert not read_estimate(project, delivery).documents


def test_an_unknown_language_gets_a_reason_in_place_of_a_meaning_match(project, vetra, segments, model):
    deliver(project, *sentences(40, "xx"))
    deliver(project, *sentences(40, "zz"), name="dv", lang="dv")
    assert "does not know Divehi" in vetra("estimate", project.path, "--model", model.name).stdout
    assert all(each["measures"]["meaning_match"] > 0.8 for each in segments("--delivery", "de"))
    assert not any("meaning_match" in each["measures"] for each in segments("--delivery", "dv"))


def test_a_source_is_encoded_once_and_a_correction_costs_one_text(project, vetra, model):
    delivery = deliver(project, *sentences(40, "xx"))
    deliver(project, *sentences(40, "zz"), name="fr", lang="fr")
    assert estimate(project, "de", model).texts_encoded == 80
    assert estimate(project, "fr", model).texts_encoded == 40
    vetra("correct", project.path, "--delivery", "de", 3, "xx1 xx2 xx3")
    assert "1 segment has changed" in read_estimate(project, delivery).remarks()[0]
    assert estimate(project, None, model).texts_encoded == 1
    assert not read_estimate(project, delivery).remarks()


def test_a_cancelled_run_changes_nothing_and_the_next_resumes(project, model):
    deliver(project, *sentences(100))
    before = contents(project)

    def cancel_at_130(activity, done, total):
        if done == 130:
            raise Cancelled

    with pytest.raises(Cancelled):
        estimate(project, model=model, progress=cancel_at_130)
    assert contents(project) == before
    assert estimate(project, model=model).texts_encoded == 70


def test_one_delivery_learns_from_the_others_as_it_does_in_a_whole_run(project, segments, model):
    sources, targets, da = mistranslated(80)
    rate(project, deliver(project, sources, targets, name="sibling"), da)
    rate(project, deliver(project, *mistranslated(60, seed=1)[:2], name="fr", lang="fr"), da[:60])
    delivery = deliver(project, *mistranslated(50, seed=2)[:2])
    estimate(project, "de", model)
    basis, alone = read_estimate(project, delivery).basis, segments("--delivery", "de")
    assert (basis.language_ratings, basis.borrowed_ratings, basis.tested_on_language) == (80, 60, True)
    assert segments("--delivery", "fr")[0]["predicted_da"] is None
    estimate(project, None, model)
    assert segments("--delivery", "de") == alone


def test_a_damaged_cache_names_its_remedy(project, vetra, model):
    deliver(project, *sentences(10))
    cache_path(project.path).write_text("not a database")
    assert "delete it" in vetra("estimate", project.path, "--model", model.name, status=1).stderr


def test_an_empty_project_is_refused(project, vetra):
    assert "no deliveries" in vetra("estimate", project.path, "--no-model", status=1).stderr
