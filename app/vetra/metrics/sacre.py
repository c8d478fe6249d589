"""BLEU, chrF and TER: sacreBLEU's tokenizers, formulas and signatures, on counts that are made faster."""

from collections.abc import Callable, Sequence

import numpy as np
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.ter import TER

from vetra.metrics.ngrams import Overlap, character_overlap, word_overlap
from vetra.metrics.scorer import Counts, Scorer, Settings
from vetra.metrics.shifts import edits_with_shifts
from vetra.metrics.tokens import Tokenizer, lowered_words, piecewise

# sacreBLEU has a signature only once it knows how many references there are.
_ONE_REFERENCE = [[""]]


class _SacreScorer(Scorer):
    def __init__(self, metric: Metric) -> None:
        self._metric = metric
        self.signature = metric.get_signature().format()

    def score(self, counts: Sequence[float]) -> float:
        # The step that sacreBLEU's own significance tests use. It has no public name.
        return float(self._metric._compute_score_from_stats(list(counts)).score)


class Bleu(_SacreScorer):
    def __init__(self, settings: Settings) -> None:
        writing = settings.writing
        tokenizer = "zh" if writing.chinese else "char" if writing.unspaced else "13a"
        self._bleu = BLEU(tokenize=tokenizer, references=_ONE_REFERENCE)
        self._tokens: Tokenizer = self._split if writing.unspaced else piecewise(self._split_piece)
        super().__init__(self._bleu)

    def _split(self, text: str) -> list[str]:
        return str(self._bleu.tokenizer(text)).split()

    def _split_piece(self, piece: str) -> list[str]:
        return [piece] if piece.isalnum() else self._split(piece)

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        first, second = (map(self._tokens, map(str.rstrip, texts)) for texts in (hypotheses, references))
        found, expected, shared = word_overlap(first, second, self._bleu.max_ngram_order)
        return np.hstack([found[:, :1], expected[:, :1], shared, found], dtype=float)

    def segment_score(self, counts: Sequence[float]) -> float:
        """As sacreBLEU's sentence level: a segment of three words is not marked down for having no 4-gram."""
        found, expected, *ngrams = map(int, counts)
        return BLEU.compute_bleu(ngrams[:4], ngrams[4:], found, expected, "exp", effective_order=True).score


class Chrf(_SacreScorer):
    def __init__(self, word_order: int = 0) -> None:
        self._chrf = CHRF(word_order=word_order, references=_ONE_REFERENCE)
        self._words = piecewise(self._chrf._remove_punctuation)
        super().__init__(self._chrf)

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        found, expected = (["".join(text.split()) for text in texts] for texts in (hypotheses, references))
        overlaps = [character_overlap(found, expected, self._chrf.char_order)]
        if self._chrf.word_order:
            first, second = (map(self._words, texts) for texts in (hypotheses, references))
            overlaps.append(word_overlap(first, second, self._chrf.word_order))
        return np.hstack([self._in_threes(overlap) for overlap in overlaps], dtype=float)

    @staticmethod
    def _in_threes(overlap: Overlap) -> Counts:
        found, expected, shared = overlap
        # N-grams longer than the whole reference are not held against the hypothesis.
        return np.dstack([found * (expected > 0), expected, shared]).reshape(len(found), -1)


class Ter(_SacreScorer):
    def __init__(self, settings: Settings) -> None:
        writing = settings.writing
        asian = writing.chinese or writing.japanese
        self._ter = TER(normalized=asian, asian_support=asian, references=_ONE_REFERENCE)
        self._tokens: Tokenizer = self._split
        super().__init__(self._ter)
        if writing.unspaced and not asian:
            # sacreBLEU would take a whole Thai or Khmer clause for one word.
            self._tokens = lowered_words
            self.signature = self.signature.replace("tok:tercom", "tok:words")

    def _split(self, text: str) -> list[str]:
        return str(self._ter.tokenizer(text.rstrip())).split()

    def count(self, hypotheses: Sequence[str], references: Sequence[str]) -> Counts:
        pairs = zip(map(self._tokens, hypotheses), map(self._tokens, references), strict=True)
        return np.array(
            [(edits_with_shifts(found, expected), len(expected)) for found, expected in pairs], float
        )


SCORERS: dict[str, Callable[[Settings], Scorer]] = {
    "bleu": Bleu,
    "chrf": lambda _: Chrf(),
    "chrf++": lambda _: Chrf(word_order=2),
    "ter": Ter,
}
