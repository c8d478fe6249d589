"""What merging a colleague's file would do."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from vetra.model import Delivery
from vetra.wording import counted, listed
from vetra.workflows.ratings.storing import NewRating


class Kind(StrEnum):
    """In the order in which they are merged: the rest is about a text."""

    TEXT = "correction"
    MT_RULING = "MT ruling"
    DECISION = "decision"
    RATING = "rating"
    DISMISSAL = "dismissal"


class State(StrEnum):
    CONFLICT = "Conflict"
    NEW = "New"
    WITH_TEXT = "With their text"  # merged if their correction is, and otherwise not
    OTHER_TEXT = "Left out"  # about a text that this project does not have, or no longer uses


class Contribution(NamedTuple):
    """One thing that the colleague did to one segment."""

    kind: Kind
    state: State
    delivery: Delivery
    line: int
    source: str
    text: str  # that it is about, with its inline tags
    theirs: str
    mine: str
    author: str
    value: Any  # what is stored: a NewVersion, a Ruling, a Decision, NewRatings, or a check and its message

    @property
    def segment_id(self) -> int:
        return self.delivery.segment_ids[self.line - 1]

    @property
    def digest(self) -> str:
        return sha256(repr((self.kind.value, self.line, self.text, self.theirs)).encode()).hexdigest()


@dataclass(frozen=True)
class MergePlan:
    file_name: str
    revision: int
    contributions: list[Contribution]  # conflicts first
    remarks: list[str]  # on all else that their file holds, and that is not merged
    controls: list[NewRating]  # their ratings of control items, which show how raters score

    def having(self, state: State) -> list[Contribution]:
        return [each for each in self.contributions if each.state is state]

    @property
    def summary(self) -> str:
        if not self.contributions:
            return f"{self.file_name} has nothing that this project lacks."
        counts = [f"{described(self.having(State.NEW)) or 'Nothing'} to merge without conflict"]
        if conflicts := self.having(State.CONFLICT):
            counts.append(counted(len(conflicts), "conflict"))
        if left_out := self.having(State.OTHER_TEXT):
            counts.append(f"{described(left_out)} left out, being about other text")
        return f"{'; '.join(counts)}."


def described(contributions: list[Contribution]) -> str:
    """`2 corrections and 14 decisions`."""
    kinds = [each.kind for each in contributions]
    return listed([counted(kinds.count(kind), kind.value) for kind in Kind if kind in kinds])
