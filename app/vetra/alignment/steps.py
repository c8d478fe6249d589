"""A fix for a file whose line count is wrong: the steps, and the rows that they give."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from vetra.errors import VetraError
from vetra.languages import dominant_script, is_unspaced
from vetra.wording import counted

StepKind = Literal["drop", "merge", "split", "gap"]


class Step(NamedTuple):
    """Drop a delivered line, merge it into the row above, split it, or put an empty row before it."""

    line: int  # of the delivered file, from 0; a gap may also stand after the last
    kind: StepKind
    at: int = 0  # where a split cuts the line


class Row(NamedTuple):
    """What stands beside one source line."""

    text: str
    lines: tuple[int, ...]  # the delivered lines that it was made from
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Realignment:
    sources: Sequence[str]
    delivered: Sequence[str]
    steps: tuple[Step, ...] = ()

    def adding(self, step: Step) -> "Realignment":
        if not 0 <= step.line < len(self.delivered) + (step.kind == "gap"):
            raise VetraError(f"The file has no line {step.line + 1}.")
        if step.kind == "split" and not 0 < step.at < len(self.delivered[step.line]):
            raise VetraError(f"Line {step.line + 1} can only be split between two of its characters.")
        kept = [other for other in self.steps if not _excludes(step, other)]
        return replace(self, steps=tuple(sorted([*kept, step])))

    def without(self, step: Step) -> "Realignment":
        index = self.steps.index(step)
        return replace(self, steps=self.steps[:index] + self.steps[index + 1 :])

    @cached_property
    def rows(self) -> list[Row]:
        by_line = defaultdict(list)
        for step in self.steps:
            by_line[step.line].append(step)
        rows: list[Row] = []
        for line in range(len(self.delivered) + 1):
            steps = by_line.get(line, [])
            rows += [Row("", (), (step,)) for step in steps if step.kind == "gap"]
            if line < len(self.delivered) and Step(line, "drop") not in steps:
                first, *rest = self._pieces(line, [step for step in steps if step.kind == "split"])
                if rows and Step(line, "merge") in steps:
                    first = _merged(rows.pop(), first)
                rows += [first, *rest]
        return rows

    def _pieces(self, line: int, splits: list[Step]) -> list[Row]:
        text = self.delivered[line]
        if not splits:
            return [Row(text, (line,))]
        cuts = [0, *(split.at for split in splits), len(text)]
        return [Row(text[start:end].strip(), (line,), tuple(splits)) for start, end in pairwise(cuts)]

    @property
    def surplus(self) -> int:
        """How many more rows there are than source lines. The fix is complete at 0."""
        return len(self.rows) - len(self.sources)

    @property
    def set_aside(self) -> dict[int, str]:
        """The dropped lines that have any text. Whoever applies the fix must keep these."""
        dropped = (step.line for step in self.steps if step.kind == "drop")
        return {line: self.delivered[line] for line in dropped if self.delivered[line].strip()}

    def describe(self, step: Step) -> str:
        number = f"{step.line + 1:,}"
        match step.kind:
            case "drop":
                return (
                    f"Set line {number} aside"
                    if self.delivered[step.line].strip()
                    else f"Drop empty line {number}"
                )
            case "merge":
                return f"Merge line {number} into the one before"
            case "split":
                return f"Split line {number} after {counted(step.at, 'character')}"
            case "gap" if step.line == len(self.delivered):
                return "Leave a gap at the end"
            case "gap":
                return f"Leave a gap before line {number}"

    def drift(self) -> str:
        """Where the file first parts from the source, for a refusal."""
        first = self.steps[0]
        number = f"{first.line + 1:,}"
        match first.kind:
            case "drop":
                cause = "which seems to be extra" if self.delivered[first.line].strip() else "which is empty"
            case "merge":
                cause = "which seems to continue the line before"
            case "split":
                cause = "which seems to translate two source lines"
            case "gap" if first.line == len(self.delivered):
                return f"The file stops after line {first.line:,}, before the source does."
            case "gap":
                cause = "where a translation seems to be missing"
        further = len({step.line for step in self.steps}) - 1
        more = f" It drifts again in {counted(further, 'more place')}." if further else ""
        return f"The drift starts at line {number}, {cause}.{more}"


def _excludes(new: Step, old: Step) -> bool:
    if new.line != old.line or "gap" in (new.kind, old.kind):
        return False
    return new == old or "drop" in (new.kind, old.kind)


def _merged(above: Row, row: Row) -> Row:
    left, right = above.text.rstrip(), row.text.lstrip()
    space = " " if left and right and not is_unspaced(dominant_script([left[-5:], right[:5]])) else ""
    steps = (*above.steps, Step(row.lines[0], "merge"), *row.steps)
    return Row(left + space + right, above.lines + row.lines, steps)
