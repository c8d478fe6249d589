import pytest

from tests.estimation.tiny_model import sentences
from vetra.estimation.meaning import Grasp, Meaning
from vetra.estimation.meaning_checks import MISPLACED, OMISSION, judge


def found(sources, targets, embed):
    return {finding.line: finding for finding in judge(Meaning(sources, targets, embed)).findings}


@pytest.mark.parametrize(
    ("count", "language", "grasp"),
    [
        (60, "xx", Grasp.KNOWN),
        (60, "zz", Grasp.UNKNOWN),
        (9, "zz", Grasp.UNKNOWN),
        (5, "xx", Grasp.TOO_FEW_LINES),
    ],
)
def test_whether_the_encoder_knows_the_language(embed, count, language, grasp):
    assert Meaning(*sentences(count, language), embed).grasp == grasp


def test_a_delivery_without_text_has_no_meaning_match(embed):
    sources, _ = sentences(20)
    assert Meaning(sources, [""] * 20, embed).grasp == Grasp.UNKNOWN


def test_a_sound_delivery_has_no_findings_though_lines_repeat(embed):
    sources, targets = sentences(60)
    sources[11], targets[11] = sources[10], targets[10]
    assert not found(sources, targets, embed)


def test_swapped_and_shortened_lines_are_warned_of(embed):
    sources, targets = sentences(60)
    targets[10], targets[11] = targets[11], targets[10]
    targets[30] = " ".join(targets[30].split()[:3])
    targets[40] = ""  # the ordinary checks report it
    findings = found(sources, targets, embed)
    assert {line: each.check for line, each in findings.items()} == {
        10: MISPLACED,
        11: MISPLACED,
        30: OMISSION,
    }
    assert "source of line 12" in findings[10].message
    assert {each.severity for each in findings.values()} == {"warning"}


def test_a_file_that_is_shifted_throughout_is_not_taken_for_an_unknown_language(embed):
    sources, targets = sentences(61)
    assert Meaning(sources[:60], targets[1:], embed).grasp == Grasp.KNOWN
    assert len(found(sources[:60], targets[1:], embed)) == 59
