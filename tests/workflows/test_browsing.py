import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.building import deliver, set_means
from vetra.errors import Cancelled
from vetra.marks import FILTERS
from vetra.model import Decision
from vetra.review_terms import Verdict
from vetra.workflows.browsing import SegmentIndex, SegmentQuery
from vetra.workflows.correcting import correct
from vetra.workflows.decisions import decide
from vetra.workflows.history import undo
from vetra_db.queries import browsing as queries

SOURCES = ["The president spoke.", "It costs 50% more.", "The street is wide.", "A café opened."]


@pytest.fixture
def filled(project):
    targets = [
        "Президент выступил.",
        "总统说，贵了50%。",
        "Die Straße ist breit.",
        "Ein Cafe\u0301 hat eröffnet.",
    ]
    deliver(project, SOURCES, targets, docs=["b", "b", "a", "a"])
    return project


def score(project, means):
    with project.change("Score") as change:
        set_means(change, range(1, len(means) + 1), means)


def select(project, **query):
    return SegmentIndex(project).select(SegmentQuery(**query)).tolist()


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("пРЕЗИДЕНТ", [1]),
        ("总统", [2]),
        ("STRASSE", [3]),
        ("ein café", [4]),
        ("the ", [1, 3]),
        ("%", [2]),
        ("_", []),
        ("' OR 1 --", []),
    ],
)
def test_search_ignores_case_and_composition_and_takes_text_as_text(filled, search, found):
    assert select(filled, search=search) == found


def test_search_sees_only_current_versions(filled):
    correct(filled, {3: "Der Weg ist breit."})
    assert (select(filled, search="straße"), select(filled, search="weg")) == ([], [3])


def test_an_abandoned_search_stops(filled, monkeypatch):
    monkeypatch.setattr(queries, "_STEPS_BETWEEN_CHECKS", 1)
    with pytest.raises(Cancelled):
        SegmentIndex(filled).scope(SegmentQuery(search="a"), abandoned=lambda: True)


def test_bands_meet_at_25_and_50(filled):
    score(filled, [24.99, 25, 50, None])
    assert [select(filled, filter=band) for band in ("defective", "suspect", "ok", "unscored")] == [
        [1],
        [2],
        [3],
        [4],
    ]


@given(
    st.lists(st.none() | st.integers(-400, 400).map(lambda quarters: quarters / 4), min_size=4, max_size=4),
    st.booleans(),
)
def test_sorting_keeps_ties_in_line_order_and_puts_the_missing_last(filled, means, descending):
    score(filled, means)
    sign = -1 if descending else 1
    expected = sorted(
        range(1, 5), key=lambda line: np.inf if means[line - 1] is None else sign * means[line - 1]
    )
    assert select(filled, sort="da", descending=descending) == expected


def test_documents_lines_and_chosen_segments(filled):
    second = deliver(filled, SOURCES, ["a", "b", "c", "d"], name="fr", lang="fr")
    assert select(filled, doc="a") == [3, 4, 7, 8]
    assert select(filled, sort="doc", delivery_ids=(second.id,)) == [7, 8, 5, 6]
    assert select(filled, sort="line") == [1, 5, 2, 6, 3, 7, 4, 8]
    assert select(filled, segment_ids=(6, 2, 99)) == [6, 2]


def test_the_index_follows_changes_and_their_undoing(filled):
    index, by_score = SegmentIndex(filled), SegmentQuery(sort="da")
    assert index.select(by_score).tolist() == [1, 2, 3, 4]
    score(filled, [90, 10, 30, 80])
    decide(filled, [2], Decision(Verdict.ACCEPT))
    assert index.refresh().to_undo == "Accept line 2 of de"
    assert index.select(by_score).tolist() == [2, 3, 4, 1]
    assert index.counts(range(1, 5)) == {key: len(select(filled, filter=key)) for key in FILTERS}
    undo(filled)
    undo(filled)
    index.refresh()
    assert (index.counts(range(1, 5))["unscored"], index.select(by_score).tolist()) == (4, [1, 2, 3, 4])
    assert index.refresh() is None
