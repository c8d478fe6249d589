"""Cutting text into words in a way that suits its script, with nothing to download."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import regex

from vetra.languages import base_language, dominant_script, is_unspaced, usual_script
from vetra.text import words

Tokenizer = Callable[[str], Sequence[str]]

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")
_KANA_SAMPLE_LINES = 200
_REMEMBERED_PIECES = 2**17


class Writing(NamedTuple):
    """What tokenisation needs to know of a text."""

    lang: str | None = None
    script: str = "Latn"

    @property
    def unspaced(self) -> bool:
        return is_unspaced(self.script)

    @property
    def chinese(self) -> bool:
        return self.script in ("Hani", "Hans", "Hant")

    @property
    def japanese(self) -> bool:
        return self.script in ("Hira", "Kana", "Jpan")


def writing_for(lang: str | None, main_script: str) -> Writing:
    if not lang:
        return Writing(None, main_script)
    # A Chinese or Thai text that is full of Latin names and code still has no spaces between its own words.
    return Writing(base_language(lang), usual if is_unspaced(usual := usual_script(lang)) else main_script)


def writing_of(lines: Sequence[str], lang: str | None) -> Writing:
    script = dominant_script(lines)
    japanese = script == "Hani" and _is_mostly_with_kana(lines[:_KANA_SAMPLE_LINES])
    return writing_for(lang, "Jpan" if japanese else script)


def _is_mostly_with_kana(lines: Sequence[str]) -> bool:
    return 2 * sum(bool(_KANA.search(line)) for line in lines) >= sum(map(bool, lines))


def piecewise(split: Callable[[str], Iterable[str]]) -> Tokenizer:
    """A quicker form of a tokenizer that never looks across a space: each distinct piece is split once."""
    remembered = lru_cache(_REMEMBERED_PIECES)(lambda piece: tuple(split(piece)))
    return lambda text: list(chain.from_iterable(map(remembered, text.split(" "))))


def lowered_words(text: str) -> list[str]:
    return words(text.lower())


def lowered_words_without_punctuation(text: str) -> list[str]:
    return [word for word in words(text.lower().replace("_", " ")) if _LETTER_OR_DIGIT.search(word)]


def for_writing(writing: Writing, split: Callable[[str], list[str]]) -> Tokenizer:
    """Without spaces the pieces are whole clauses, which are not worth remembering."""
    return split if writing.unspaced else piecewise(split)
