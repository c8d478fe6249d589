import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.benchmarks.postedit_studies import texts_in
from tests.postedit.inventing import ALPHABETS, invent
from tests.text_files import lines_of
from vetra.postedit.screening import Work, screen

TEXT = invent()
RUN = range(40, 80)


def screened(targets, engines=TEXT.engines, text=TEXT, **details):
    return screen(Work(text.sources, targets, **{"docs": text.docs} | details), engines)


def flagged_places(found):
    return set(np.flatnonzero(found.flagged).tolist())


@pytest.mark.parametrize("script", ALPHABETS)
def test_finds_the_post_edited_documents_in_any_script(script):
    text = invent(script=script)
    found = screened(text.mixed(RUN, "beta"), text.engines, text)
    assert flagged_places(found) == set(RUN)
    assert (found.summary.verdict, found.summary.engine) == ("partly-post-edited", "beta")
    assert found.summary.low <= 1 / 3 <= found.summary.high


def test_clears_honest_work_and_says_which_engines_that_covers():
    found = screened(TEXT.honest)
    assert (found.summary.verdict, found.summary.engine, flagged_places(found)) == (
        "no-evidence",
        None,
        set(),
    )
    assert "only the engines loaded: alpha, beta and gamma" in found.summary.explanation


@pytest.mark.parametrize("docs", [None, ["one file"] * 120, [str(line) for line in range(120)]])
def test_finds_a_run_without_useful_document_ids(docs):
    assert len(flagged_places(screened(TEXT.mixed(RUN), docs=docs)) ^ set(RUN)) <= 3


def test_follows_translators_whose_lines_alternate():
    found = screened(TEXT.mixed(range(0, 120, 3)), docs=None, translators=["one", "two", "two"] * 40)
    assert flagged_places(found) == set(range(0, 120, 3))


def test_one_engine_is_enough_for_a_plain_case_but_a_second_is_advised():
    summary = screened(TEXT.edited["alpha"], {"alpha": TEXT.engines["alpha"]}).summary
    assert summary.verdict == "post-edited"
    assert summary.advice[0].startswith("Add a second engine")


def test_picks_the_engine_out_of_thirty():
    text = invent(engines=[f"engine{number}" for number in range(30)])
    assert screened(text.edited["engine27"], text.engines, text).summary.engine == "engine27"
    assert screened(text.honest, text.engines, text).summary.verdict == "no-evidence"


def test_a_near_twin_does_not_clear_the_engine():
    twin = [
        line if place % 10 else TEXT.engines["beta"][place]
        for place, line in enumerate(TEXT.engines["alpha"])
    ]
    summary = screened(TEXT.edited["alpha"], {"alpha": TEXT.engines["alpha"], "twin": twin}).summary
    assert (summary.verdict, summary.engine) == ("post-edited", "alpha")
    assert "nearly the same" in summary.advice[0]


def test_each_document_is_traced_to_its_own_engine():
    found = screened(TEXT.edited["alpha"][:60] + TEXT.edited["gamma"][60:])
    assert found.engines.tolist() == ["alpha"] * 60 + ["gamma"] * 60


def test_lines_that_no_engine_covers_are_not_checked():
    found = screened(TEXT.edited["alpha"], {"alpha": TEXT.engines["alpha"][:40] + [None] * 80})
    assert flagged_places(found) == set(range(40))
    assert np.isnan(found.probabilities[40:]).all()
    assert "40 of 120 could be checked" in found.summary.advice[-1]


def test_an_engine_that_covers_few_lines_is_named_beside_engines_that_cover_all():
    text = invent(size=300)
    engines = text.engines | {"alpha": text.engines["alpha"][:60] + [None] * 240}
    found = screened(text.edited["alpha"], engines, text)
    assert (found.summary.verdict.accuses, found.summary.engine) == (True, "alpha")
    assert flagged_places(found) >= set(range(60))
    assert screened(text.honest, engines, text).summary.verdict == "no-evidence"


