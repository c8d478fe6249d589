"""Findings from meaning match. They are warnings, which send nothing to a vendor."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vetra.checks.findings import Finding
from vetra.estimation.embedding import Floats
from vetra.estimation.meaning import MATCH, SIGNALS, Meaning
from vetra.estimation.sampling import in_parts
from vetra.lines import Integers, indexes

MISPLACED, OMISSION = "meaning-misplaced", "meaning-omission"

_FARTHEST = 3
_MEDIAN_TO_STANDARD_DEVIATION = 1.4826
# Shares of the delivery's usual match: how much better a neighbour must fit, and how well.
_LEAST_GAIN, _LEAST_FIT = 0.1, 0.5
# In standard deviations of the delivery.
_OMISSION_IN_ALL, _OMISSION_IN_EACH = 10.0, 1.0


class Judged(NamedTuple):
    matches: Floats  # for each line, from -1 to 1
    findings: list[Finding]


def judge(meaning: Meaning) -> Judged:
    matches, findings = [], []
    for lines in in_parts(len(meaning.is_written)):
        nearby = meaning.nearby_matches(lines, _FARTHEST)
        misplaced = list(_misplaced(meaning, lines, nearby))
        explained = {finding.line for finding in misplaced}
        findings += misplaced + [each for each in _omissions(meaning, lines) if each.line not in explained]
        matches.append(nearby[:, _FARTHEST])
    return Judged(np.concatenate(matches), findings)


def _misplaced(meaning: Meaning, lines: Integers, nearby: Floats) -> Iterator[Finding]:
    usual = np.median(meaning.usual_signals[:, SIGNALS.index(MATCH)])
    own, best = nearby[:, _FARTHEST], nearby.max(axis=1)
    fits_elsewhere = (best - own > _LEAST_GAIN * usual) & (best > _LEAST_FIT * usual)
    for row in indexes(fits_elsewhere & meaning.is_written[lines]):
        line = int(lines[row])
        other = line + int(nearby[row].argmax()) - _FARTHEST
        message = (
            f"In meaning, this is closer to the source of line {other + 1} ({best[row]:.2f}) "
            f"than to its own ({own[row]:.2f})."
        )
        yield Finding(MISPLACED, line, "warning", message)


def _omissions(meaning: Meaning, lines: Integers) -> Iterator[Finding]:
    usual = _signs_of_omission(meaning.usual_signals)
    centre = np.median(usual, axis=0)
    spread = np.maximum(_MEDIAN_TO_STANDARD_DEVIATION * np.median(np.abs(usual - centre), axis=0), 0.01)
    signs = (_signs_of_omission(meaning.signals(lines)) - centre) / spread
    omitted = (signs.sum(axis=1) > _OMISSION_IN_ALL) & (signs.min(axis=1) > _OMISSION_IN_EACH)
    message = "The translation is short, and part of the source's meaning seems to have no counterpart in it."
    for line in lines[omitted & meaning.is_written[lines]].tolist():
        yield Finding(OMISSION, line, "warning", message)


def _signs_of_omission(signals: Floats) -> Floats:
    """A poor match, a short target, and a source that is covered worse than the target is."""
    named = dict(zip(SIGNALS, signals.T, strict=True))
    one_sided = named["target coverage: mean"] - named["source coverage: mean"]
    return np.column_stack([-named[MATCH], -named["token ratio"], one_sided])
