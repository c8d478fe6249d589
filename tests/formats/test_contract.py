"""What every format must do."""

import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.delivered import ONE_LANGUAGE, WRITERS
from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.reading import read_file
from vetra.formats.rewriting import rewrite
from vetra.formats.values import ReadOptions

pytestmark = pytest.mark.parametrize("name", WRITERS)

PAIRS = [
    ("Good morning, all.", "Guten Morgen; „alle“."),
    ('"Stop," she said. <b>Now</b> & \\n', '"Halt", sagte sie. <b>Jetzt</b> &amp; \\n'),
    ("Not translated yet", ""),
    ("=1+1", "=1+1"),
    ("Scripts", "مرحبا ක්\u200dර 你好 👩\u200d🔬 e\u0301"),
    ("Separators", "eins\u2028zwei\x85drei"),
    ("The end.", "007"),
]
TEXTS = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Cn", "Zl", "Zp"]) | st.sampled_from('",;<&\\ '),
    max_size=20,
)


def units_of(name, data):
    (translation,) = read_file(name, data, ReadOptions()).translations
    return translation.units


def test_text_is_read_as_it_was_written(name):
    units = units_of(name, WRITERS[name](PAIRS))
    assert [unit.target for unit in units] == [target for _, target in PAIRS]
    assert [unit.source for unit in units] == [
        None if name in ONE_LANGUAGE else source for source, _ in PAIRS
    ]
    assert not any(unit.declared_mt or unit.target_tags for unit in units)


@settings(max_examples=8)
@given(changes=st.dictionaries(st.integers(0, len(PAIRS) - 1), TEXTS, min_size=1))
def test_rewriting_changes_only_the_targets_named(name, changes):
    data = WRITERS[name](PAIRS)
    rewritten = rewrite(name, data, ReadOptions(), "", {index: (text, ()) for index, text in changes.items()})
    expected = [
        unit._replace(target=changes.get(index, unit.target))
        for index, unit in enumerate(units_of(name, data))
    ]
    assert units_of(name, rewritten) == expected


def test_a_typed_line_break_never_adds_a_segment(name):
    rewritten = rewrite(name, WRITERS[name](PAIRS), ReadOptions(), "", {0: ("eins\nzwei", ())})
    units = units_of(name, rewritten)
    assert len(units) == len(PAIRS)
    assert units[0].target == ("eins zwei" if name in ONE_LANGUAGE else "eins\nzwei")


def test_a_file_without_segments_is_refused_by_name(name):
    for data in (b"", WRITERS[name]([])):
        with pytest.raises(VetraError, match=name):
            read_file(name, data, ReadOptions())


def test_a_segment_past_the_limit_is_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "SEGMENT_CHARACTERS", 30)
    with pytest.raises(VetraError, match="segment 2 is longer than the limit"):
        read_file(name, WRITERS[name](PAIRS), ReadOptions())


def test_a_damaged_file_is_read_or_refused_but_never_crashes(name):
    data, chance = WRITERS[name](PAIRS), random.Random(1)
    for _ in range(15):
        start = chance.randrange(len(data))
        damaged = data[:start] + chance.randbytes(chance.randrange(3)) + data[start + chance.randrange(40) :]
        with contextlib.suppress(VetraError):
            assert read_file(name, damaged, ReadOptions()).translations
