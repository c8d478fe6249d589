"""All that is known of a delivery's lines, as numbers that compare between deliveries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vetra.checks.findings import SEVERITIES
from vetra.estimation.embedding import Embed, Floats
from vetra.estimation.fallback import Fallback
from vetra.estimation.meaning import SIGNALS, Grasp, Meaning
from vetra.estimation.sampling import Scale
from vetra.estimation.surface import UNTRANSLATED, surface_signals, vocabulary
from vetra.lines import Integers, Lines


@dataclass(frozen=True)
class Evidence:
    """One delivery, in line order, with its texts in NFC. NaN stands where a line has no value."""

    languages: tuple[str, str]
    sources: Sequence[str]
    targets: Sequence[str]
    docs: Sequence[str | None]
    findings: Floats  # how many there are: a column for each of `SEVERITIES`
    scores: Floats  # closeness to engines and imported scores: the same columns in every delivery
    da: Floats
    da_z: Floats

    @property
    def rated(self) -> Integers:
        return np.flatnonzero(np.isfinite(self.da))

    @property
    def is_missing(self) -> list[bool]:
        pairs = zip(self.sources, self.targets, strict=True)
        return [bool(source.strip()) and not target.strip() for source, target in pairs]


class Rows(NamedTuple):
    """Some lines, a row each."""

    signals: Floats  # measurements of the texts, in standard deviations of the delivery
    opinions: Floats  # findings and scores
    vectors: Floats
    fallback: Floats  # the quality that the shipped constants predict, in standard deviations


class Features:
    def __init__(self, evidence: Evidence, embed: Embed | None, fallback: Fallback) -> None:
        self.evidence = evidence
        self.meaning = Meaning(evidence.sources, evidence.targets, embed) if embed else None
        self._trusted = self.meaning if self.meaning and self.meaning.grasp == Grasp.KNOWN else None
        surface = surface_signals(Lines(evidence.sources), Lines(evidence.targets))
        self._surface = _standardised(np.column_stack(list(surface.values())))
        self._is_untranslated = surface[UNTRANSLATED] > 0
        self._opinions = np.hstack([np.log2(1 + evidence.findings), _standardised(evidence.scores)])
        self.names = [*surface, *(SIGNALS if embed else ()), *(f"{severity}s" for severity in SEVERITIES)]
        weights = fallback.with_meaning if self._trusted else fallback.without_meaning
        self._weights = np.array([weights.get(name, 0) for name in self.names], np.float32)

    def rows(self, lines: Integers) -> Rows:
        signals, opinions = self._signals(lines), self._opinions[lines].astype(np.float32)
        fallback = np.hstack([signals, opinions[:, : len(SEVERITIES)]]) @ self._weights
        return Rows(signals, opinions, self._vectors(lines), fallback)

    def _signals(self, lines: Integers) -> Floats:
        if not self.meaning:
            return self._surface[lines]
        meaning: Floats = np.zeros((len(lines), len(SIGNALS)), np.float32)
        if self._trusted:
            meaning = Scale.of(self._trusted.usual_signals).standardised(self._trusted.signals(lines))
            # A copy of the source matches it perfectly, which is no merit.
            meaning[self._is_untranslated[lines]] = 0
        return np.hstack([self._surface[lines], meaning])

    def _vectors(self, lines: Integers) -> Floats:
        if self.meaning:
            return self.meaning.vectors(lines)
        sides = (self.evidence.sources, self.evidence.targets)
        return np.hstack([vocabulary(Lines([texts[line] for line in lines])) for texts in sides]) / 2


def _standardised(columns: Floats) -> Floats:
    return Scale.of(columns).standardised(columns)
