"""Counting the n-grams that pairs of texts share, for many pairs at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_Integers = NDArray[np.int64]


class Overlap(NamedTuple):
    """Each has one row a pair of texts, and one column for each n from 1."""

    in_hypothesis: _Integers
    in_reference: _Integers
    shared: _Integers  # an n-gram counts as often as the text that has it less often has it


def word_overlap(
    hypotheses: Iterable[Sequence[str]], references: Iterable[Sequence[str]], longest: int
) -> Overlap:
    texts = [*chain.from_iterable(zip(hypotheses, references, strict=True))]
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(texts)), np.int64)
    return _overlap(tokens, np.fromiter(map(len, texts), np.int64), longest)


def character_overlap(hypotheses: Iterable[str], references: Iterable[str], longest: int) -> Overlap:
    texts = [*chain.from_iterable(zip(hypotheses, references, strict=True))]
    tokens = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
    return _overlap(tokens, np.fromiter(map(len, texts), np.int64), longest)


def _overlap(tokens: _Integers, lengths: _Integers, longest: int) -> Overlap:
    """`tokens` holds the texts end to end: a hypothesis, its reference, the next hypothesis, and so on.

    A group is the places of one n-gram in one pair. Sorting by the next token splits it into the groups of
    n + 1, and a group that only one of the two texts has a part in is dropped on the way.
    """
    pairs = len(lengths) // 2
    text_at = np.repeat(np.arange(len(lengths)), lengths)
    end_at = np.repeat(np.cumsum(lengths), lengths)
    alphabet = int(tokens.max(initial=0)) + 1
    places, groups = np.arange(len(tokens)), text_at >> 1
    shared = np.zeros((pairs, longest), np.int64)
    for n in range(longest):
        keys = groups * alphabet + tokens[places + n]
        order = np.argsort(keys)
        places = places[order]
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        sizes = np.diff(starts, append=len(places))
        in_reference = np.add.reduceat(text_at[places] & 1, starts)
        matches = np.minimum(in_reference, sizes - in_reference)
        shared[:, n] = np.bincount(text_at[places[starts]] >> 1, matches, pairs)
        goes_on = np.repeat(matches > 0, sizes) & (places + n + 1 < end_at[places])
        places, groups = places[goes_on], np.repeat(starts, sizes)[goes_on]
    totals = np.maximum(0, lengths[:, None] - np.arange(longest))
    return Overlap(totals[0::2], totals[1::2], shared)
