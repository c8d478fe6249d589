"""Choosing the engines worth a close look, and the rivals that each is weighed against."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from vetra.postedit.overlap import MOST_TEXTS

MOST_SUSPECTS = MOST_TEXTS - 2  # the source and the delivery take a place each
MOST_RIVALS = 3
_SAMPLE = 300
# Two engines that agree more than this are one engine twice, and cannot clear each other.
_TWINS = 0.93
# An output that agrees less than this is garbled or out of line, and would make any engine stand out.
_STRANGERS = 0.45


def likeness(texts: Sequence[str], outputs: Sequence[str]) -> NDArray[np.float32]:
    """From 0 to 1 for each pair of bare texts, and NaN where either is empty."""
    similar = process.cpdist(texts, outputs, scorer=Indel.normalized_similarity, dtype=np.float32)
    present = np.fromiter(map(all, zip(texts, outputs, strict=True)), np.bool_, len(texts))
    return np.where(present, similar, np.float32("nan"))


def shortlist(alike: Mapping[str, NDArray[np.float32]], first: str | None = None) -> list[str]:
    """The engines that between them come nearest to the delivery, each adding most to those before it."""
    # A high power makes one near copy count for more than many loose likenesses.
    merits = {name: np.nan_to_num(alike[name]) ** 8 for name in sorted(alike)}
    reached = np.zeros_like(next(iter(merits.values())))
    chosen: list[str] = []
    while merits and len(chosen) < MOST_SUSPECTS:
        best = max(merits, key=lambda name: (name == first, np.maximum(merits[name], reached).sum()))
        chosen.append(best)
        reached = np.maximum(reached, merits.pop(best))
    return chosen


def rivals_of(suspect: str, outputs: Mapping[str, Sequence[str]]) -> list[str]:
    """The first few other engines that are an independent attempt at the same text."""
    covered = [line for line, text in enumerate(outputs[suspect]) if text]
    rivals = []
    for name, output in outputs.items():
        shared = [line for line in covered if output[line]]
        sample = shared[:: len(shared) // _SAMPLE + 1]
        if name != suspect and sample:
            agreement = likeness([outputs[suspect][i] for i in sample], [output[i] for i in sample]).mean()
            if _STRANGERS < agreement < _TWINS:
                rivals.append(name)
    return rivals[:MOST_RIVALS]
