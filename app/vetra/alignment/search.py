"""The likeliest pairing of two files' lines, by dynamic programming in the manner of Gale and Church."""

from collections.abc import Iterator
from itertools import chain, product

import numpy as np
import regex
from numpy.typing import NDArray

from vetra.alignment.anchors import Anchors
from vetra.alignment.lengths import LengthFit
from vetra.lines import Flags, Floats, Integers, Lines

_Move = tuple[int, int, tuple[int, int]]  # first source line, first delivered line, and how many of each

# How many source lines and delivered lines go together, and the log-odds against each kind.
_PAIRINGS = {(1, 1): 0.0, (1, 2): 5.5, (1, 3): 10.0, (2, 1): 5.5, (3, 1): 10.0}
_SHAPES = list(_PAIRINGS)
_GAP = len(_SHAPES)
_FIRST_GAP, _FURTHER_GAP, _GAP_AT_BLANK = 7.0, 1.5, 0.3
# Text is set aside only where it clearly continues no line.
_DROP_BLANK, _DROP_REPEAT, _DROP_TITLE, _DROP_TEXT = 0.3, 0.5, 4.5, 8.5
_SPLIT_WITHIN_SENTENCE, _MERGE_AFTER_SENTENCE = 4.0, 1.5
_WORST_PAIR = -7.0
_CELLS_AT_ONCE = 100_000
BETWEEN_SENTENCES = regex.compile(
    r"\p{Sentence_Terminal}[\p{Quotation_Mark}\p{Pe}]*+(?:\s+|(?<=[。！？」”]))(?=\S)"
)
_SENTENCE_END = regex.compile(r"(?r)\p{Sentence_Terminal}\W*$")


class Search:
    """Its tables have a row for each source line `i` and a column for each offset `j - i`."""

    def __init__(self, source: Lines, target: Lines, offsets: range) -> None:
        self._source, self._target, self._offsets = source, target, offsets
        self._anchors = Anchors(source, target)
        self._shared = self._anchors.shared(range(offsets.start - 2, offsets.stop + 2))
        self._sentences = np.array([len(BETWEEN_SENTENCES.findall(text)) + 1 for text in target.texts])
        self._is_finished = np.array([bool(_SENTENCE_END.search(text)) for text in target.texts])
        self._is_empty = np.array([not text.strip() for text in target.texts])
        self._is_repeat = _is_repeat(target)
        costs = np.where(self._is_empty, _DROP_BLANK, np.where(self._is_repeat, _DROP_REPEAT, _DROP_TEXT))
        costs[0] = min(costs[0], _DROP_TITLE)
        self._cost_of_dropping_up_to = np.concatenate([[0], np.cumsum(costs)])

    def pairs(self, fit: LengthFit, i: Integers, j: Integers, shape: tuple[int, int]) -> Floats:
        """The log-odds that source lines from `i` go with delivered lines from `j`."""
        last_source, last_target = len(self._source) - 1, len(self._target) - 1
        here = [np.minimum(i + step, last_source) for step in range(shape[0])]
        there = [(j + step).clip(0, last_target) for step in range(shape[1])]
        source_length, target_length = self._source.lengths[here].sum(0), self._target.lengths[there].sum(0)
        score = np.maximum(fit.evidence(source_length, target_length), _WORST_PAIR) - _PAIRINGS[shape]
        score += self._anchors.source_alone[here].sum(0) + self._anchors.target_alone[there].sum(0)
        for a, b in product(range(shape[0]), range(shape[1])):
            score += self._shared[here[a], j - i + b - a - self._offsets.start + 2]
        score -= _SPLIT_WITHIN_SENTENCE * (self._sentences[there[0]] < shape[0])
        if shape[1] > 1:
            score -= _DROP_TEXT * self._is_repeat[there[1:]].sum(0)
            score -= _MERGE_AFTER_SENTENCE * self._is_finished[there[:-1]].sum(0)
        possible = (j >= 0) & (j + shape[1] <= len(self._target))
        if shape != (1, 1):
            possible &= ~self._is_empty[there].any(0) & ~self._source.is_blank[here].any(0)
        # An empty line beside a sentence is the vendor's own gap.
        left_empty = self._is_empty[there[0]] & ~self._source.is_blank[here[0]]
        return np.where(possible, np.where(left_empty, -_FIRST_GAP / 2, score), -np.inf)

    def _pairs_by_line(self, fit: LengthFit) -> Iterator[Floats]:
        rows = max(1, _CELLS_AT_ONCE // len(self._offsets))
        for start in range(0, len(self._source), rows):
            i = np.arange(start, min(start + rows, len(self._source)))[:, None]
            yield from np.stack(
                [self.pairs(fit, i, i + np.array(self._offsets), shape) for shape in _SHAPES], 1
            )

    def best_path(self, fit: LengthFit) -> list[_Move]:
        offsets = np.array(self._offsets)
        size = (len(self._source) + 1, len(offsets))
        moves, dropped, gap_goes_on = (
            np.zeros(size, np.int8),
            np.zeros(size, np.bool_),
            np.zeros(size, np.bool_),
        )
        # What each kind of move offers to the next three rows.
        offers = np.full((4, _GAP + 1, len(offsets)), -np.inf)
        offers[0, 0, -self._offsets.start] = 0
        for i, pairs in enumerate(chain(self._pairs_by_line(fit), [None])):
            offered = offers[i % 4]
            moves[i] = offered.argmax(0)
            cost = self._cost_of_dropping_up_to[(i + offsets).clip(0, len(self._target))]
            arrived = offered.max(0) + cost
            after_drops = np.maximum.accumulate(arrived)
            dropped[i] = after_drops > arrived
            best = after_drops - cost
            if pairs is None:
                break
            for move, (sources, targets) in enumerate(_SHAPES):
                offers[(i + sources) % 4, move] = _moved(best + pairs[move], targets - sources)
            opened = best - (_GAP_AT_BLANK if self._source.is_blank[i] else _FIRST_GAP)
            gap_goes_on[i] = offered[_GAP] - _FURTHER_GAP > opened
            offers[(i + 1) % 4, _GAP] = _moved(np.maximum(opened, offered[_GAP] - _FURTHER_GAP), -1)
        return self._traced_back(moves, dropped, gap_goes_on)

    def _traced_back(self, moves: NDArray[np.int8], dropped: Flags, gap_goes_on: Flags) -> list[_Move]:
        path = []
        i, j, in_gap = len(self._source), len(self._target), False
        while i or j:
            cell = (i, j - i - self._offsets.start)
            if dropped[cell] and not in_gap:
                shape = (0, 1)
            else:
                shape = (1, 0) if in_gap or moves[cell] == _GAP else _SHAPES[moves[cell]]
            i, j = i - shape[0], j - shape[1]
            in_gap = shape == (1, 0) and gap_goes_on[i, j - i - self._offsets.start]
            path.append((i, j, shape))
        return path[::-1]


def _moved(scores: Floats, columns: int) -> Floats:
    moved = np.full_like(scores, -np.inf)
    moved[max(columns, 0) : len(scores) + min(columns, 0)] = scores[
        max(-columns, 0) : len(scores) - max(columns, 0)
    ]
    return moved


def _is_repeat(lines: Lines) -> Flags:
    first_seen: dict[str, int] = {}
    return np.array([first_seen.setdefault(text, line) != line for line, text in enumerate(lines.texts)])
