"""What returned files would do to the project, for her to look at first."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from vetra.errors import VetraError
from vetra.model import Delivery
from vetra.repairs.values import Concern, Outcome, Reading


class Target(NamedTuple):
    """The segment that a returned row is about. Texts show their inline tags."""

    delivery: Delivery
    segment_id: int
    source: str
    current: str
    row_id: int | None  # of the batch's row; None for a change that nobody asked for

    @property
    def line(self) -> int:
        return self.segment_id - self.delivery.first_segment_id + 1


class ReturnLine(NamedTuple):
    reading: Reading
    target: Target | None = None
    concerns: tuple[Concern, ...] = ()

    @property
    def is_repair(self) -> bool:
        return self.reading.outcome is Outcome.REPAIRED and self.reading.settles

    @property
    def is_held(self) -> bool:
        """Whether it has text that is not applied unless she says so."""
        text = self.reading.answer.text
        return bool(self.target and text and text != self.target.current) and not self.is_repair

    @property
    def place(self) -> str:
        return (
            f"Line {self.target.line} of {self.target.delivery.name}" if self.target else self.reading.place
        )

    def revised(self, **changes: Any) -> "ReturnLine":
        return self._replace(reading=self.reading._replace(**changes))

    def unless_outdone(self, counting: Mapping[int, "ReturnLine"]) -> "ReturnLine":
        """A duplicate, if another line is the one that counts for its segment."""
        winner = counting.get(self.target.segment_id, self) if self.target and self.reading.settles else self
        if winner is self:
            return self
        remark = f"This segment is also in {winner.reading.place or 'another batch'}, which counts."
        return self.revised(outcome=Outcome.DUPLICATE, remark=remark, settles=False)

    @property
    def notes(self) -> list[str]:
        return list(filter(None, [self.reading.remark, *(concern.message for concern in self.concerns)]))


@dataclass
class ReturnPlan:
    revision: int
    lines: list[ReturnLine] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)  # one for each file that could not be used
    resent: dict[Delivery, str] = field(default_factory=dict)  # the digest of each file sent again whole
    unknown_rows: dict[int, set[str]] = field(default_factory=dict)  # by the batch that their file is of

    def taking(self, positions: Collection[int]) -> "ReturnPlan":
        """The plan in which the held text of these lines is used as their segments' repair."""
        lines, counting = list(self.lines), dict[int, ReturnLine]()
        for position in sorted(set(positions)):
            line = lines[position] if 0 <= position < len(lines) else None
            if not (line and line.target and line.is_held):
                raise VetraError(f"Row {position + 1} of the list holds no text that was held back.")
            lines[position] = line.revised(outcome=Outcome.REPAIRED, settles=True)
            if counting.setdefault(line.target.segment_id, lines[position]) is not lines[position]:
                raise VetraError(f"Two texts are chosen for line {line.target.line}. Choose one.")
        return replace(self, lines=[line.unless_outdone(counting) for line in lines])

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(line.reading.outcome for line in self.lines)

    @property
    def brings_news(self) -> bool:
        return any(line.reading.settles for line in self.lines)

    @property
    def summary(self) -> str:
        counts = self.counts
        return ", ".join(f"{counts[each]:,} {each}" for each in Outcome if counts[each]) or "no changes"
