"""What the checks learn from a file, on made-up text and on NTREX."""

import pytest

from tests.checks.texts import parallel_text
from tests.text_files import lines_of
from vetra.checks.bitext import Lookalike
from vetra.checks.running import run_checks
from vetra.languages import require_language


@pytest.fixture
def text():
    return parallel_text(300)


def lines_by_check(sources, targets, lang="liv", **more):
    found = {}
    for finding in run_checks(sources, targets, "en", lang, **more):
        found.setdefault(finding.check, []).append(finding.line)
    return found


def longest(sources):
    return max(range(len(sources)), key=lambda line: len(sources[line]))


def test_a_sound_file_is_quiet(text):
    assert lines_by_check(*text) == {}


def test_length_is_judged_against_the_files_own_ratio(text):
    sources, targets = text
    terse = [" ".join(target.split()[: 3 + len(target.split()) // 2]) + "." for target in targets]
    assert "length" not in lines_by_check(sources, terse)
    line = longest(sources)
    targets[line] = targets[line][: len(targets[line]) // 2]
    assert lines_by_check(sources, targets) == {"length": [line]}


def test_a_foreign_line_stands_out_in_a_language_that_no_identifier_knows(text):
    sources, targets = text
    targets[7] = "Zbrzyg dwofx phlegb ghyzd wrobz chfyd gdrobw."
    targets[9] = "Совет проголосует за новый бюджет до конца этого года, сообщил мэр."
    assert lines_by_check(sources, targets) == {"language": [7], "script": [9]}


def test_without_the_identifier_the_files_own_spelling_still_tells(text, monkeypatch):
    monkeypatch.setattr("vetra.checks.identifier.pycld2", None)
    sources, targets = text
    targets[7] = "Zbrzyg dwofx phlegb ghyzd wrobz chfyd gdrobw."
    assert lines_by_check(sources, targets, "de") == {"language": [7]}


def test_a_shifted_run_is_found_with_both_its_ends(text):
    sources, targets = text
    targets[100:115] = [*targets[101:115], targets[100]]
    assert set(range(100, 115)) <= set(lines_by_check(sources, targets)["alignment"]) <= set(range(98, 117))


def test_swapped_neighbours_and_swapped_documents_are_found(text):
    sources, targets = text
    targets[20], targets[21] = targets[21], targets[20]
    targets[100:180] = [*targets[140:180], *targets[100:140]]
    flagged = set(lines_by_check(sources, targets)["alignment"])
    assert {20, 21, *range(104, 176)} <= flagged <= {20, 21, *range(96, 184)}


def test_a_sorted_file_is_reported_once(text):
    sources, targets = text
    assert lines_by_check(sources, sorted(targets))["alignment"] == [None]


def test_repeats_are_flagged_on_both_lines(text):
    sources, targets = text
    targets[200], sources[250] = targets[10], sources[30]
    found = lines_by_check(sources, targets)
    assert (found["repeated"], found["inconsistent"]) == ([10, 200], [30, 250])


def test_a_habit_is_reported_once(text):
    sources, targets = text
    (finding,) = run_checks(sources, [target.replace(".", "&#46;") for target in targets], "en", "liv")
    assert (finding.check, finding.line) == ("entities", None)
    assert finding.message.startswith("On 300 of 300 lines")


def test_missing_lines_are_no_habit(text):
    sources, targets = text
    assert lines_by_check(sources, [*targets[:100], *[""] * 200]) == {"empty": list(range(100, 300))}


def test_a_copy_of_another_delivery(text):
    sources, targets = text
    for lang, severity in (("liv", "warning"), ("liv-EE", "note"), ("bem", "warning")):
        (finding,) = run_checks(sources, targets, "en", "liv", lookalikes=[Lookalike("other", lang, targets)])
        assert (finding.check, finding.line, finding.severity) == ("copied", None, severity)


def test_a_large_file_is_checked_in_parts_and_keeps_its_line_numbers(text, monkeypatch):
    monkeypatch.setattr("vetra.checks.running._MOST_LINES_AT_ONCE", 100)
    sources, targets = text
    targets[250], targets[251], targets[150] = targets[251], targets[250], targets[10]
    messages = {(each.check, each.line): each.message for each in run_checks(sources, targets, "en", "liv")}
    assert messages["alignment", 250] == "Lines 251 and 252 seem to be swapped."
    assert messages["repeated", 10] == "Line 151 has the same translation for a different source."


@pytest.fixture(scope="module")
def ntrex(shared_data):
    def checked(name, lang, lines=slice(None)):
        sources = lines_of(shared_data / "ntrex/newstest2019-src.eng.txt")
        targets = lines_of(shared_data / f"ntrex/newstest2019-{name}.txt")
        return run_checks(sources[lines], targets[lines], "en", require_language(lang))

    return checked


@pytest.mark.parametrize(
    ("name", "check", "lines"),
    [
        ("ref.spa", "empty", [49]),
        ("ref-2.spa", "empty", [49]),
        ("ref.amh", "empty", [1994]),
        ("ref.bos", "control-characters", [1682]),
        ("ref.pol", "control-characters", [1422]),
        ("ref.kir", "entities", [63]),
        ("ref.uig", "entities", [81]),
        ("ref.mal", "repeated", [510]),
        ("ref.smo", "alignment", [1110, 1230, 1231, 1232]),
        ("ref.mya", "zawgyi", [None]),
    ],
)
def test_real_defects_in_ntrex(ntrex, name, check, lines):
    findings = ntrex(name, name[-3:])
    flagged = {each.line and each.line + 1 for each in findings if each.check == check}
    assert set(lines) <= flagged
    assert len({each.line for each in findings if each.severity != "note"}) < 0.05 * 1997


@pytest.mark.parametrize(
    ("name", "lang", "expected"),
    [
        ("ref.ita", "pt", {("language", "error")}),
        ("ref.rus", "de", {("script", "error"), ("language", "error")}),
        ("ref.srp-Latn", "sr-Cyrl", {("script", "error")}),
        ("ref.zho-TW", "zh-CN", {("language", "warning")}),
        ("ref.ind", "ms", {("language", "warning")}),
        ("ref.bem", "sw", {("language", "warning")}),
        ("ref.swa", "bem", {("language", "warning")}),
        ("src.eng", "bem", {("language", "error")}),
        *((f"ref.{code}", code, set()) for code in ("bem", "nde", "shi", "nso", "yue", "jpn", "srp-Latn")),
    ],
)
def test_the_language_of_a_whole_file(ntrex, name, lang, expected):
    pytest.importorskip("pycld2")
    findings = ntrex(name, lang, slice(200))
    assert {(each.check, each.severity) for each in findings if each.line is None} == expected


def test_a_third_of_a_file_in_another_language_is_flagged_by_line(shared_data):
    pytest.importorskip("pycld2")
    sources, german, dutch = (
        lines_of(shared_data / f"ntrex/newstest2019-{name}.txt")[:600]
        for name in ("src.eng", "ref.deu", "ref.nld")
    )
    flagged = lines_by_check(sources, german[:400] + dutch[400:], "de")["language"]
    assert len(flagged) > 160
    assert sum(line < 400 for line in flagged) <= 2


def test_a_real_delivery_in_livonian_has_no_errors(shared_data):
    sources, targets = (
        lines_of(shared_data / f"wmt22-en-liv/generaltest2022.en-liv.{name}")
        for name in ("src.en", "ref.A.liv")
    )
    assert {each.severity for each in run_checks(sources, targets, "en", "liv")} == {"warning"}
