"""The ways in which a segment's repair can be unfinished. A release waits for all of them."""

from functools import reduce
from operator import or_
from typing import Any

from vetra.marks import DECIDED, FILTERS, Filter, Mark

WITH_VENDOR = Filter("with the vendor", Mark.SENT, Mark.ACCEPTED)
TO_RULE_ON = Filter("disputed", Mark.DISPUTED)
DOUBTFUL = Filter("doubtful repair", Mark.DOUBTFUL_REPAIR, DECIDED)
TO_SEND = Filter("in the next batch", FILTERS["to-repair"].any_of, FILTERS["to-repair"].none_of)
# A passing score is a check too.
TO_CHECK = Filter("repair not checked", Mark.REPAIRED, DECIDED | Mark.OK)

OPEN_REPAIRS = (WITH_VENDOR, TO_RULE_ON, DOUBTFUL, TO_SEND, TO_CHECK)


def is_open(marks: Any) -> Any:
    """Answers for one segment's marks, or for an array of them."""
    return reduce(or_, (state.matches(marks) for state in OPEN_REPAIRS))


def open_state(marks: int) -> Filter | None:
    return next((state for state in OPEN_REPAIRS if state.matches(marks)), None)
