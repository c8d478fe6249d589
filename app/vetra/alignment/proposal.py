"""Proposing the steps that fit a file to its source."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import regex

from vetra.alignment.lengths import LengthFit
from vetra.alignment.search import BETWEEN_SENTENCES, Search
from vetra.alignment.steps import Realignment, Step
from vetra.errors import VetraError
from vetra.lines import Lines
from vetra.text import composed

_MARGIN = 25  # lines that the drift may go beyond the difference in counts
_MOST_CELLS = 50_000_000
_LINES_TO_JUDGE_A_FILE = 30
_BETWEEN_WORDS = regex.compile(r"(?:\s+|[，、་])(?=\S)")


class Unalignable(VetraError):
    """The message is one sentence, to follow one that names the file."""


def propose(sources: Sequence[str], delivered: Sequence[str]) -> Realignment:
    """Steps after which there is exactly one row for each source line."""
    difference = len(delivered) - len(sources)
    offsets = range(min(difference, 0) - _MARGIN, max(difference, 0) + _MARGIN + 1)
    if not sources or not delivered or len(sources) * len(offsets) > _MOST_CELLS:
        raise Unalignable("The two are too far apart to be lined up. Check that this is the right source.")
    source, target = (Lines([composed(text) for text in side]) for side in (sources, delivered))
    search = Search(source, target, offsets)
    # The first pass finds enough true pairs to learn the file's lengths from.
    rough = search.best_path(LengthFit.of_unpaired(source.lengths, target.lengths))
    here, there = np.array([(i, j) for i, j, shape in rough if shape == (1, 1)], np.intp).reshape(-1, 2).T
    fit = LengthFit.of_pairs(source.lengths[here], target.lengths[there])
    if len(here) >= _LINES_TO_JUDGE_A_FILE and search.pairs(fit, here, there, (1, 1)).mean() < 0:
        raise Unalignable("Its lines match the source nowhere. Check that this is the right source.")
    steps = [step for move in search.best_path(fit) for step in _steps(*move, source, delivered)]
    return Realignment(sources, delivered, tuple(sorted(steps)))


def cuts_in(text: str, shares: Sequence[float]) -> list[int]:
    """Where to cut a text into parts of about these sizes: between sentences, if it has enough."""
    cuts: list[int] = []
    for wanted in accumulate(share * len(text) / sum(shares) for share in shares[:-1]):
        after = cuts[-1] if cuts else 0
        places = [
            (abs(match.end() - wanted) + penalty * len(text), match.end())
            for pattern, penalty in ((BETWEEN_SENTENCES, 0), (_BETWEEN_WORDS, 0.25))
            for match in pattern.finditer(text, after)
        ]
        cuts.append(min(places)[1] if places else min(max(round(wanted), after + 1), len(text)))
    return cuts


def _steps(i: int, j: int, shape: tuple[int, int], source: Lines, delivered: Sequence[str]) -> Iterator[Step]:
    if shape == (1, 0):
        yield Step(j, "gap")
    elif shape == (0, 1):
        yield Step(j, "drop")
    else:
        yield from (Step(line, "merge") for line in range(j + 1, j + shape[1]))
        shares = (source.lengths[i : i + shape[0]] + 1).tolist()
        yield from (Step(j, "split", cut) for cut in cuts_in(delivered[j], shares))
