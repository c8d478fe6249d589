"""Texts to vectors, on the CPU."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors import SafetensorError
from tokenizers import Tokenizer, Truncation

from vetra.errors import VetraError
from vetra.estimation.embedding import Embedding, Floats
from vetra.estimation.neural.checkpoint import Checkpoint
from vetra.estimation.neural.layer import Arithmetic, Layer

Result = TypeVar("Result")

_TOKENS_IN_A_BATCH = 256
_TEXTS_SORTED_TOGETHER = 4096


class Encoder:
    def __init__(self, folder: Path, arithmetic: Arithmetic, threads: int | None = None) -> None:
        try:
            self._model = model = Checkpoint(folder)
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8")).compile()
            self._layers = [
                Layer(model.layer(index), model.heads, model.epsilon, arithmetic)
                for index in range(model.depth)
            ]
        except (OSError, KeyError, TypeError, ValueError, SafetensorError) as error:
            raise VetraError(
                f"The model in {folder} cannot be used: {error}. Name a BERT, DistilBERT, RoBERTa or XLM-R "
                "model, or download this one again."
            ) from error
        self.depth = model.depth
        self._threads = threads or os.cpu_count()

    def token_ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's tokens between the model's start and end marks, cut to the length that it takes."""
        limit = Truncation(max_length=self._model.most_tokens)
        # "[SEP]" in a translation is text, not the model's own mark.
        encodings = self._tokenizer.encode_batch(
            texts, encode_special_tokens=True, padding=None, truncation=limit
        )
        return [encoding.ids for encoding in encodings]

    def spelling(self, token_id: int) -> str:
        return self._tokenizer.id_to_token(token_id) or ""

    def embed(self, texts: Sequence[str]) -> Iterator[tuple[str, Embedding]]:
        """Yields each text as soon as it is done, which is not in the order given."""
        return self._in_batches(texts, self._embed_batch)

    def token_vectors(self, texts: Sequence[str], layer: int) -> Iterator[tuple[str, Floats]]:
        return self._in_batches(texts, lambda batch: self._through(self._model.input_states(batch), 0, layer))

    def _through(self, states: Floats, start: int, stop: int) -> Floats:
        for layer in self._layers[start:stop]:
            states = layer(states, states)
        return states

    def _embed_batch(self, batch: list[list[int]]) -> list[Embedding]:
        # Words of two languages are most alike about two thirds of the way up.
        halfway, two_thirds = self.depth // 2, self.depth * 2 // 3
        middle = self._through(self._model.input_states(batch), 0, halfway)
        upper = self._through(middle, halfway, two_thirds)
        sentences = self._sentences(self._through(upper, two_thirds, self.depth - 1))
        return list(map(Embedding.of, sentences, middle, upper))

    def _sentences(self, states: Floats) -> Floats:
        wanted = states[:, :1] if self._model.pools_first_token else states
        pooled: Floats = self._layers[-1](wanted, states).mean(axis=1)
        for (weight, bias), tanh in self._model.dense_steps:
            pooled = pooled @ weight.T + bias
            pooled = np.tanh(pooled) if tanh else pooled
        return pooled

    def _in_batches(
        self, texts: Sequence[str], work: Callable[[list[list[int]]], Iterable[Result]]
    ) -> Iterator[tuple[str, Result]]:
        pool = ThreadPoolExecutor(self._threads)
        try:
            for start in range(0, len(texts), _TEXTS_SORTED_TOGETHER):
                some = texts[start : start + _TEXTS_SORTED_TOGETHER]
                ids = dict(zip(some, self.token_ids(some), strict=True))
                batches = list(_batches_of_equal_length(ids))
                results = pool.map(work, [[ids[text] for text in batch] for batch in batches])
                for batch, result in zip(batches, results, strict=True):
                    yield from zip(batch, result, strict=True)
        finally:
            pool.shutdown(cancel_futures=True)


def _batches_of_equal_length(ids: dict[str, list[int]]) -> Iterator[list[str]]:
    """Texts of one length need no padding, so no work is wasted."""

    def length(text: str) -> int:
        return len(ids[text])

    for tokens, group in groupby(sorted(ids, key=length), length):
        alike, size = list(group), max(1, _TOKENS_IN_A_BATCH // tokens)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))
