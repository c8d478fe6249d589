import pytest

from tests.building import deliver
from vetra.errors import VetraError
from vetra.metrics.catalogue import METRICS
from vetra.metrics.comparands import AS_DELIVERED, PREVIOUS_VERSION, Comparand
from vetra.metrics.sacre import Ter
from vetra.workflows.history import undo
from vetra.workflows.measures import list_measures
from vetra.workflows.metrics.columns import add_column, fill_segments
from vetra.workflows.metrics.figures import compare
from vetra.workflows.metrics.pairs import find_comparand
from vetra.workflows.metrics.removal import remove_column
from vetra.workflows.metrics.synonyms import load_synonyms
from vetra.workflows.segments import load_segments
from vetra.workflows.storing import add_engine_output

TER, MT = METRICS["ter"], Comparand("engine", "MT")


def column(project, delivery, key):
    with project.reading() as connection:
        return [segment.measures.get(key) for segment in load_segments(connection, delivery.segment_ids)]


def test_a_column_against_an_engine(project, delivery):
    measure = add_column(project, [delivery], TER, MT)
    assert (measure.key, measure.title, measure.higher_is_better) == ("ter:engine:MT", "TER vs MT", False)
    assert "tok:tercom" in measure.signature
    assert column(project, delivery, measure.key) == [0, 25, 50, None]
    assert not fill_segments(project, delivery.segment_ids, [measure.key, "predicted_da"])
    remove_column(project, "ter vs mt")
    assert list_measures(project) == []


def test_only_the_rows_in_view_are_computed(project, delivery, rival):
    assert not fill_segments(project, rival.segment_ids, ["ter:engine:MT"])
    add_column(project, [delivery], TER, MT)
    assert fill_segments(project, [rival.segment_ids[1]], ["ter:engine:MT"])
    assert column(project, rival, "ter:engine:MT") == [None, 25, None, None]


def test_a_value_lapses_when_the_engine_text_changes(project, delivery):
    key = add_column(project, [delivery], TER, MT).key
    with project.change("New output") as change:
        add_engine_output(
            change, "MT", "de", delivery.source_set_id, [None, "Der Hund frisst dort", None, None]
        )
    assert column(project, delivery, key) == [0, None, 50, None]
    fill_segments(project, delivery.segment_ids, [key])
    assert column(project, delivery, key) == [0, 0, 50, None]
    undo(project)
    assert column(project, delivery, key) == [0, None, 50, None]


def test_a_value_lapses_when_either_delivery_is_repaired(project, delivery, rival, repair):
    key = add_column(project, [delivery], TER, find_comparand(project, [delivery], "OTHER")).key
    assert column(project, delivery, key) == [0, 0, 0, 25]
    repair(rival, 1, "Die Katze ruht hier")
    repair(delivery, 4, "Wir gehen nun heim")
    assert column(project, delivery, key) == [None, 0, 0, None]
    fill_segments(project, [*delivery.segment_ids, *rival.segment_ids], [key])
    assert column(project, delivery, key) == [25, 0, 0, 0]


def test_earlier_versions(project, delivery, repair):
    with pytest.raises(VetraError, match="once it has been repaired"):
        add_column(project, [delivery], TER, PREVIOUS_VERSION)
    repair(delivery, 1, "Die Katze ruht hier")
    repair(delivery, 1, "Die Katze ruht dort")
    add_column(project, [delivery], TER, PREVIOUS_VERSION)
    add_column(project, [delivery], TER, AS_DELIVERED)
    assert column(project, delivery, "ter:previous") == [25, None, None, None]
    assert column(project, delivery, "ter:delivered") == [50, 0, 0, 0]
    assert compare(project, delivery, AS_DELIVERED, [TER]).totals[0].score == 12.5


def test_synonyms_change_meteor_and_its_signature(project, delivery, tmp_path):
    before = add_column(project, [delivery], METRICS["meteor"], MT)
    score = column(project, delivery, before.key)[1]
    (tmp_path / "de.txt").write_text("isst, frisst\n")
    assert load_synonyms(project, "de-AT", tmp_path / "de.txt") == 1
    assert add_column(project, [delivery], METRICS["meteor"], MT).signature != before.signature
    assert column(project, delivery, before.key)[1] > score


def test_figures_by_document_and_slow_counts_are_kept(project, delivery, monkeypatch):
    figures = compare(project, delivery, MT, [TER, METRICS["rouge1"]])
    assert [(each.score, each.segments) for each in figures.totals] == [(25, 3), (75, 3)]
    assert [(name, size, scores["ter"]) for name, size, scores in figures.documents] == [
        ("a", 2, 12.5),
        ("b", 1, 50),
    ]
    monkeypatch.setattr(Ter, "count", None)
    assert compare(project, delivery, MT, [TER]).totals == figures.totals[:1]


def test_an_unknown_comparand_is_refused_with_the_choices(project, delivery, rival):
    with pytest.raises(VetraError, match="Choose from MT, other, previous and delivered"):
        find_comparand(project, [delivery], "nobody")


def test_tags_written_as_text_do_not_count_in_a_column(project):
    delivery = deliver(project, ["{1>Bold<1} text"], ["{1>Fetter<1} Text"], engines={"A": ["Fetter Text"]})
    measure = add_column(project, [delivery], METRICS["chrf"], Comparand("engine", "A"))
    with project.reading() as connection:
        assert load_segments(connection, delivery.segment_ids)[0].measures[measure.key] == 100
