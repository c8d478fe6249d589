"""Weighing text that was translated in one sitting: segment by segment, and then in context."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vetra.postedit.attribution import attribute
from vetra.postedit.blocks import cut_into_blocks
from vetra.postedit.consensus import odds_of_editing_throughout
from vetra.postedit.features import SHORTEST_EVIDENCE, Floats, compare, highest
from vetra.postedit.inference import infer
from vetra.postedit.model import Doubles, Model, cells_of
from vetra.postedit.panel import shortlist

Item = TypeVar("Item")

# What is known of each segment after weighing.
WEIGHED = np.dtype(
    [
        ("probability", np.float64),
        ("score", np.float64),  # the log odds from the segment alone
        ("lead", np.float64),  # of that score over the best rival's; NaN without rivals
        ("length", np.float64),
        ("engine", object),
        ("identical", np.bool_),  # to that engine's output, apart from punctuation, spacing and case
        ("telling", np.bool_),  # it counts as evidence
    ]
)


@dataclass(frozen=True)
class Sitting:
    """Bare texts in line order, with their likeness to each engine's output."""

    sources: list[str]
    targets: list[str]
    documents: list[Hashable]
    outputs: dict[str, list[str]]
    alike: dict[str, Floats]

    def only(self, lines: list[int]) -> "Sitting":
        def pick(items: list[Item]) -> list[Item]:
            return [items[line] for line in lines]

        return Sitting(
            pick(self.sources),
            pick(self.targets),
            pick(self.documents),
            {name: pick(texts) for name, texts in self.outputs.items()},
            {name: values[lines] for name, values in self.alike.items()},
        )


def weigh(sitting: Sitting, suspect: str | None, model: Model) -> tuple[NDArray[Any], Doubles]:
    """A `WEIGHED` record for each segment, and plausible counts of post-edited segments."""
    size = len(sitting.targets)
    panel = {name: sitting.outputs[name] for name in shortlist(sitting.alike, suspect)}
    seen = compare(sitting.sources, sitting.targets, panel, sitting.alike)
    scores = {name: model.scores(each) for name, each in seen.items()}
    leads = {
        name: scores[name] - highest([scores[rival] for rival in seen[name].rivals], size) for name in seen
    }
    names = [suspect] if suspect else list(panel)
    blocks = cut_into_blocks(sitting.documents)
    chosen, score = attribute(np.array([scores[name] for name in names]), blocks)

    def of_chosen(by_engine: dict[str, Floats]) -> Floats:
        return np.array([by_engine[name] for name in names])[chosen, np.arange(size)]

    length = of_chosen({name: each.length for name, each in seen.items()})
    has_wording = (length >= SHORTEST_EVIDENCE) & np.isfinite(score)
    score[~has_wording] = 0  # its probability comes from its neighbours alone
    telling = has_wording & _first_of_its_kind(sitting.targets)
    cells = cells_of(score, length, of_chosen({name: each.rival_count for name, each in seen.items()}))
    kept = of_chosen({name: each.agreed_kept for name, each in seen.items()}) * telling
    dropped = of_chosen({name: each.agreed_dropped for name, each in seen.items()}) * telling
    # Keeping what the engines agree on points to MT, and not to a suspect that was named beforehand.
    odds = 1.0 if suspect else odds_of_editing_throughout(kept, dropped, blocks, model.consensus_border)
    inference = infer(model, cells, telling, blocks, odds)
    engines, identical = np.array(names, object)[chosen], of_chosen(sitting.alike) == 1
    columns: list[Any] = [
        inference.probabilities,
        score,
        of_chosen(leads),
        length,
        engines,
        identical,
        telling,
    ]
    return np.rec.fromarrays(columns, WEIGHED), inference.plausible_counts


def _first_of_its_kind(texts: list[str]) -> NDArray[np.bool_]:
    """A sentence that is repeated was translated only once."""
    firsts = {text: line for line, text in reversed(list(enumerate(texts)))}
    return np.isin(np.arange(len(texts)), list(firsts.values()))
