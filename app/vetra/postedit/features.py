"""What one segment shows about one engine, as the numbers that the fitted model weighs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vetra.postedit.letters import density, gram_size
from vetra.postedit.overlap import count_grams
from vetra.postedit.panel import rivals_of

Floats = NDArray[np.float32]

SHORTEST_EVIDENCE = 5  # a segment with less `length` says nothing
_SMOOTHING = 2  # n-grams added to every count, which keeps short segments from looking extreme
_TYPICAL_LOG_LENGTH = 4.2


@dataclass(frozen=True)
class Comparison:
    """A delivery beside one suspect engine and its rivals. Every array has a value for each segment.

    The counts are of n-grams that the source does not hold, so names and numbers are no evidence.
    """

    rivals: list[str]
    rival_count: Floats  # how many of them have an output
    likeness: Floats  # NaN where the suspect has no output
    rival_likeness: Floats  # to the nearest rival; NaN where none has an output
    unique_kept: Floats  # only the suspect wrote it, and the delivery has it
    unique_dropped: Floats
    common_kept: Floats  # the suspect and a rival wrote it
    common_dropped: Floats
    agreed_kept: Floats  # the suspect and two rivals wrote it, on average over the pairs of rivals
    agreed_dropped: Floats
    rival_kept: Floats  # a rival wrote it and the suspect did not, on average over the rivals
    rival_dropped: Floats
    from_rivals: Floats  # in the delivery and in any rival, but not in the suspect
    original: Floats  # in the delivery alone

    @property
    def length(self) -> Floats:
        """How much wording there is to compare, in Latin letters or their worth."""
        kept, dropped = self.unique_kept + self.common_kept, self.unique_dropped + self.common_dropped
        return kept + (dropped + self.from_rivals + self.original) / np.float32(2)


_KINDS = [field.name for field in fields(Comparison)][4:]


def compare(
    sources: Sequence[str],
    targets: Sequence[str],
    outputs: Mapping[str, Sequence[str]],
    alike: Mapping[str, Floats],
) -> dict[str, Comparison]:
    """Compare bare texts with each engine of a shortlist in turn."""
    names = list(outputs)
    rivals = {name: rivals_of(name, outputs) for name in names}
    kinds = np.hstack([_kinds(names, name, rivals[name]) for name in names])
    worth = density(targets)
    counts = count_grams([sources, targets, *outputs.values()], gram_size(worth), kinds * np.float32(worth))
    comparisons = {}
    for name, columns in zip(names, np.split(counts.T, len(names)), strict=True):
        others = [alike[rival] for rival in rivals[name]]
        present = sum(map(np.isfinite, others), np.zeros(len(targets), np.float32))
        counted = dict(zip(_KINDS, columns, strict=True))
        for fate in ("kept", "dropped"):
            counted[f"agreed_{fate}"] /= np.maximum(_pairs(present), 1)
            counted[f"rival_{fate}"] /= np.maximum(present, 1)
        comparisons[name] = Comparison(
            rivals[name], present, alike[name], highest(others, len(targets)), **counted
        )
    return comparisons


def highest(rows: Iterable[Floats], size: int) -> Floats:
    """For each segment, the highest value that any row has, or NaN where none has one."""
    return reduce(np.fmax, rows, np.full(size, np.nan, np.float32))


def _kinds(names: list[str], suspect: str, rivals: list[str]) -> Floats:
    """What each pattern of sharing adds to each of `_KINDS`."""
    patterns = np.arange(4 << len(names))
    in_source, kept, *in_engine = (patterns >> bit & 1 for bit in range(2 + len(names)))
    own = in_engine[names.index(suspect)]
    votes = sum((in_engine[names.index(rival)] for rival in rivals), np.zeros_like(own))
    origins = own * (votes == 0), own * (votes > 0), own * _pairs(votes), (1 - own) * votes
    kinds = [origin * fate for origin in origins for fate in (kept, 1 - kept)]
    kinds += [(1 - own) * kept * (votes > 0), (1 - own) * kept * (votes == 0)]
    return np.array(np.transpose(kinds) * (1 - in_source)[:, None], np.float32)


def _pairs(count: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(count * (count - 1) / 2)


def features_alone(seen: Comparison) -> Floats:
    """For a segment with no rival's output: how much of the engine's wording is in the delivery."""
    kept, dropped = seen.unique_kept + seen.common_kept, seen.unique_dropped + seen.common_dropped
    return _with_length(seen, _nearness(seen.likeness), _log(kept) - _log(dropped))


def features_among_rivals(seen: Comparison) -> Floats:
    """For a segment with rivals: whose wording the delivery follows where the engines part ways.

    Plain likeness is left out. It says more about the language and the engines than about the translator.
    """
    return _with_length(
        seen,
        _nearness(seen.likeness) - _nearness(seen.rival_likeness),
        _log(seen.unique_kept),
        _log(seen.unique_dropped),
        _log(seen.common_kept) - _log(seen.common_dropped),
        _log(seen.rival_kept),
        _log(seen.rival_dropped),
        _log(seen.original),
    )


def _with_length(seen: Comparison, *columns: Floats) -> Floats:
    """Each feature counts for more or less according to the segment's length."""
    plain = np.array([np.ones_like(seen.likeness), *columns])
    # Very long segments are not extrapolated to: they count as long ones.
    length = _log(np.clip(seen.length, 5, 300)) - _TYPICAL_LOG_LENGTH
    return np.vstack([plain, plain * length]).T


def _log(counts: Floats) -> Floats:
    return np.log(counts + _SMOOTHING, dtype=np.float32)


def _nearness(likeness: Floats) -> Floats:
    """Stretches the last few percent, where copies and light edits lie."""
    return np.asarray(-np.log(np.float32(1.03) - likeness))
