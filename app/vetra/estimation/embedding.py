"""What an encoder makes of one text."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Signals = dict[str, NDArray[np.floating]]
"""Named measurements, each with a value for every segment of a delivery, or NaN where it has none."""


def unit_length(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)


class Embedding(NamedTuple):
    sentence: Floats
    tokens: Floats

    @classmethod
    def of(cls, sentence: Floats, tokens: Floats) -> "Embedding":
        return cls(sentence, tokens)
