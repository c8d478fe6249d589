"""Lines out of place in a file whose line count is right."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vetra.alignment.anchors import Anchors
from vetra.alignment.lengths import LengthFit
from vetra.lines import Floats, Lines, indexes

_FARTHEST = 8
_OFFSETS = range(-_FARTHEST, _FARTHEST + 1)
# Log-odds. A far shift needs more, because it is rarer and there are more ways to fit one by chance.
_EVIDENCE_FOR_SHIFT, _MORE_FOR_FAR_SHIFT, _EVIDENCE_FOR_SWAP = 10.0, 10.0, 5.5
_EVIDENCE_FOR_MISFIT = 25.0
_UNRELATED = -0.6  # for the average line
_DOUBT_AT_EDGES = 2.0
_WORST_PAIR = -5.0  # a line that is cut short fits its source badly, which is no sign that it fits another
_LINES_TO_JUDGE_A_FILE = 30


class Shift(NamedTuple):
    """Target lines that each stand `offset` lines below the source line they translate."""

    lines: range
    offset: int


class Placement:
    """How well each target line fits its own source line and those around it."""

    def __init__(self, source: Lines, target: Lines, fit: LengthFit) -> None:
        anchors = Anchors(target, source)
        partners = np.arange(len(target))[:, None] + np.array(_OFFSETS)
        inside = (partners >= 0) & (partners < len(source))
        partners = partners.clip(0, len(source) - 1)
        lengths = fit.evidence(source.lengths[partners], target.lengths[:, None])
        shared = anchors.shared(_OFFSETS) + anchors.source_alone[:, None] + anchors.target_alone[partners]
        self._fits = np.where(inside, np.maximum(lengths, _WORST_PAIR) + shared, 4 * _WORST_PAIR)
        self._fits[target.is_blank] = 0

    def _fit(self, offset: int) -> Floats:
        return self._fits[:, _FARTHEST - offset]

    def _gain(self, offset: int) -> Floats:
        return self._fit(offset) - self._fit(0)

    def is_unrelated(self) -> bool:
        """Whether the lines fit neither their own sources nor those nearby."""
        return len(self._fits) >= _LINES_TO_JUDGE_A_FILE and bool(self._fits.mean(axis=0).max() < _UNRELATED)

    def swaps(self) -> list[int]:
        """The first line of each pair of neighbours that fit better the other way round."""
        down, up = self._gain(-1)[:-1], self._gain(1)[1:]
        fit_well = self._fit(-1)[:-1] + self._fit(1)[1:] > 0
        return indexes((down + up > _EVIDENCE_FOR_SWAP) & (np.minimum(down, up) > 1) & fit_well)

    def shifts(self) -> list[Shift]:
        found = [run for offset in _OFFSETS if offset for run in self._runs(offset)]
        taken = np.zeros(len(self._fits), np.bool_)
        chosen = []
        for _, shift in sorted(found, key=lambda run: -run[0]):
            if taken[shift.lines].mean() < 0.2:
                taken[shift.lines] = True
                chosen.append(shift)
        return sorted(chosen, key=lambda shift: shift.lines.start)

    def misfits(self) -> list[range]:
        """Stretches that fit their sources badly, wherever they may belong."""
        running = np.concatenate([[0], np.cumsum(-self._fit(0).clip(_WORST_PAIR, -_WORST_PAIR))])
        return [range(start, stop) for start, stop in _climbs(running, _EVIDENCE_FOR_MISFIT)]

    def _runs(self, offset: int) -> Iterator[tuple[float, Shift]]:
        needed = _EVIDENCE_FOR_SHIFT + _MORE_FOR_FAR_SHIFT * (abs(offset) > 1)
        running = np.concatenate([[0], np.cumsum(self._gain(offset))])
        for start, stop in _climbs(running, needed):
            # Among lines that all fit badly, some fit less badly elsewhere by chance.
            if self._fit(offset)[start:stop].sum() <= 0:
                continue
            evidence = float(running[stop] - running[start])
            if stop - start > 2:
                start, stop = _widened(running, start, stop)
                # The lines whose places the run has taken are out of place too.
                start, stop = max(0, start - max(offset, 0)), min(len(self._fits), stop - min(offset, 0))
            if stop - start >= abs(offset):
                yield evidence, Shift(range(start, stop), offset)


def _climbs(running: Floats, needed: float) -> Iterator[tuple[int, int]]:
    """The stretches over which a running total rises by `needed`, without a fall as large within them."""
    if (running - np.minimum.accumulate(running)).max() < needed:
        return
    totals = running.tolist()
    foot = peak = 0
    for here, total in enumerate([*totals, -np.inf]):
        if total > totals[peak]:
            peak = here
        elif total <= totals[foot] or total < totals[peak] - needed:
            if totals[peak] - totals[foot] >= needed:
                yield foot, peak
            foot = peak = here


def _widened(running: Floats, start: int, stop: int) -> tuple[int, int]:
    """Take in the lines at each end that fit either way."""
    foot, peak = running[start], running[stop]
    while start > 0 and 0 < running[start - 1] - foot < _DOUBT_AT_EDGES:
        start -= 1
    while stop < len(running) - 1 and 0 < peak - running[stop + 1] < _DOUBT_AT_EDGES:
        stop += 1
    return start, stop
