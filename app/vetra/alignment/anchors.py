"""What a line and its translation visibly share: numbers, names and some punctuation."""

from functools import lru_cache

import numpy as np

from vetra.lines import Floats, Integers, Lines

_LINE_BITS = 30
_LINE_MASK = (1 << _LINE_BITS) - 1
_MARKS = (r"[?؟？፧՞]", r"[!！]", r"[(（]", r"[%٪％]", r"[\"“”„«»「」]", r"[:：]")
_SHORTEST_COGNATE = 5
_MOST_OFTEN_KEPT = 0.85
_MOST_EVIDENCE = 2.5  # a name recurs within its story, so sharing it proves less than its rarity suggests


class Anchors:
    """Log-odds for pairs of lines. How often each anchor survives translation is read from its counts."""

    def __init__(self, source: Lines, target: Lines) -> None:
        source_keys, target_keys = _occurrences(source), _occurrences(target)
        source_anchors, source_counts = np.unique(source_keys >> _LINE_BITS, return_counts=True)
        target_anchors, target_counts = np.unique(target_keys >> _LINE_BITS, return_counts=True)
        _, in_source, in_target = np.intersect1d(
            source_anchors, target_anchors, assume_unique=True, return_indices=True
        )
        here, there = source_counts[in_source], target_counts[in_target]
        kept = _MOST_OFTEN_KEPT * np.minimum(here, there) / (np.maximum(here, there) + 0.5)
        chance = np.maximum(here, there) / (len(target) + 20)
        if_shared = np.clip(np.log(kept / chance), 0, _MOST_EVIDENCE)
        if_alone = np.minimum(np.log((1 - kept) / (1 - np.minimum(chance, kept))), 0) / 2

        def for_each(counts: Integers, shared: Integers, values: Floats) -> Floats:
            by_anchor = np.zeros(len(counts))
            by_anchor[shared] = values
            return np.repeat(by_anchor, counts)

        worth = for_each(source_counts, in_source, if_shared - 2 * if_alone)
        self._source_keys, self._worth = source_keys[worth > 0], worth[worth > 0]
        self._target_keys = target_keys
        # What each line scores against a line that shares nothing with it.
        self.source_alone = np.bincount(
            source_keys & _LINE_MASK, for_each(source_counts, in_source, if_alone), len(source)
        )
        self.target_alone = np.bincount(
            target_keys & _LINE_MASK, for_each(target_counts, in_target, if_alone), len(target)
        )

    def shared(self, offsets: range) -> Floats:
        """What source line `i` gains from target line `i + offset`: a row a line, a column an offset."""
        lines = self._source_keys & _LINE_MASK
        first = self._target_keys.searchsorted(self._source_keys + np.maximum(offsets.start, -lines))
        last = self._target_keys.searchsorted(self._source_keys + np.maximum(offsets.stop, -lines))
        counts = last - first
        owner = np.repeat(np.arange(len(lines)), counts)
        partner = np.arange(len(owner)) + np.repeat(last - np.cumsum(counts), counts)
        columns = self._target_keys[partner] - self._source_keys[owner] - offsets.start
        cells = np.bincount(
            lines[owner] * len(offsets) + columns, self._worth[owner], len(self.source_alone) * len(offsets)
        )
        return cells.astype(np.float64).reshape(-1, len(offsets))


@lru_cache(maxsize=2)  # one source serves many deliveries
def _occurrences(lines: Lines) -> Integers:
    """Each anchor with each line that has it, packed into one sorted number."""
    words = lines.words
    telling = words.is_number | words.is_capitalised | (words.end - words.start >= _SHORTEST_COGNATE)
    keys = [words.stem[telling].astype(np.intp) << _LINE_BITS | words.line[telling]]
    keys += [number << _LINE_BITS | np.flatnonzero(lines.count(mark)) for number, mark in enumerate(_MARKS)]
    ordered = np.sort(np.concatenate(keys))
    return ordered[np.diff(ordered, prepend=-1) > 0]
