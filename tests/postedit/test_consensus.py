import numpy as np
import pytest

from vetra.postedit.blocks import cut_into_blocks
from vetra.postedit.consensus import odds_of_editing_throughout
from vetra.postedit.features import compare
from vetra.postedit.panel import likeness


def odds(shares_kept, agreed=40):
    kept = np.array(shares_kept, np.float32) * agreed
    return odds_of_editing_throughout(kept, agreed - kept, cut_into_blocks([None] * len(kept)), border=0.78)


def test_keeping_agreed_wording_tips_the_odds_but_only_so_far():
    assert 1 / 21 < odds([0.0] * 300) < odds([0.77] * 300) < 1 < odds([0.8] * 300) < odds([1.0] * 300) < 21


def test_a_pasted_half_does_not_speak_for_the_honest_half():
    assert odds([1.0] * 150 + [0.7] * 150) < 1


def test_a_short_delivery_says_next_to_nothing():
    assert odds([1.0] * 10) < 1.2


def test_without_agreed_wording_the_odds_are_even():
    assert odds([0.0] * 300, agreed=0) == 1


@pytest.mark.parametrize(("rivals", "agreed"), [(1, (0, 0)), (2, (3, 2)), (3, (3, 2))])
def test_agreed_wording_takes_two_rivals_and_a_third_does_not_inflate_it(rivals, agreed):
    targets = ["abcdefzzzz"]
    outputs = {name: ["abcdefgh" + name * 2] for name in "uvwx"[: rivals + 1]}
    alike = {name: likeness(targets, texts) for name, texts in outputs.items()}
    seen = compare(["source"], targets, outputs, alike)["u"]
    assert (seen.agreed_kept[0], seen.agreed_dropped[0]) == agreed
