import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.checks.texts import parallel_text
from tests.text_files import lines_of
from vetra.alignment.proposal import Unalignable, propose
from vetra.alignment.steps import Realignment, Step
from vetra.errors import VetraError

SOURCES, TARGETS = parallel_text(120)


def texts(fix):
    return [row.text for row in fix.rows]


def in_two(text):
    cut = text.index(" ", len(text) // 2)
    return [text[:cut], text[cut + 1 :]]


@pytest.mark.parametrize(
    ("in_place_of_two", "kind", "drift"),
    [
        ([TARGETS[50], "", TARGETS[51]], "drop", "line 52, which is empty"),
        ([TARGETS[50], TARGETS[50], TARGETS[51]], "drop", "line 52, which seems to be extra"),
        ([*in_two(TARGETS[50]), TARGETS[51]], "merge", "line 52, which seems to continue the line before"),
        ([f"{TARGETS[50]} {TARGETS[51]}"], "split", "line 51, which seems to translate two source lines"),
    ],
)
def test_one_fault_is_located_and_mended(in_place_of_two, kind, drift):
    fix = propose(SOURCES, [*TARGETS[:50], *in_place_of_two, *TARGETS[52:]])
    assert [step.kind for step in fix.steps] == [kind]
    assert fix.drift() == f"The drift starts at {drift}."
    assert texts(fix) == TARGETS


def test_a_missing_document_leaves_one_run_of_gaps():
    assert texts(propose(SOURCES, TARGETS[:40] + TARGETS[70:])) == [*TARGETS[:40], *[""] * 30, *TARGETS[70:]]


def test_a_file_that_stops_early_says_so():
    assert propose(SOURCES, TARGETS[:80]).drift() == "The file stops after line 80, before the source does."


def test_a_title_is_set_aside_and_kept():
    fix = propose(SOURCES, ["Translation", *TARGETS])
    assert (texts(fix), fix.set_aside) == (TARGETS, {0: "Translation"})


def test_a_file_that_fits_is_left_alone():
    assert propose(SOURCES, TARGETS).steps == ()


def test_another_text_is_refused():
    with pytest.raises(Unalignable):
        propose(SOURCES, parallel_text(118, seed=1)[1])


def test_she_can_adjust_the_steps():
    fix = Realignment(["a", "b", "c"], ["一", "二", "three four", "junk"], (Step(1, "drop"),))
    fix = fix.adding(Step(1, "merge")).adding(Step(2, "split", 6))
    assert (texts(fix), fix.surplus) == (["一二", "three", "four", "junk"], 1)
    fix = fix.adding(Step(3, "drop")).without(Step(2, "split", 6)).adding(Step(4, "gap"))
    assert (texts(fix), fix.surplus, fix.set_aside) == (["一二", "three four", ""], 0, {3: "junk"})
    for impossible in (Step(4, "drop"), Step(-1, "gap"), Step(2, "split", 99)):
        with pytest.raises(VetraError):
            fix.adding(impossible)


LINES = st.lists(st.text("ab 1.。字", max_size=30), min_size=1, max_size=12)


@given(LINES, LINES)
def test_a_proposal_fits_the_source_and_loses_no_text(sources, delivered):
    fix = propose(sources, delivered)
    assert fix.surplus == 0
    kept = [text for line, text in enumerate(delivered) if line not in fix.set_aside]
    assert "".join(texts(fix)).replace(" ", "") == "".join(kept).replace(" ", "")


@pytest.mark.parametrize(("code", "first_fault"), [("fij", "1,021"), ("urd", "167"), ("zul", "462")])
def test_ntrex_as_first_released_becomes_the_maintainers_correction(shared_data, code, first_fault):
    folder, name = shared_data / "ntrex-first-release", f"newstest2019-ref.{code}.txt"
    fix = propose(lines_of(folder / "newstest2019-src.eng.txt"), lines_of(folder / name))
    assert f"line {first_fault}," in fix.drift()
    assert texts(fix) == lines_of(shared_data / "ntrex" / name)
