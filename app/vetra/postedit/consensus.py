"""What a whole delivery does with wording on which three engines agree.

Such wording is nearly always acceptable, so a post-editor leaves it alone, however heavily the rest is
rewritten. A translator who never saw it often puts things another way. Unlike plain likeness, the share
that is kept hardly depends on how good the engines are.
"""

import numpy as np

from vetra.postedit.blocks import Blocks
from vetra.postedit.features import Floats

# Log odds for each unit of share: post-editing adds about 0.25, and deliveries spread by about 0.06.
_SLOPE = 0.25 / 0.06**2
# Read low among the blocks, so that a few post-edited documents do not speak for the honest ones.
_QUANTILE = 1 / 3
# Some honest text can be put in only one way, so this may tip a close case but never make one.
_MOST_LOG_ODDS = 3.0
# One easy document keeps as much as a post-edit does, so fewer segments than this count in proportion.
_ENOUGH_SEGMENTS = 250


def odds_of_editing_throughout(kept: Floats, dropped: Floats, blocks: Blocks, border: float) -> float:
    """The factor by which each segment's counts of agreed wording favour post-editing from end to end."""
    agreed = blocks.totals(kept + dropped)
    if not agreed.any():
        return 1.0
    share_kept = np.quantile(blocks.totals(kept)[agreed > 0] / agreed[agreed > 0], _QUANTILE)
    log_odds = np.clip((share_kept - border) * _SLOPE, -_MOST_LOG_ODDS, _MOST_LOG_ODDS)
    return float(np.exp(log_odds * min(1, np.count_nonzero(kept + dropped) / _ENOUGH_SEGMENTS)))
