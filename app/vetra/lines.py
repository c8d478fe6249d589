"""Many lines of text as arrays, so that a whole file is examined in a few numpy calls."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from vetra.text import WRITTEN_TAG, Span

Flags = NDArray[np.bool_]
Integers = NDArray[np.intp]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint32]

_Value = TypeVar("_Value", bound=np.generic)

_GAP, _DIGIT, _LETTER, _SYLLABLE = range(4)
_STEM_LETTERS = 4
_WIDE_CHARACTER_LENGTH = 2.5  # what a Chinese, Japanese or Korean character says, in Latin letters
_ODD_MULTIPLIER = np.uint32(0x9E3779B1)


class Words(NamedTuple):
    """Every word and run of digits, in order. Letter case and the script of digits make no difference."""

    line: Integers
    start: Integers  # positions in `Lines.codes`
    end: Integers
    spelling: Hashes
    stem: Hashes  # of the first letters, which survive most inflection
    is_number: Flags
    is_capitalised: Flags


class Lines:
    """One side of a delivery. Each measurement is made when first needed, and kept."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, line: int) -> str:
        return self.texts[line]

    @cached_property
    def codes(self) -> Integers:
        """All code points, with a line feed after each line and dashes for the names of written tags."""
        text = "\n".join([*self.texts, ""])
        if "}" in text or "{" in text:
            text = WRITTEN_TAG.sub(lambda tag: re.sub(r"\w", "-", tag[0]), text)
        return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)

    @cached_property
    def starts(self) -> Integers:
        sizes = np.fromiter(map(len, self.texts), np.intp, len(self)) + 1
        return np.cumsum(sizes) - sizes

    @cached_property
    def _alphabet(self) -> str:
        return "".join(map(chr, np.flatnonzero(np.bincount(self.codes)).tolist()))

    def _spread(self, values: Sequence[float], dtype: type[_Value]) -> NDArray[_Value]:
        """From a value for each character of the alphabet to one for each position in the text."""
        table = np.zeros(ord(self._alphabet[-1]) + 1, dtype)
        table[list(map(ord, self._alphabet))] = values
        return table.take(self.codes)

    def matching(self, character_class: str) -> Flags:
        """Whether the character at each position is in a class of the `regex` module."""
        table = np.zeros(ord(self._alphabet[-1]) + 1, np.bool_)
        table[list(map(ord, _compiled(character_class).findall(self._alphabet)))] = True
        return table.take(self.codes) if table.any() else np.zeros(len(self.codes), np.bool_)

    def line_at(self, positions: Integers) -> Integers:
        return self.starts.searchsorted(positions, "right") - 1

    def count(self, character_class: str) -> Integers:
        """How many characters of a rare class each line has."""
        return np.bincount(self.line_at(np.flatnonzero(self.matching(character_class))), minlength=len(self))

    def holding(self, *character_classes: str) -> list[int]:
        """The lines with characters of these classes in a row: all that a slower pattern need look at."""
        found = self.matching(character_classes[0])
        for step, character_class in enumerate(character_classes[1:], 1):
            found = found & np.roll(self.matching(character_class), -step)
        return sorted(set(self.line_at(np.flatnonzero(found)).tolist()))

    def saying(self, *words: str) -> list[int]:
        """The lines with a word that begins as one of these does."""
        return sorted(set(self.words.line[np.isin(self.words.stem, Lines(words).words.stem)].tolist()))

    def span(self, line: int, first_word: int, last_word: int) -> Span:
        start = self.starts[line]
        return Span(int(self.words.start[first_word] - start), int(self.words.end[last_word] - start))

    def total(self, by_position: NDArray[Any]) -> Floats:
        return np.add.reduceat(by_position, self.starts, dtype=np.float32).astype(np.float64)

    def total_of_words(self, by_word: Flags | Integers | Floats) -> Floats:
        return np.bincount(self.words.line, by_word, len(self)).astype(np.float64)

    @cached_property
    def lengths(self) -> Floats:
        """Lengths that compare across scripts."""
        widths = [_traits(character).width for character in self._alphabet]
        return self.total(self._spread(widths, np.float32))

    @cached_property
    def symbols(self) -> Hashes:
        """A hash of each character in a word, and zero elsewhere."""
        symbols = [_traits(character).symbol for character in self._alphabet]
        return self._spread(symbols, np.uint32)

    @cached_property
    def words(self) -> Words:
        kinds = self._spread([_traits(character).kind for character in self._alphabet], np.int8)
        before = np.concatenate([np.zeros(1, np.int8), kinds[:-1]])
        edges = np.flatnonzero((kinds != before) | (kinds == _SYLLABLE))
        opening = np.flatnonzero(kinds[edges] != _GAP)
        start, end = edges[opening], edges[opening + 1]
        is_number = kinds[start] == _DIGIT
        running = np.concatenate(
            [np.zeros(1, np.uint32), np.cumsum(self._pairs(kinds == before), dtype=np.uint32)]
        )
        stem_end = np.where(is_number, end, np.minimum(end, start + _STEM_LETTERS))
        return Words(
            line=np.repeat(np.arange(len(self)), np.diff(start.searchsorted(self.starts), append=len(start))),
            start=start,
            end=end,
            spelling=running[end] - running[start],
            stem=running[stem_end] - running[start],
            is_number=is_number,
            is_capitalised=self.matching(r"[\p{Lu}\p{Lt}]")[start],
        )

    def _pairs(self, continues_word: Flags) -> Hashes:
        """A hash of each character with the one before it. Their sum tells one word from another."""
        return mixed(np.roll(self.symbols, 1) * continues_word, self.symbols)

    @cached_property
    def word_counts(self) -> Integers:
        return np.bincount(self.words.line, minlength=len(self))

    @cached_property
    def is_blank(self) -> Flags:
        """The lines without a letter or a digit."""
        return np.logical_not(self.word_counts)


def mixed(first: Hashes, second: Hashes) -> Hashes:
    """One hash of two, in which their order matters."""
    combined: Hashes = first * _ODD_MULTIPLIER + second
    combined ^= combined >> np.uint32(15)
    return combined * _ODD_MULTIPLIER


def indexes(flags: Flags) -> list[int]:
    found: list[int] = np.flatnonzero(flags).tolist()
    return found


@cache
def _compiled(character_class: str) -> regex.Pattern[str]:
    return regex.compile(character_class, regex.V1)


class _Traits(NamedTuple):
    kind: int
    symbol: int
    width: float


@cache
def _traits(character: str) -> _Traits:
    category = unicodedata.category(character)
    if category == "Nd":
        return _Traits(_DIGIT, _symbol(str(int(character))), 1)
    if category[0] not in "LM":
        return _Traits(_GAP, 0, category[0] != "C")
    if unicodedata.east_asian_width(character) == "W":
        return _Traits(_SYLLABLE, _symbol(character), _WIDE_CHARACTER_LENGTH)
    return _Traits(_LETTER, _symbol(character.casefold()[0]), 1)


def _symbol(character: str) -> int:
    return ord(character) ** 2 * 0x85EBCA6B % 0xFFFFFFFB
