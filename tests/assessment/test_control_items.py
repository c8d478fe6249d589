from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from vetra.assessment.control_items import Degrader, rating_tasks
from vetra.assessment.ratings import Kind


def tasks_for(count):
    texts = {item: " ".join(f"w{item}x{word}" for word in range(12)) for item in range(1, count + 1)}
    return texts, rating_tasks(texts, Degrader(list(texts.values()), Random(1), unspaced=False), Random(1))


@given(st.integers(1, 250))
def test_tasks_are_exactly_full_and_hold_each_text_once(count):
    texts, tasks = tasks_for(count)
    assert {len(task) for task in tasks} == {100}
    assert sorted(item.id for task in tasks for item in task if item.kind == Kind.REAL) == list(texts)
    assert all(
        (item.text == texts[item.id]) != (item.kind == Kind.DEGRADED) for task in tasks for item in task
    )


def test_controls_stand_in_the_other_half_from_their_originals():
    _, (task,) = tasks_for(80)
    assert Counter(item.kind for item in task) == {Kind.REAL: 80, Kind.DEGRADED: 10, Kind.REPEAT: 10}
    halves = {item.id: place // 50 for place, item in enumerate(task) if item.kind == Kind.REAL}
    assert all(halves[item.id] != place // 50 for place, item in enumerate(task) if item.kind != Kind.REAL)


def test_the_replaced_run_grows_with_the_segment():
    spaced = Degrader(["x " * 30], Random(1), unspaced=False)
    assert [spaced.degrade("a " * words).count("x") for words in (1, 5, 8, 15, 20, 21)] == [1, 2, 3, 4, 5, 6]
    assert Degrader(["乙" * 30], Random(1), unspaced=True).degrade("甲" * 30).count("乙") == 12
    assert spaced.degrade("") is None
