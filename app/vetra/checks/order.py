"""Translations that stand beside the wrong source."""

from collections.abc import Iterator

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, whole
from vetra.wording import counted


def misplaced(bitext: Bitext) -> Iterator[Flaw]:
    """Lines are shifted or swapped against the source."""
    placement = bitext.placement
    if placement.is_unrelated():
        message = "The lines do not match the source. The file may be sorted, or translate another text."
        yield Flaw(None, "error", message)
        return
    messages = {}
    shifts = placement.shifts()
    for lines, offset in shifts:
        if len(lines) == 1:
            messages[lines[0]] = f"This reads like the translation of line {lines[0] - offset + 1}."
    for line in placement.swaps():
        messages[line] = messages[line + 1] = f"Lines {line + 1} and {line + 2} seem to be swapped."
    for lines, offset in shifts:
        if len(lines) > 1:
            distance = f"{counted(abs(offset), 'line')} too {'low' if offset > 0 else 'high'}"
            message = (
                f"From line {lines[0] + 1} to {lines[-1] + 1} the translations seem to stand {distance}."
            )
            messages.update(dict.fromkeys(lines, message))
    for line, message in messages.items():
        yield Flaw(line, "warning", message, whole(bitext.target[line]))
