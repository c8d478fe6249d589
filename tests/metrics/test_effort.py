import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vetra.metrics.effort import Effort, changes, effort, effort_words, total_effort, word_effort, word_tags


@pytest.mark.parametrize(
    ("earlier", "later", "edits", "tags"),
    [
        ("a b c", "a b c", 0, "OK OK OK OK OK OK OK"),
        ("a b c", "a x c", 1, "OK OK OK BAD OK OK OK"),
        ("a b c", "a c", 1, "OK OK OK BAD OK OK OK"),
        ("a c", "a b c.", 2, "OK OK BAD OK BAD"),
        ("berlin calls", "Berlin calls", 0, "OK BAD OK OK OK"),
        ("c d e a b", "a b c d e", 1, "BAD OK OK OK OK OK OK BAD OK BAD OK"),
        ("", "a b", 2, "BAD"),
        ("a", "", 1, "OK BAD OK"),
        ("", "", 0, "OK"),
        ("cafe\u0301", "caf\u00e9", 0, "OK OK OK"),
        ("我的猫", "我的狗", 1, "OK OK OK OK OK BAD OK"),
    ],
)
def test_edits_and_tags(earlier, later, edits, tags):
    assert effort(earlier, later).edits == edits
    assert str(word_tags(effort_words(earlier), effort_words(later))) == tags


def test_no_segment_counts_for_more_than_a_rewrite():
    assert Effort(9, 2).hter == Effort(3, 0).hter == 1
    assert total_effort([Effort(9, 2), Effort(0, 8)]).hter == 0.2


def test_changes_are_places_in_the_texts_as_stored():
    earlier, later = "Le cafe\u0301 est froid", "Le caf\u00e9 noir est chaud"
    removed, insertions, added = changes(earlier, later)
    assert [earlier[slice(*span)] for span in removed] == ["froid"]
    assert insertions == [8]
    assert [later[slice(*span)] for span in added] == ["noir", "chaud"]


@given(st.lists(st.sampled_from("abcA"), max_size=60), st.lists(st.sampled_from("abcA"), max_size=60))
def test_the_words_tagged_ok_are_the_same_in_both_texts(earlier, later):
    tags = word_tags(earlier, later)
    kept = [word for word, bad in zip(earlier, tags.words, strict=True) if not bad]
    assert kept == [word for word, new in zip(later, tags.later_words, strict=True) if not new]
    assert len(str(tags).split()) == 2 * len(earlier) + 1


@pytest.mark.parametrize("pair", ["en-de", "en-zh", "et-en", "ne-en", "ro-en", "ru-en", "si-en"])
def test_hter_and_tags_are_the_published_ones(shared_data, pair):
    def lines(suffix):
        text = (shared_data / "mlqe-pe" / "post-editing" / pair / f"dev.{suffix}").read_text("utf-8")
        return [line.split() for line in text.split("\n")[:300]]

    pairs = list(zip(lines("mt"), lines("pe"), strict=True))
    hter = [word_effort(*texts).hter for texts in pairs]
    assert np.corrcoef(hter, np.array(lines("hter"), float).ravel())[0, 1] >= 0.999
    tags = np.concatenate([str(word_tags(*texts)).split() for texts in pairs])
    assert np.mean(tags == np.concatenate(lines("tags"))) >= 0.99
