import json

import pytest

from tests.building import deliver
from vetra.errors import VetraError
from vetra.workflows.history import undo
from vetra.workflows.measures import list_measures, percentile_key
from vetra.workflows.metrics.imported import import_metric_scores
from vetra.workflows.metrics.removal import remove_column
from vetra.workflows.metrics.trust import agreements
from vetra.workflows.segments import load_segments
from vetra_db.tables.texts import segment


@pytest.fixture
def load(project, tmp_path):
    def run(delivery, text, name="bleurt.txt", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return import_metric_scores(project, delivery, tmp_path / name, **options)

    return run


def column(project, delivery, key):
    with project.reading() as connection:
        return [each.measures.get(key) for each in load_segments(connection, delivery.segment_ids)]


def test_scores_are_ranked_within_their_delivery_and_can_be_undone(project, delivery, load):
    done = load(delivery, "0.9\n0.1\n0.5\n0.7\n")
    assert (done.title, done.segments) == ("BLEURT", 4)
    assert column(project, delivery, percentile_key(done.key)) == [87.5, 12.5, 37.5, 62.5]
    load(delivery, "1\n2\n3\n4\n")
    remove_column(project, "BLEURT")
    assert list_measures(project) == []
    undo(project)
    undo(project)
    assert column(project, delivery, done.key) == [0.9, 0.1, 0.5, 0.7]


def test_the_deliverys_own_system_is_picked(project, delivery, load):
    text = "".join(
        f"{name}\tSegment {n}\tscore: {score}\n"
        for n in range(4)
        for name, score in (("x.txt", 1), ("out\\DE.txt", 2))
    )
    done = load(delivery, text, "scores.log")
    assert (done.title, column(project, delivery, done.key)) == ("COMET", [2] * 4)
    assert [row.place for row in done.skipped] == ["x.txt"]
    with pytest.raises(VetraError, match="Say which"):
        load(delivery, text, system="y")


def test_a_score_stays_with_the_text_that_was_scored(project, delivery, load, repair):
    texts = ["Die Katze schläft hier", "Der Hund frisst dort ", "Etwas anderes", "Wir gehen jetzt heim"]
    repair(delivery, 1, "Die Katze ruht")
    done = load(
        delivery,
        json.dumps({"de.txt": [{"src": "", "mt": text, "COMET": 0.5} for text in texts]}),
        "out.json",
    )
    assert column(project, delivery, done.key) == [None, 0.5, None, 0.5]
    assert [(row.place, row.reason) for row in done.skipped] == [("segment 3", "another text was scored")]


def test_a_file_of_another_length_changes_nothing(project, delivery, load):
    with pytest.raises(VetraError, match="has 3 scores and de has 4 segments"):
        load(delivery, "1\n2\n3\n")
    assert list_measures(project) == []


def test_correlations_across_languages_use_each_deliverys_own_order(project, delivery, load):
    french = deliver(project, list("abcd"), list("wxyz"), name="fr", lang="fr")
    load(delivery, "0.1\n0.2\n0.3\n0.4\n")
    load(french, "0.6\n0.7\n0.8\n0.9\n")
    with project.change("Rate") as change:
        change.update(segment, [*delivery.segment_ids, *french.segment_ids], da=[10, 20, 30, 40] * 2)
    best = agreements(project, [delivery, french])[0]
    assert (best.measure.title, best.by_percentile, best.in_words) == ("BLEURT", True, "strong")
    assert best.coefficients == pytest.approx((1, 1))
    assert agreements(project, [french])[0].values.tolist() == [0.6, 0.7, 0.8, 0.9]
