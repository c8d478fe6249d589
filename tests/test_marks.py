import pytest

from vetra.marks import FILTERS, NO_MARKS, Mark, band_of


@pytest.mark.parametrize(
    ("marks", "goes_back"),
    [
        (Mark.DEFECTIVE, True),
        (Mark.SUSPECT, True),
        (Mark.OK | Mark.ERROR, True),
        (Mark.OK | Mark.SEND_BACK, True),
        (Mark.POST_EDITED | Mark.MT_CONFIRMED, True),
        (Mark.DEFECTIVE | Mark.ACCEPTED, False),
        (Mark.DEFECTIVE | Mark.SENT, False),
        (Mark.POST_EDITED | Mark.UNEDITED_MT | Mark.DECLARED_MT, False),
        (Mark.WARNING, False),
        (NO_MARKS, False),
    ],
)
def test_what_goes_into_the_next_batch(marks, goes_back):
    assert FILTERS["to-repair"].matches(marks) == goes_back


def test_unscored_is_a_band_of_its_own():
    assert (band_of(Mark.ACCEPTED), band_of(Mark.OK | Mark.ERROR)) == ("unscored", "ok")


def test_a_repair_waits_for_her_until_it_is_accepted_or_rated_ok():
    states = [Mark.REPAIRED | other for other in (NO_MARKS, Mark.OK | Mark.WARNING, Mark.OK, Mark.ACCEPTED)]
    assert [FILTERS["to-review"].matches(marks) for marks in states] == [True, True, False, False]
