"""Which engine each segment is put down to. People keep to one engine, so a change of engine must earn it."""

import numpy as np

from vetra.postedit.blocks import Blocks
from vetra.postedit.features import Floats
from vetra.postedit.model import Integers

# In log odds: how much better another engine must fit a block, or one segment in it.
_BLOCK_LOYALTY, _SEGMENT_LOYALTY = 4.0, 3.0
_ORDINARY_RISE = 2.5  # above the baseline; less than this is common in honest work
_HIGHEST_BASELINE = -0.7  # a higher one is itself a sign of post-editing, and is not discounted


def attribute(scores: Floats, blocks: Blocks) -> tuple[Integers, Floats]:
    """From scores by engine and segment: each segment's engine, and what is left of its score."""
    baselines = np.array([_baseline(row) for row in scores], np.float32)[:, None]
    known = np.nan_to_num(scores, nan=-np.inf)
    gains = np.array([blocks.totals(row) for row in np.logaddexp(0, known - baselines - _ORDINARY_RISE)])
    leader = gains.sum(axis=1).argmax()
    gains[leader] += _BLOCK_LOYALTY
    usual = gains.argmax(axis=0)[blocks.of_segment]
    usual_has_output = np.isfinite(scores[usual, np.arange(len(usual))])
    strays = (np.arange(len(scores))[:, None] != usual) & usual_has_output
    charged = known - np.maximum(baselines - baselines[leader], 0) - np.float32(_SEGMENT_LOYALTY) * strays
    return charged.argmax(axis=0), charged.max(axis=0)


def _baseline(scores: Floats) -> float:
    """Honest work is closer to a good engine than to a poor one, and that must not count against it."""
    known = scores[np.isfinite(scores)]
    return min(float(np.quantile(known, 1 / 3)), _HIGHEST_BASELINE) if len(known) else _HIGHEST_BASELINE
