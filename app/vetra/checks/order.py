"""Translations that stand beside the wrong source."""

from collections.abc import Iterator

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, whole
from vetra.wording import counted

_SHARE_ADRIFT, _FEWEST_LINES_ADRIFT = 0.3, 50


def misplaced(bitext: Bitext) -> Iterator[Flaw]:
    """Lines are shifted or swapped against the source."""
    placement = bitext.placement
    if placement.is_unrelated():
        message = "The lines do not match the source. The file may be sorted, or translate another text."
        yield Flaw(None, "error", message)
        return
    messages = {line: message for lines, message in _stretches(bitext) for line in lines}
    for line, message in messages.items():
        yield Flaw(line, "warning", message, whole(bitext.target[line]))
    if len(messages) >= max(_FEWEST_LINES_ADRIFT, _SHARE_ADRIFT * len(bitext.target)):
        first = bitext.number(min(messages))
        yield Flaw(None, "error", f"{len(messages):,} lines are out of place, starting at line {first}.")


def _stretches(bitext: Bitext) -> Iterator[tuple[range, str]]:
    """Where two overlap, the later one explains more."""
    placement, number = bitext.placement, bitext.number
    shifts = placement.shifts()
    shifted = {line for shift in shifts for line in shift.lines}
    for lines in placement.misfits():
        if len(shifted.intersection(lines)) < len(lines) / 2:
            yield lines, f"Lines {number(lines[0])} to {number(lines[-1])} seem to translate other sources."
    for lines, offset in shifts:
        if len(lines) == 1:
            yield lines, f"This reads like the translation of line {number(lines[0] - offset)}."
    for line in placement.swaps():
        yield range(line, line + 2), f"Lines {number(line)} and {number(line + 1)} seem to be swapped."
    for lines, offset in shifts:
        if len(lines) > 1:
            stretch = f"From line {number(lines[0])} to {number(lines[-1])}"
            distance = f"{counted(abs(offset), 'line')} too {'low' if offset > 0 else 'high'}"
            yield lines, f"{stretch} the translations seem to stand {distance}."
