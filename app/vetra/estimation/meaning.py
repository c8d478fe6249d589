"""How well each line's meaning matches its source's, judged within one delivery."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from vetra.estimation.embedding import Embed, Embedding, Floats, unit_length
from vetra.estimation.sampling import Scale, evenly
from vetra.lines import Integers

MATCH = "meaning match"
_COVERAGE = ("mean", "least", "spread", "weakest phrase", "distinctness", "mutual")
SIGNALS = (
    MATCH,
    *(f"{side} coverage: {name}" for side in ("source", "target") for name in _COVERAGE),
    "reordering",
    "token ratio",
)

_TYPICAL_LINES = 300
_FEWEST_LINES = 8
_DECOYS = 39
_LEAST_SHARE_RECOGNISED = 0.8
_SHARE_OF_DIFFERENCE = 0.15  # in a line's vector; the rest is the gist of both sides


class Grasp(StrEnum):
    """Whether the encoder's similarities mean anything for a delivery."""

    KNOWN = "known"
    UNKNOWN = "unknown"
    TOO_FEW_LINES = "too-few-lines"


class Meaning:
    """What is usual is taken from a fixed sample, so that any lines can be judged without encoding all."""

    def __init__(self, sources: Sequence[str], targets: Sequence[str], embed: Embed) -> None:
        self._sources, self._targets, self._embed = sources, targets, embed
        self.is_written = np.array([all(map(str.strip, pair)) for pair in zip(sources, targets, strict=True)])
        typical = evenly(np.flatnonzero(self.is_written | ~self.is_written.any()), _TYPICAL_LINES)
        sides = self._sides(typical)
        # What all tokens of one side share is their language, which says nothing about a match.
        self._token_centres = [np.concatenate([each.tokens for each in side]).mean(axis=0) for side in sides]
        self.usual_signals = self.signals(typical)
        self._vector_scale = Scale.of(self._raw_vectors(typical))
        self.grasp = self._grasp(typical)

    def signals(self, lines: Integers) -> Floats:
        """A row a line, and a column for each of `SIGNALS`."""
        sources, targets = self._sides(lines)
        source_centre, target_centre = self._token_centres
        return np.array(
            [
                [
                    source.sentence @ target.sentence,
                    *_token_match(source.tokens - source_centre, target.tokens - target_centre),
                ]
                for source, target in zip(sources, targets, strict=True)
            ],
            np.float32,
        )

    def vectors(self, lines: Integers) -> Floats:
        """A row a line, of about unit length, in which lines with like wording and like faults are alike."""
        vectors = self._vector_scale.standardised(self._raw_vectors(lines))
        (example,) = self._embed(self._sources[:1])
        gists = 2 * len(example.gist)
        vectors[:, :gists] *= ((1 - _SHARE_OF_DIFFERENCE) / gists) ** 0.5
        vectors[:, gists:] *= (_SHARE_OF_DIFFERENCE / len(example.sentence)) ** 0.5
        return vectors

    def nearby_matches(self, lines: Integers, farthest: int) -> Floats:
        """Each target's match with the sources from `farthest` above it to as far below; -1 off the ends."""
        nearby = lines[:, None] + np.arange(-farthest, farthest + 1)
        inside = nearby.clip(0, len(self._sources) - 1)
        needed, places = np.unique(inside, return_inverse=True)
        sources, targets = self._sentences(self._sources, needed), self._sentences(self._targets, lines)
        matches = [(sources[column] * targets).sum(axis=1) for column in places.reshape(nearby.shape).T]
        return np.where(nearby == inside, np.column_stack(matches), -1)

    def _grasp(self, lines: Integers) -> Grasp:
        """Known where translations pick their sources out from among others, whatever the language."""
        lines = np.array(list({self._sources[line]: line for line in lines.tolist()}.values()))
        if len(lines) < _FEWEST_LINES:
            return Grasp.TOO_FEW_LINES
        matches = self._sentences(self._targets, lines) @ self._sentences(self._sources, lines).T
        # A neighbour counts as the line's own source, or a shifted file would pass for a strange language.
        own = self.nearby_matches(lines, 1).max(axis=1)
        matches[np.abs(lines[:, None] - lines) <= 1] = -1
        rows = np.arange(len(lines))[:, None]
        decoys = (rows + evenly(np.arange(1, len(lines)), _DECOYS)) % len(lines)
        recognised = own > matches[rows, decoys].max(axis=1)
        return Grasp.KNOWN if recognised.mean() >= _LEAST_SHARE_RECOGNISED else Grasp.UNKNOWN

    def _raw_vectors(self, lines: Integers) -> Floats:
        return np.array(
            [
                np.concatenate([source.gist, target.gist, np.abs(source.sentence - target.sentence)])
                for source, target in zip(*self._sides(lines), strict=True)
            ]
        )

    def _sides(self, lines: Integers) -> list[list[Embedding]]:
        return [self._embed([texts[line] for line in lines]) for texts in (self._sources, self._targets)]

    def _sentences(self, texts: Sequence[str], lines: Integers) -> Floats:
        return np.array([each.sentence for each in self._embed([texts[line] for line in lines])])


def _token_match(source: Floats, target: Floats) -> list[float]:
    similarity = unit_length(source) @ unit_length(target).T
    forward, backward = similarity.argmax(axis=1), similarity.argmax(axis=0)
    return [
        *_coverage(similarity, backward[forward]),
        *_coverage(similarity.T, forward[backward]),
        np.abs(forward[1:] - forward[:-1] - 1).sum() / similarity.size,
        np.log(len(target) / len(source)),
    ]


def _coverage(similarity: Floats, there_and_back: Integers) -> list[float]:
    """How well each row's token finds a counterpart, summed up as `_COVERAGE` names."""
    best, size = similarity.max(axis=1), len(similarity)
    mean = float(best.sum()) / size
    phrases = (best[:-2] + best[1:-1] + best[2:]) / 3 if size > 2 else best
    return [
        mean,
        best.min(),
        max(0, float(best @ best) / size - mean**2) ** 0.5,
        phrases.min(),
        mean - float(similarity.sum()) / similarity.size,
        np.count_nonzero(there_and_back == np.arange(size)) / size,
    ]
