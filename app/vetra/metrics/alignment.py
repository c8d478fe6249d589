"""The word alignment that TER's search for shifts starts from.

Sentences come spelled one character a word. TER looks only at a beam around the diagonal of the edit distance
table, and breaks ties in a set order. Both decide which shifts are tried, so both are kept to here.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

_BEAM = 25
_UNREACHABLE = 1 << 30
_MOST_CELLS = 10**8

_Table = Callable[[int, int], int]
"""The distance between the first i words of the hypothesis and the first j of the reference."""


class Alignment(NamedTuple):
    distance: int
    places: list[int]  # for each gap of the reference, the gap of the hypothesis that answers to it
    wrong_in_hypothesis: bytearray
    wrong_in_reference: bytearray


def spelled(first: Sequence[str], second: Sequence[str]) -> tuple[str, str]:
    """Two lists of words as strings of one character a word, which slice, search and compare fastest."""
    letters = {word: chr(number) for number, word in enumerate({*first, *second})}
    return "".join([letters[word] for word in first]), "".join([letters[word] for word in second])


def align(hypothesis: str, reference: str) -> Alignment:
    # The whole table is quicker to fill than the beam, and its best path nearly always lies inside the beam.
    if len(hypothesis) * len(reference) <= _MOST_CELLS:
        alignment, path = _trace_back(hypothesis, reference, _whole_table(hypothesis, reference))
        if len(reference) < _BEAM or not hypothesis:
            return alignment
        slope = len(reference) / len(hypothesis)
        if all(-_BEAM <= j - int(i * slope) < _BEAM for i, j in path):
            return alignment
    return _trace_back(hypothesis, reference, _beam_table(hypothesis, reference))[0]


def _trace_back(hypothesis: str, reference: str, table: _Table) -> tuple[Alignment, list[tuple[int, int]]]:
    """Of equally short paths, TER takes a match or substitution first, and then a deletion."""
    i, j = len(hypothesis), len(reference)
    left = table(i, j)
    alignment = Alignment(left, [0] * (j + 1), bytearray(b"\1" * i), bytearray(b"\1" * j))
    path = []
    while i and j:
        path.append((i, j))
        differs = hypothesis[i - 1] != reference[j - 1]
        if table(i - 1, j - 1) + differs == left:
            alignment.places[j] = i
            i, j, left = i - 1, j - 1, left - differs
            alignment.wrong_in_hypothesis[i] = alignment.wrong_in_reference[j] = differs
        elif table(i - 1, j) < left:
            i, left = i - 1, left - 1
        else:
            alignment.places[j] = i
            j, left = j - 1, left - 1
    path.append((i, j))
    return alignment, path


def _whole_table(hypothesis: str, reference: str) -> _Table:
    """Myers's bit-parallel algorithm: a row is two integers, which say where it rises and where it falls."""
    positions: dict[str, int] = {}
    for j, word in enumerate(reference):
        positions[word] = positions.get(word, 0) | 1 << j
    everywhere = (1 << len(reference)) - 1
    rises, falls = everywhere, 0
    rows = [(rises, falls)]
    for word in hypothesis:
        matches = positions.get(word, 0)
        level = (((matches & rises) + rises) ^ rises) | matches | falls
        above = (falls | ~(level | rises)) << 1 | 1
        rises, falls = ((level & rises) << 1 | ~(level | above)) & everywhere, above & level & everywhere
        rows.append((rises, falls))

    def distance(i: int, j: int) -> int:
        rises, falls = rows[i]
        first = (1 << j) - 1
        return i + (rises & first).bit_count() - (falls & first).bit_count()

    return distance


def _beam_table(hypothesis: str, reference: str) -> _Table:
    slope = len(reference) / len(hypothesis)
    width = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    end = len(reference) + 1
    rows = [{j: j for j in range(end)}]
    for i, word in enumerate(hypothesis, start=1):
        middle, previous, row, cell = int(i * slope), rows[-1].get, {}, _UNREACHABLE
        for j in range(max(0, middle - width), end if i == len(hypothesis) else min(end, middle + width)):
            diagonal = previous(j - 1, _UNREACHABLE) + (word != reference[j - 1])
            row[j] = cell = min(diagonal, previous(j, _UNREACHABLE) + 1, cell + 1)
        rows.append(row)
    return lambda i, j: rows[i].get(j, _UNREACHABLE)
