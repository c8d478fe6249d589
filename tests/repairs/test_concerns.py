import pytest

from vetra.repairs.concerns import FROM_ENGINE, TRIVIAL, UNDONE, Repair, concerns_about

BEFORE = "Die Fähre, die um zehn ablegt kostet 1.500 Euro."
ENGINE = "Für das Schiff um neun Uhr zahlen Sie 15 Euro."


@pytest.mark.parametrize(
    ("after", "meaning_at_fault", "expected"),
    [
        ("Die Fähre die um zehn ablegt, kostet 1.500 Euro.", True, [TRIVIAL]),
        ("die Fähre,  die um Zehn ablegt kostet 1.500 Euro", True, [TRIVIAL]),
        ("Die Fähre, die um zehn ablegt, kostet 1.500 Euro.", False, []),
        ("Die Fähre, die um zehn ablegt kostet 15,00 Euro.", True, []),
        ("Die Fähre, die um neun ablegt kostet 1.500 Euro.", True, []),
        ("Für das Schiff um neun Uhr zahlen Sie 15 Euro!", True, [FROM_ENGINE]),
        ("Das Boot ist teuer.", True, [UNDONE]),
    ],
)
def test_concerns(after, meaning_at_fault, expected):
    repair = Repair(BEFORE, after, meaning_at_fault, ["Das Boot ist teuer."], {"Engine": ENGINE})
    assert [concern.check for concern in concerns_about(repair)] == expected


def test_a_small_repair_of_text_that_was_always_like_the_engine_is_not_called_pasted():
    assert concerns_about(Repair(ENGINE.replace("neun", "zehn"), ENGINE, True, [], {"Engine": ENGINE})) == []
