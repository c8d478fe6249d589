"""What each kind of finding is called, whoever made it."""

from typing import NamedTuple

from vetra.checks.catalogue import CHECKS
from vetra.checks.rules import RULE_PREFIX

REALIGNED = "realigned"


class Kind(NamedTuple):
    id: str
    name: str
    description: str


KINDS = (
    *(Kind(check.id, check.name, str(check.find.__doc__)) for check in CHECKS),
    Kind(
        "meaning-misplaced",
        "Meaning fits a neighbour",
        "By the quality estimate, a line matches a nearby source better than its own.",
    ),
    Kind(
        "meaning-omission",
        "Meaning left out",
        "By the quality estimate, part of the source has no counterpart.",
    ),
)
_NAMES = {kind.id: kind.name for kind in KINDS} | {REALIGNED: "Realigned"}


def check_name(check_id: str) -> str:
    return _NAMES.get(check_id, check_id.removeprefix(RULE_PREFIX))
