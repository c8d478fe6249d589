"""What is believed about a delivery before it is read.

These are judgements, checked by leaving one study out (tests/benchmarks/postedit_accuracy.py).
"""

from typing import NamedTuple

import numpy as np

from vetra.postedit.model import Doubles

# Values on the grid, each with its weight. Most deliveries are honest.
RUN_SHARES = {0.002: 50, 0.03: 8, 0.12: 6, 0.33: 9, 0.66: 4, 0.9: 3, 0.998: 16}
SCATTER_RATES = {0.005: 60, 0.04: 10, 0.1: 15, 0.18: 15, 0.28: 10, 0.45: 0.2, 0.7: 0.1}
_SHORTEST_RUN = 15  # a handful of segments is taken for a run only on strong evidence
_THROUGHOUT = 0.9  # the least share of runs in a delivery that is post-edited from end to end
RATE_IN_RUN = 0.98
RATES_IN_RUNS = 20, 0.6  # as a beta distribution: a few honest segments cannot be seen inside a run

# Levels, measured from the fitted border. Each kind of text is as likely anywhere up to its edge, and fades
# beyond it. Very heavy editing can lie below the border, and is then found only beside honest work.
_HONEST_LEVELS, _HONEST_EDGE, _HONEST_FADE = np.arange(-2.2, 0.21, 0.2), -0.6, 0.25
_EDITED_LEVELS, _EDITED_EDGE, _EDITED_FADE = np.arange(-0.4, 1.41, 0.2), 0.28, 0.12
_HEAVY_EDITING = 0.03
_LEAST_GAP = 0.7

# A block's subject and translator move its level away from the delivery's by these amounts.
BLOCK_SHIFTS = {-0.7: 0.03, -0.25: 0.24, 0.0: 0.46, 0.25: 0.24, 0.7: 0.03}
# The model fits no real delivery exactly. Past about this many segments, more of them would only turn
# that misfit into false certainty.
MOST_EFFECTIVE_SEGMENTS = 250


class Accounts(NamedTuple):
    honest_levels: Doubles
    edited_levels: Doubles
    scatter_rates: Doubles


def all_accounts(border: float) -> tuple[Accounts, Doubles]:
    """The grid, and the logarithm of each account's weight."""
    axes = np.meshgrid(range(len(SCATTER_RATES)), _HONEST_LEVELS, _EDITED_LEVELS, indexing="ij")
    distinct = axes[2] - axes[1] > _LEAST_GAP
    rate_places, honest, edited = (axis[distinct] for axis in axes)
    rates, weights = np.array(list(SCATTER_RATES.items()))[rate_places].T
    weights *= _fading((honest - _HONEST_EDGE) / _HONEST_FADE)
    weights *= _fading((_EDITED_EDGE - edited) / _EDITED_FADE) + _HEAVY_EDITING
    return Accounts(border + honest, border + edited, rates), np.log(weights)


def all_run_shares(segments: int, odds_throughout: float) -> tuple[Doubles, Doubles]:
    """The shares and their weights, each as a column."""
    shares, weights = np.array(list(RUN_SHARES.items())).T
    weights[1:] *= (segments + 1) / (segments + _SHORTEST_RUN)
    weights[shares >= _THROUGHOUT] *= odds_throughout
    return shares[:, None], weights[:, None]


def _fading(beyond_edge: Doubles) -> Doubles:
    return np.asarray(np.exp(-(np.maximum(beyond_edge, 0) ** 2) / 2))
