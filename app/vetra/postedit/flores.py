"""The rule of FLORES-101, for reference. sacreBLEU's tokens stand in for spBLEU's."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sacrebleu.metrics.bleu import BLEU

from vetra.metrics.tokens import Writing
from vetra.wording import counted

_LEAST_BLEU, _LEAST_LEAD, _MOST_SHARE = 50, 20, 0.1


class FloresFigure(NamedTuple):
    met: int
    tested: int

    @property
    def share(self) -> float:
        return self.met / max(self.tested, 1)

    @property
    def description(self) -> str:
        return (
            f"The FLORES-101 rule (BLEU above {_LEAST_BLEU}, and {_LEAST_LEAD} above the next engine) is met "
            f"by {self.share:.0%} of {counted(self.tested, 'segment')}. Its limit is {_MOST_SHARE:.0%}."
        )


def flores_figure(
    targets: Sequence[str], engines: Mapping[str, Sequence[str | None]], writing: Writing
) -> FloresFigure:
    tokenizer = "zh" if writing.chinese else "char" if writing.unspaced else "intl"
    bleu = BLEU(tokenize=tokenizer, effective_order=True)

    def meets(target: str, *outputs: str | None) -> bool:
        scores = [bleu.sentence_score(target, [output]).score for output in outputs if output]
        best, second, *_ = sorted([*scores, 0.0, 0.0], reverse=True)
        return best > _LEAST_BLEU and best - second > _LEAST_LEAD

    return FloresFigure(sum(map(meets, targets, *engines.values())), len(targets))
