"""Choosing the engines worth a close look, and the rivals that each is weighed against."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from vetra.postedit.letters import density, gram_size
from vetra.postedit.overlap import MOST_TEXTS, count_grams

MOST_SUSPECTS = MOST_TEXTS - 2  # the source and the delivery take a place each
MOST_RIVALS = 3
_SAMPLE = 300
# Two engines that agree more than this are one engine twice, and cannot clear each other.
_TWINS = 0.93
# An output that agrees less than this is garbled or out of line, and would make any engine stand out.
_STRANGERS = 0.45
# Two translations of one text usually share over a quarter of their wording, and unrelated lines about 0.05.
_LEAST_SHARED, _FEWEST_TO_JUDGE = 0.1, 20
_FEWEST_TO_WEIGH_APART, _MOST_WEIGHED_APART = 50, 8


def likeness(texts: Sequence[str], outputs: Sequence[str]) -> NDArray[np.float32]:
    """From 0 to 1 for each pair of bare texts, and NaN where either is empty."""
    similar = process.cpdist(texts, outputs, scorer=Indel.normalized_similarity, dtype=np.float32)
    present = np.fromiter(map(all, zip(texts, outputs, strict=True)), np.bool_, len(texts))
    return np.where(present, similar, np.float32("nan"))


def is_unrelated(sources: Sequence[str], targets: Sequence[str], output: Sequence[str]) -> bool:
    """Whether an output is out of line, untranslated or in another language, and so would clear anybody."""
    lines = [line for line, text in enumerate(output) if text and targets[line] not in ("", sources[line])]
    if len(lines) < _FEWEST_TO_JUDGE:
        return False
    sample = lines[:: len(lines) // _SAMPLE + 1]
    texts = [[text[line] for line in sample] for text in (sources, targets, output)]
    counts = count_grams(texts, gram_size(density(texts[1])), np.eye(8, dtype=np.float32)).sum(axis=0)
    shared, target_only = counts[0b110], counts[0b010]
    return bool(shared < _LEAST_SHARED * (shared + target_only))


def by_coverage(alike: Mapping[str, NDArray[np.float32]], chosen: NDArray[np.bool_]) -> list[list[int]]:
    """The chosen lines, grouped by the engines that cover them. Small groups join the largest."""
    lines = np.flatnonzero(chosen)
    if not len(lines):
        return []
    covered = np.packbits(np.isfinite(list(alike.values()))[:, lines], axis=0)
    _, groups, sizes = np.unique(covered, axis=1, return_inverse=True, return_counts=True)
    largest = np.argsort(-sizes)[:_MOST_WEIGHED_APART]
    groups[~np.isin(groups, largest) | (sizes[groups] < _FEWEST_TO_WEIGH_APART)] = largest[0]
    return [lines[groups == group].tolist() for group in np.unique(groups)]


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
