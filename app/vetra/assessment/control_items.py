"""Rating tasks of exactly 100 items, with the control items that show whether a rater is reading."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from math import ceil
from random import Random
from typing import NamedTuple

import regex

from vetra.assessment.ratings import Kind

TASK_SIZE = 100
_REAL_PER_TASK = 80
_DEGRADED_PER_TASK = 10
_ATTEMPTS_TO_DEGRADE = 20
# The most words in a segment, and how many of them are replaced.
_RUN_LENGTHS = ((1, 1), (5, 2), (8, 3), (15, 4), (20, 5))
_LONGEST_RUN = 6


class TaskItem(NamedTuple):
    id: int
    kind: Kind
    text: str


class Degrader:
    """Damages a translation as Appraise does: a run of its words gives way to a run from another line."""

    def __init__(self, donors: Sequence[str], random: Random, *, unspaced: bool) -> None:
        self._donors = [donor for donor in donors if donor.strip()]
        self._random = random
        self._piece, self._joiner, self._pieces_per_word = (r"\X", "", 2) if unspaced else (r"\S+", " ", 1)

    def degrade(self, text: str) -> str | None:
        """None where no other line offers different words."""
        pieces = regex.findall(self._piece, text)
        if not pieces or not self._donors:
            return None
        words = next((run for most, run in _RUN_LENGTHS if len(pieces) <= most), _LONGEST_RUN)
        length = min(words * self._pieces_per_word, len(pieces))
        for _ in range(_ATTEMPTS_TO_DEGRADE):
            donor = regex.findall(self._piece, self._random.choice(self._donors))
            start, donor_start = (self._random.randint(0, max(0, len(of) - length)) for of in (pieces, donor))
            damaged = pieces[:start] + donor[donor_start : donor_start + length] + pieces[start + length :]
            if damaged != pieces and donor != pieces:
                return self._joiner.join(damaged)
        return None


def rating_tasks(texts: Mapping[int, str], degrader: Degrader, random: Random) -> list[list[TaskItem]]:
    """Every text once as a real item, shared evenly among as few tasks as hold them."""
    real = [TaskItem(item_id, Kind.REAL, text) for item_id, text in texts.items()]
    random.shuffle(real)
    count = ceil(len(real) / _REAL_PER_TASK)
    return [_task(real[number::count], degrader, random) for number in range(count)]


def _task(real: list[TaskItem], degrader: Degrader, random: Random) -> list[TaskItem]:
    """Appraise skips a task that is not exactly full, so repeats take whatever room is left."""
    damaged = (
        TaskItem(item.id, Kind.DEGRADED, text) for item in real if (text := degrader.degrade(item.text))
    )
    degraded = list(islice(damaged, _DEGRADED_PER_TASK))
    repeats = (item._replace(kind=Kind.REPEAT) for item in cycle(reversed(real)))
    controls = degraded + list(islice(repeats, TASK_SIZE - len(real) - len(degraded)))

    # A control goes in the other half from its original, so that the rater has forgotten that one.
    side = {item.id: number % 2 for number, item in enumerate(real)}
    halves = [real[0::2], real[1::2]]
    for control in controls:
        other = 1 - side[control.id]
        halves[other if len(halves[other]) < TASK_SIZE // 2 else 1 - other].append(control)
    for half in halves:
        random.shuffle(half)
    return halves[0] + halves[1]
