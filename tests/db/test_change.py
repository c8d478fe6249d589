import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.building import contents, deliver
from vetra.workflows.history import redo, undo
from vetra.workflows.project import Project
from vetra_db.rows import fetch, fetch_columns
from vetra_db.tables import review, texts

VALUES = st.recursive(
    st.none() | st.integers(-9, 9) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)
EDITS = st.lists(
    st.tuples(st.sampled_from(["set", "delete"]), st.sampled_from("abc"), VALUES), min_size=1, max_size=4
)


@given(st.lists(EDITS, max_size=4))
def test_any_changes_can_be_undone_and_redone_exactly(tmp_path_factory, changes):
    with Project.create(tmp_path_factory.mktemp("any") / "any.vetra") as project:
        states = [contents(project)]
        for edits in changes:
            with project.change("Edit") as change:
                for action, name, value in edits:
                    if action == "delete":
                        change.delete(review.setting, name=name)
                    elif rows := fetch(change.connection, review.setting, name=name):
                        change.update_row(review.setting, rows[0].id, value=value)
                    else:
                        change.insert_row(review.setting, name=name, value=value)
            if not change.is_empty:
                states.append(contents(project))
        for reverse, expected in [(undo, each) for each in states[-2::-1]] + [
            (redo, each) for each in states[1:]
        ]:
            reverse(project)
            assert contents(project) == expected


def test_a_delete_takes_what_belongs_to_the_row_and_undo_brings_it_all_back(project):
    delivery = deliver(
        project, ["One.", "Two."], ["Eins.", "Zwei\x00."], engines={"Engine A": ["Eins.", None]}
    )
    before = contents(project)
    with project.change("Remove") as change:
        change.delete(texts.source_set, id=delivery.source_set_id)
        change.delete(texts.original)
    assert not any(contents(project).values())
    undo(project)
    assert contents(project) == before


def test_a_change_that_fails_leaves_nothing(project):
    with pytest.raises(ZeroDivisionError), project.change("Half") as change:
        change.insert_row(review.setting, name="a", value=1)
        raise ZeroDivisionError
    assert not any(contents(project).values())


def test_numpy_numbers_are_stored_as_numbers(project):
    delivery = deliver(project, ["One.", "Two."], ["Eins.", "Zwei."])
    with project.change("Score") as change:
        change.update(
            texts.segment,
            np.array(delivery.segment_ids),
            da=np.array([1.5, np.nan]),
            raters=[np.int64(2), None],
        )
        assert fetch_columns(change.connection, texts.segment, ["da", "raters"]) == [[1.5, None], [2, None]]


def test_an_undone_id_is_never_used_again(project):
    first = deliver(project, ["One."], ["Eins."])
    undo(project)
    assert deliver(project, ["One."], ["Ein."]).first_segment_id > first.first_segment_id
