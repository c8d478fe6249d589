"""Every metric that Vetra computes. Adding one takes a `Scorer` and an entry here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from vetra.errors import VetraError
from vetra.metrics.hter import Hter
from vetra.metrics.levenshtein import EditDistance
from vetra.metrics.meteor import Meteor
from vetra.metrics.rouge import RougeL, RougeN
from vetra.metrics.scorer import Scorer, Settings
from vetra.metrics.semantic import BertScore, MoverScore

_SLOW_PAIRS_PER_SECOND = 5_000


@dataclass(frozen=True)
class Metric:
    id: str
    name: str
    description: str
    build: Callable[[Settings], Scorer]
    pairs_per_second: int  # roughly, on one core: it sizes the steps of long work
    higher_is_better: bool = True
    decimals: int = 1
    often_averaged: bool = False  # other tools report the mean of its segment scores
    needs_model: bool = False

    @property
    def slow(self) -> bool:
        return self.pairs_per_second < _SLOW_PAIRS_PER_SECOND

    @property
    def direction(self) -> str:
        return "higher" if self.higher_is_better else "lower"

    def shown(self, score: float | None) -> str:
        return "" if score is None else f"{score:.{self.decimals}f}"

    def __reduce__(self) -> tuple[Callable[[str], "Metric"], tuple[str]]:
        """It goes to another process by name, as its `build` cannot."""
        return find_metric, (self.id,)


def _sacre(metric_id: str) -> Callable[[Settings], Scorer]:
    def build(settings: Settings) -> Scorer:
        # sacreBLEU is slow to import, and the window lists the metrics long before it runs one.
        from vetra.metrics.sacre import SCORERS

        return SCORERS[metric_id](settings)

    return build


METRICS = {
    metric.id: metric
    for metric in [
        Metric("chrf", "chrF", "Character sequences in common.", _sacre("chrf"), 12_000),
        Metric("chrf++", "chrF++", "Character sequences and words in common.", _sacre("chrf++"), 10_000),
        Metric("bleu", "BLEU", "Sequences of one to four words in common.", _sacre("bleu"), 25_000),
        Metric(
            "ter",
            "TER",
            "Word edits and moved phrases, per 100 words of the reference.",
            _sacre("ter"),
            4_000,
            higher_is_better=False,
        ),
        Metric(
            "hter",
            "HTER",
            "Edits per word that turn the other text into the reference, from 0 to 1.",
            lambda settings: Hter(settings.writing),
            3_000,
            higher_is_better=False,
            decimals=3,
        ),
        Metric(
            "levenshtein",
            "Levenshtein",
            "Characters inserted, deleted or replaced, per 100 of the longer text.",
            lambda _: EditDistance.in_characters(),
            300_000,
            higher_is_better=False,
        ),
        Metric(
            "levenshtein-words",
            "Word Levenshtein",
            "Words inserted, deleted or replaced, per 100 of the longer text.",
            lambda settings: EditDistance.in_words(settings.writing),
            100_000,
            higher_is_better=False,
        ),
        Metric(
            "rouge1",
            "ROUGE-1",
            "Words in common.",
            lambda settings: RougeN(settings.writing, 1),
            40_000,
            often_averaged=True,
        ),
        Metric(
            "rouge2",
            "ROUGE-2",
            "Pairs of words in common.",
            lambda settings: RougeN(settings.writing, 2),
            40_000,
            often_averaged=True,
        ),
        Metric(
            "rougeL",
            "ROUGE-L",
            "The longest sequence of words in common, gaps allowed.",
            lambda settings: RougeL(settings.writing),
            50_000,
            often_averaged=True,
        ),
        Metric(
            "meteor",
            "METEOR",
            "Words, stems and synonyms in common, less a penalty for another order.",
            Meteor,
            20_000,
            often_averaged=True,
        ),
        Metric(
            "bertscore",
            "BERTScore",
            "Words of like meaning in common, by a neural model, from 0 to 1.",
            lambda settings: BertScore(settings.model, settings.layer),
            10,
            decimals=4,
            needs_model=True,
        ),
        Metric(
            "moverscore",
            "MoverScore",
            "How little the words must move in meaning to become the reference's; at most 1.",
            lambda settings: MoverScore(settings.model, settings.layer),
            10,
            decimals=4,
            needs_model=True,
        ),
    ]
}


def find_metric(name: str) -> Metric:
    """By id or name, however it is capitalised or hyphenated: `rougeL`, `ROUGE-L`, `rouge_l`."""
    for metric in METRICS.values():
        if _bare(name) in (_bare(metric.id), _bare(metric.name)):
            return metric
    raise VetraError(f'"{name}" is not a metric. Choose from {", ".join(METRICS)}.')


def find_metrics(names: Iterable[str]) -> list[Metric]:
    """Each once. No names mean all the metrics that need no model."""
    named = list(dict.fromkeys(map(find_metric, names)))
    return named or [metric for metric in METRICS.values() if not metric.needs_model]


def _bare(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter not in " -_")


@lru_cache(maxsize=32)
def scorer_for(metric_id: str, settings: Settings) -> Scorer:
    """Kept, because a scorer remembers the words that it has split and stemmed."""
    return METRICS[metric_id].build(settings)
