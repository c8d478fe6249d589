"""How alike two texts are, and where they differ."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from vetra.text import Span, composed, untagged, word_spans


def closeness(targets: Sequence[str], engines: Mapping[str, Sequence[str | None]]) -> NDArray[np.float64]:
    """By engine and line, the share of characters in common, 0 to 100; NaN where the engine has no text."""
    ours = [composed(untagged(text)) for text in targets]
    table = np.empty((len(engines), len(ours)))
    for row, texts in zip(table, engines.values(), strict=True):
        theirs = [composed(untagged(text or "")) for text in texts]
        row[:] = cpdist(ours, theirs, scorer=Indel.normalized_similarity, dtype=np.float64) * 100
        row[[text is None for text in texts]] = np.nan
    return table.round(1)


def closest_engines(
    targets: Sequence[str], engines: Mapping[str, Sequence[str | None]]
) -> tuple[NDArray[np.float64], list[str | None]]:
    table, names = closeness(targets, engines), list(engines)
    best = np.nan_to_num(table, nan=-1).argmax(axis=0)
    values = table[best, np.arange(len(targets))]
    return values, [
        names[index] if known else None for index, known in zip(best, ~np.isnan(values), strict=True)
    ]


def word_differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The stretches of each text that the other lacks."""
    first_words, second_words = word_spans(first), word_spans(second)
    edits = Indel.opcodes(
        [composed(first[start:end]) for start, end in first_words],
        [composed(second[start:end]) for start, end in second_words],
    )
    unequal = [edit for edit in edits if edit.tag != "equal"]
    return (
        [
            _stretch(first_words[edit.src_start : edit.src_end])
            for edit in unequal
            if edit.src_end > edit.src_start
        ],
        [
            _stretch(second_words[edit.dest_start : edit.dest_end])
            for edit in unequal
            if edit.dest_end > edit.dest_start
        ],
    )


def _stretch(words: list[Span]) -> Span:
    return Span(words[0].start, words[-1].end)
