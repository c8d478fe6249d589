"""Counting which versions of a segment share each of its character n-grams."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vetra.postedit.letters import code_points

# An n-gram is one 32-bit key: its segment, its hash and the text it came from. One sort then
# brings together the texts that share it.
_SEGMENT_BITS, _HASH_BITS, _TEXT_BITS = 8, 21, 3
_SEGMENT_SHIFT = _HASH_BITS + _TEXT_BITS
_MIXER = np.uint32(0x9E3779B1)
_BATCH = 1 << _SEGMENT_BITS
MOST_TEXTS = 1 << _TEXT_BITS


def count_grams(texts: Sequence[Sequence[str]], size: int, kinds: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each segment, how many distinct n-grams there are of each kind.

    An n-gram's pattern has bit `i` set when `texts[i]` holds it. `kinds[pattern, k]` is what an n-gram
    with that pattern adds to kind `k`.
    """
    batches = [
        _pattern_counts([text[start : start + _BATCH] for text in texts], size) @ kinds
        for start in range(0, len(texts[0]), _BATCH)
    ]
    return np.concatenate(batches)


def _pattern_counts(texts: Sequence[Sequence[str]], size: int) -> NDArray[np.float32]:
    keys = np.concatenate([_keys(text, size) | np.uint32(place) for place, text in enumerate(texts)])
    keys.sort()
    grams = keys >> _TEXT_BITS
    distinct = np.ones(len(keys), np.bool_)
    distinct[1:] = keys[1:] != keys[:-1]
    is_last = np.ones(len(keys), np.bool_)
    is_last[:-1] = grams[1:] != grams[:-1]
    ends = np.flatnonzero(is_last)
    # Each text adds its bit once to an n-gram, so the running sum, modulo 256, steps by the pattern.
    bits = (np.uint8(1) << (keys.astype(np.uint8) & (MOST_TEXTS - 1))) * distinct
    patterns = np.diff(np.cumsum(bits, dtype=np.uint8)[ends], prepend=np.uint8(0))
    cells = (keys[ends] >> _SEGMENT_SHIFT << len(texts)) | patterns
    counts = np.bincount(cells, minlength=len(texts[0]) << len(texts))
    return counts.reshape(len(texts[0]), -1).astype(np.float32)


def _keys(segments: Sequence[str], size: int) -> NDArray[np.uint32]:
    points = code_points("".join(segments))
    owners = np.repeat(np.arange(len(segments), dtype=np.uint32), list(map(len, segments)))
    count = max(0, len(points) - size + 1)
    hashes = np.zeros(count, np.uint32)
    for offset in range(size):
        hashes += points[offset : offset + count]
        hashes *= _MIXER
    keys = (owners[:count] << _SEGMENT_SHIFT) | (hashes >> (32 - _HASH_BITS) << _TEXT_BITS)
    within_one_segment: NDArray[np.bool_] = owners[:count] == owners[size - 1 :]
    return keys[within_one_segment].astype(np.uint32, copy=False)
