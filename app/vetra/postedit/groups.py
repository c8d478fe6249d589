"""The post-edited share of each document and of each translator's work."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vetra.marks import Filter, Mark

OPEN_FLAGS = Filter("Open flags", Mark.POST_EDITED, Mark.MT_CONFIRMED | Mark.ACCEPTED)

_MOST_STRETCHES, _SHORTEST_STRETCH = 80, 20


@dataclass(frozen=True)
class Group:
    name: str
    places: NDArray[np.intp]  # of its segments in the delivery, from 0
    share: float | None  # of those checked
    open_flags: int
    confirmed: int
    declared: int  # the file itself marks them as MT

    @property
    def size(self) -> int:
        return len(self.places)


def group(
    name: str, places: NDArray[np.intp], probabilities: NDArray[np.float64], marks: NDArray[np.int64]
) -> Group:
    known, own = probabilities[places][np.isfinite(probabilities[places])], marks[places]
    return Group(
        name,
        places,
        round(float(known.mean()), 3) if len(known) else None,
        int(np.count_nonzero(OPEN_FLAGS.matches(own))),
        int(np.count_nonzero(own & Mark.MT_CONFIRMED.value)),
        int(np.count_nonzero(own & Mark.DECLARED_MT.value)),
    )


def places_by_name(names: Sequence[str | None]) -> dict[str, NDArray[np.intp]]:
    """In order of appearance, and empty where no segment has a name."""
    places: dict[str | None, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(name or None, []).append(place)
    return {name or "(not named)": np.array(own) for name, own in places.items()} if any(places) else {}


def stretches(size: int) -> dict[str, NDArray[np.intp]]:
    """What stands in for documents where a delivery has none."""
    step = _SHORTEST_STRETCH * -(-size // (_SHORTEST_STRETCH * _MOST_STRETCHES))
    parts = np.split(np.arange(size), range(step, size, step))
    return {f"Lines {part[0] + 1:,}–{part[-1] + 1:,}": part for part in parts}
