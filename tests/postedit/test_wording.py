from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vetra.metrics.tokens import Writing
from vetra.postedit.flores import flores_figure
from vetra.postedit.inherited import inherited_wording
from vetra.postedit.letters import bare
from vetra.postedit.overlap import count_grams
from vetra.postedit.sampling import whole_documents


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("„Straße“ – 12 km!", "strasse12km"),
        ("l’eau l'eau lʼeau", "leauleauleau"),
        ("Cafe\u0301", "café"),
        ("ＡＢＣ，你好。", "abc你好"),
        ("हिन्दी भाषा।", "हिन्दीभाषा"),
        ("a\0b\nc", "abc"),
    ],
)
def test_bare_text(text, letters):
    assert bare(["", text, "?"]) == ["", letters, ""]


@given(
    st.lists(st.tuples(*[st.text("abc", max_size=12)] * 3), min_size=1, max_size=5), st.sampled_from([2, 4])
)
def test_counts_agree_with_sets_of_grams(segments, size):
    counts = count_grams(list(zip(*segments, strict=True)), size, np.eye(8, dtype=np.float32))
    for texts, counted in zip(segments, counts, strict=True):
        grams = [{text[i : i + size] for i in range(len(text) - size + 1)} for text in texts]
        patterns = Counter(
            sum((gram in own) << bit for bit, own in enumerate(grams)) for gram in set().union(*grams)
        )
        assert counted.tolist() == [patterns[pattern] for pattern in range(8)]


@pytest.mark.parametrize(
    ("target", "suspect", "other", "marked"),
    [
        (
            "The council “Shelved the scheme” on Monday.",
            "The council shelved the scheme this Monday",
            "The council postponed a plan on Monday.",
            ["Shelved the scheme"],
        ),
        ("It is cold.", "Outside, is warm.", "", []),
        ("议会周一搁置了该方案。", "议会周一搁置了该方案", "议会周一推迟计划", ["搁置了该方案"]),
    ],
)
def test_marks_the_wording_that_only_the_suspect_has(target, suspect, other, marked):
    assert [target[start:end] for start, end in inherited_wording(target, suspect, [other])] == marked


def test_flores_rule_wants_a_lead_over_the_next_engine():
    line, other = "the council shelved the scheme on Monday", "they put off a plan"
    figure = flores_figure([line] * 3, {"a": [line, line, other], "b": [other, line, None]}, Writing())
    assert figure == (1, 3)


def test_a_sample_is_whole_documents_and_grows_by_adding_to_them():
    docs = [f"doc{line // 7}" for line in range(700)]
    small, large = whole_documents(docs, 30), whole_documents(docs, 100)
    assert set(Counter(docs[place] for place in large).values()) == {7}
    assert len(small) == 35
    assert set(small) < set(large)
    assert len(whole_documents([None] * 700, 30)) == 40
