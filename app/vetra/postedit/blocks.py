"""Cutting a delivery into blocks: neighbouring segments that were probably all made in one way."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from vetra.postedit.model import Doubles, Integers

_SHORTEST_USEFUL_DOCUMENT = 3
_LONGEST_DOCUMENT = 120  # a longer one is a whole file, and people change their method inside it
_IN_DOCUMENT = 25, 0.95  # segments in a block, and the chance that the next block carries on in the same way
_IN_RUNNING_TEXT = 10, 0.65


@dataclass(frozen=True)
class Blocks:
    of_segment: Integers
    links: Doubles  # by block: the chance that it carries on from the one before

    def __len__(self) -> int:
        return len(self.links)

    def totals(self, values: np.ndarray) -> Doubles:
        return np.bincount(self.of_segment, values, len(self)).astype(np.float64)


def cut_into_blocks(documents: Sequence[Hashable]) -> Blocks:
    """Each segment's document need not be next to the rest of it, and may be the same for all."""
    members: dict[Hashable, list[int]] = {}
    for segment, document in enumerate(documents):
        members.setdefault(document, []).append(segment)
    if len(documents) < _SHORTEST_USEFUL_DOCUMENT * len(members):
        members = {None: list(range(len(documents)))}
    of_segment = np.empty(len(documents), np.intp)
    links: list[float] = []
    for document, segments in members.items():
        is_document = document is not None and len(segments) <= _LONGEST_DOCUMENT
        size, link = _IN_DOCUMENT if is_document else _IN_RUNNING_TEXT
        pieces = -(-len(segments) // size)
        of_segment[segments] = len(links) + np.arange(len(segments)) * pieces // len(segments)
        links += [0.0] + [link] * (pieces - 1)
    return Blocks(of_segment, np.array(links))
