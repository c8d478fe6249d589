"""Which engine each segment is put down to. People keep to one engine, so a change of engine must earn it."""

import numpy as np

from vetra.postedit.blocks import Blocks
from vetra.postedit.features import Floats
from vetra.postedit.model import Integers

# In log odds: how much better another engine must fit a block, or one segment in it.
_BLOCK_LOYALTY, _SEGMENT_LOYALTY = 4.0, 3.0
_ORDINARY = 1.5  # scores below this are common in honest work, most of all against the best engine


def attribute(scores: Floats, blocks: Blocks) -> tuple[Integers, Floats]:
    """From scores by engine and segment, each segment's engine and what is left of its score."""
    known = np.nan_to_num(scores, nan=-np.inf)
    gains = np.array([blocks.totals(row) for row in np.logaddexp(0, known - _ORDINARY)])
    gains[gains.sum(axis=1).argmax()] += _BLOCK_LOYALTY
    usual = gains.argmax(axis=0)[blocks.of_segment]
    usual_has_output = np.isfinite(scores[usual, np.arange(len(usual))])
    strays = (np.arange(len(scores))[:, None] != usual) & usual_has_output
    charged = known - np.float32(_SEGMENT_LOYALTY) * strays
    return charged.argmax(axis=0), charged.max(axis=0)
