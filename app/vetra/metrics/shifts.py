"""TER's count of edits: insertions, deletions, substitutions, and shifts of whole phrases.

The search is Tercom's greedy one (Snover et al., 2006) with sacreBLEU's limits, and gives sacreBLEU's number.
It is quick because rapidfuzz ranks the shifts, so that only the most promising one has to be aligned.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from vetra.metrics.alignment import Alignment, align, spelled

_LONGEST_PHRASE = 10
_FARTHEST_SHIFT = 50
_MOST_SHIFTS_TRIED = 1000


class _Shift(NamedTuple):
    """Sorts as Tercom breaks ties: the longest phrase, then the earliest, then the earliest destination."""

    negative_length: int
    start: int
    destination: int

    def applied_to(self, words: str) -> str:
        end = self.start - self.negative_length
        rest = words[: self.start] + words[end:]
        at = self.destination + self.negative_length if self.destination > end else self.destination
        return rest[:at] + words[self.start : end] + rest[at:]


def edits_with_shifts(hypothesis_words: Sequence[str], reference_words: Sequence[str]) -> int:
    if hypothesis_words == reference_words:
        return 0
    hypothesis, reference = spelled(hypothesis_words, reference_words)
    alignment = align(hypothesis, reference)
    shifts_made, allowance = 0, _MOST_SHIFTS_TRIED
    while True:
        shifts = list(islice(_possible_shifts(hypothesis, reference, alignment), allowance))
        allowance -= len(shifts)
        if not allowance or not (better := _best_shift(hypothesis, reference, shifts, alignment.distance)):
            return shifts_made + alignment.distance
        hypothesis, alignment = better
        shifts_made += 1


def _possible_shifts(hypothesis: str, reference: str, alignment: Alignment) -> Iterator[_Shift]:
    """Moves of a phrase that is wrong where it stands, to where the reference has it and lacks it."""
    _, places, wrong_here, wrong_there = alignment
    for start, word in enumerate(hypothesis):
        if (next_wrong := wrong_here.find(1, start, start + _LONGEST_PHRASE)) < 0:
            continue
        there = max(0, start - _FARTHEST_SHIFT) - 1
        while (there := reference.find(word, there + 1, start + _FARTHEST_SHIFT + 1)) >= 0:
            for length in range(next_wrong - start + 1, min(_LONGEST_PHRASE, len(hypothesis) - start) + 1):
                if not reference.startswith(hypothesis[start : start + length], there):
                    break
                if 1 in wrong_there[there : there + length] and not 0 < places[there + 1] - start <= length:
                    for destination, _ in groupby(places[there : there + length + 1]):
                        yield _Shift(-length, start, destination)


def _best_shift(
    hypothesis: str, reference: str, shifts: list[_Shift], distance: int
) -> tuple[str, Alignment] | None:
    """The hypothesis after the shift that brings it closest, if any brings it closer than `distance`."""
    # The plain edit distance is a lower bound of the beam's, and nearly always equal to it.
    hopes = sorted(
        (Levenshtein.distance(shift.applied_to(hypothesis), reference), *shift) for shift in shifts
    )
    best = None
    to_beat: tuple[int, ...] = (distance,)
    for hope in hopes:
        if hope >= to_beat:
            break
        shifted = _Shift(*hope[1:]).applied_to(hypothesis)
        alignment = align(shifted, reference)
        if (rank := (alignment.distance, *hope[1:])) < to_beat:
            best, to_beat = (shifted, alignment), rank
    return best
