"""MQM penalty points per 1,000 words."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from math import ceil

from vetra.languages import is_unspaced
from vetra.review_terms import MQM_PENALTIES

_CHARACTERS_PER_WORD = {"Hani": 1.5, "Jpan": 2.0, "Hira": 2.0, "Kana": 2.0}
_CHARACTERS_PER_WORD_ELSEWHERE = 6.0


@dataclass(frozen=True)
class Penalty:
    points: int
    words: int
    pass_mark: float

    @property
    def per_thousand_words(self) -> float:
        return 1000 * self.points / max(self.words, 1)

    @property
    def passes(self) -> bool:
        return self.per_thousand_words <= self.pass_mark

    def figures(self) -> dict[str, float]:
        return asdict(self) | {"per_thousand_words": self.per_thousand_words, "passes": self.passes}


def penalty(
    severities: Iterable[str | None], sources: Iterable[str], script: str, pass_mark: float
) -> Penalty:
    """Words are the source's, so that one pass mark serves every target language."""
    points = sum(MQM_PENALTIES.get(severity or "", 0) for severity in severities)
    return Penalty(points, sum(_words(source, script) for source in sources), pass_mark)


def _words(text: str, script: str) -> int:
    words = text.split()
    if not is_unspaced(script):
        return len(words)
    return ceil(sum(map(len, words)) / _CHARACTERS_PER_WORD.get(script, _CHARACTERS_PER_WORD_ELSEWHERE))
