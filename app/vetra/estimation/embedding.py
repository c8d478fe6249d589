"""What an encoder makes of one text, small enough to keep."""

import math
import struct
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

LAYOUT = 1  # goes up whenever embeddings are made or packed in another way, so that kept ones lapse
_TOKEN_WIDTH = 128
_HEADER = struct.Struct("<3Hf")


class Embedding(NamedTuple):
    sentence: Floats  # the model's own vector, of unit length
    gist: Floats  # the mean of a middle layer, which keeps more of the wording and its fluency
    tokens: Floats  # a row a token

    @classmethod
    def of(cls, sentence: Floats, middle_states: Floats, upper_states: Floats) -> "Embedding":
        # Summing neighbouring dimensions keeps the angles between tokens, at a sixth of the size.
        width = upper_states.shape[1]
        groups = np.arange(0, width, math.ceil(width / _TOKEN_WIDTH))
        words = upper_states[1:-1] if len(upper_states) > 2 else upper_states  # without start and end marks
        return cls(unit_length(sentence), middle_states.mean(axis=0), np.add.reduceat(words, groups, axis=1))

    def packed(self) -> bytes:
        step = max(float(np.abs(self.tokens).max()), 1e-9) / 127
        header = _HEADER.pack(len(self.sentence), len(self.gist), self.tokens.shape[1], step)
        vectors = np.concatenate([self.sentence, self.gist]).astype("<f2")
        return b"".join([header, vectors.tobytes(), np.rint(self.tokens / step).astype(np.int8).tobytes()])

    @classmethod
    def unpacked(cls, data: bytes) -> "Embedding":
        sentence, gist, width, step = _HEADER.unpack_from(data)
        vectors = np.frombuffer(data, "<f2", sentence + gist, _HEADER.size).astype(np.float32)
        tokens = np.frombuffer(data, np.int8, offset=_HEADER.size + 2 * len(vectors)).reshape(-1, width)
        return cls(vectors[:sentence], vectors[sentence:], tokens * np.float32(step))


Embed = Callable[[Sequence[str]], list[Embedding]]


def unit_length(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)