@pytest.mark.parametrize(
    "output", [TEXT.engines["alpha"][::-1], TEXT.sources, invent(script="Cyrillic").engines["alpha"]]
)
def test_output_that_is_out_of_line_or_in_another_language_clears_nobody(output):
    summary = screened(TEXT.edited["alpha"], {"alpha": output}).summary
    assert summary.verdict == "cannot-tell"
    assert summary.advice[0].startswith("Check the language and line order of alpha")
    beside_others = screened(TEXT.honest, TEXT.engines | {"alpha": output}).summary
    assert beside_others.explanation.endswith("only the engines loaded: beta and gamma.")


def test_quotes_spacing_case_and_normalisation_change_nothing():
    plain = TEXT.mixed(RUN)
    disguised = [
        unicodedata.normalize("NFD", f"„{line.upper().replace(' ', chr(0xA0) * 2)} “") for line in plain
    ]
    assert screened(disguised).probabilities.tolist() == screened(plain).probabilities.tolist()


def test_tells_unedited_from_edited():
    targets = [line.capitalize() for line in TEXT.engines["alpha"][:60]] + [
        f"{line} ja" for line in TEXT.edited["alpha"][60:]
    ]
    found = screened(targets)
    assert found.flagged.all()
    assert found.unedited.tolist() == [True] * 60 + [False] * 60


def test_a_pasted_repair_is_flagged_in_honest_work_and_honest_repairs_are_not():
    targets = list(TEXT.honest)
    targets[7] = TEXT.engines["gamma"][7]
    found = screened(targets, repaired=[3, 7, 50])
    assert (flagged_places(found), found.engines[7], found.summary.verdict) == ({7}, "gamma", "no-evidence")


def test_a_segment_translated_afresh_is_cleared_in_post_edited_work():
    found = screened(TEXT.mixed(set(range(120)) - {7}), repaired=[7])
    assert flagged_places(found) == set(range(120)) - {7}


def test_one_sentence_repeated_is_too_little_to_go_on():
    found = screen(
        Work(["Source"] * 200, TEXT.engines["alpha"][:1] * 200), {"alpha": TEXT.engines["alpha"][:1] * 200}
    )
    assert found.summary.verdict == "cannot-tell"
    assert "1 segment had enough wording" in found.summary.explanation


def test_what_comes_from_the_source_is_no_evidence():
    found = screen(Work(TEXT.honest, TEXT.honest), {"alpha": TEXT.honest})
    assert (found.summary.verdict, found.summary.checked, flagged_places(found)) == ("cannot-tell", 0, set())


@given(
    st.lists(
        st.tuples(st.text(), st.text(), st.none() | st.text(), st.none() | st.text()), min_size=1, max_size=8
    )
)
def test_any_text_gets_probabilities_and_an_interval(rows):
    sources, targets, first, second = zip(*rows, strict=True)
    found = screen(Work(sources, targets, repaired=[0]), {"first": first, "second": second})
    known = found.probabilities[np.isfinite(found.probabilities)]
    assert len(known) == found.summary.checked
    assert ((known >= 0) & (known <= 1)).all()
    assert 0 <= found.summary.low <= (found.summary.share or 0) <= found.summary.high <= 1


@pytest.mark.parametrize(
    ("folder", "name", "engine"), [("wmt23-he-en", "refA", "ONLINE-B"), ("wmt22-cs-en", "refC", None)]
)
def test_official_references(shared_data, folder, name, engine):
    folder = shared_data / "wmt" / folder
    work = Work(lines_of(folder / "source.txt"), lines_of(folder / f"{name}.txt"))
    summary = screen(work, texts_in(folder / "mt")).summary
    assert (summary.verdict, summary.engine) == ("post-edited" if engine else "no-evidence", engine)


@pytest.mark.parametrize(("name", "verdict"), [("ref-2.spa", "post-edited"), ("ref.spa-MX", "no-evidence")])
def test_one_delivery_copied_from_another(shared_data, name, verdict):
    source, targets, other = (
        lines_of(shared_data / "ntrex" / f"newstest2019-{each}.txt") for each in ("src.eng", name, "ref.spa")
    )
    assert screen(Work(source, targets), {"other": other}, suspect="other").summary.verdict == verdict
