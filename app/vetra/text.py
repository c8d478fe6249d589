"""Text as Vetra compares it. It is stored as delivered."""

import re
import unicodedata
from typing import NamedTuple

import regex

# Scripts that put no spaces between words.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_WORD_OR_CHARACTER = regex.compile(rf"(?=[{_UNSPACED}])\X|[\w--[{_UNSPACED}]]+|\S", regex.V1)
# Phrase and memoQ write tags as text: {1}, {b>bold<b}, [1}bold{2]. The name inside is no word or number.
WRITTEN_TAG = re.compile(r"\{(?:\d+[}\]]|\w{1,3}>)|<\w{1,3}\}|\[\d+\}", re.ASCII)


class Span(NamedTuple):
    """A stretch of text in code points, end excluded."""

    start: int
    end: int


class Tag(NamedTuple):
    """An inline tag, kept beside the plain text so that it never counts as wording."""

    offset: int
    code: str  # as a person sees and types it: <g1>, </g1>, <x2/>


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def untagged(text: str) -> str:
    """For measures of similarity, in which a tag that is written as text must not count."""
    return WRITTEN_TAG.sub("", text) if "{" in text or "}" in text else text


def squeezed(text: str) -> str:
    """The form in which spacing and Unicode composition make no difference."""
    return " ".join(composed(text).split())


def folded(text: str) -> str:
    """The form in which case and Unicode composition make no difference."""
    return composed(text).casefold()


def words(text: str) -> list[str]:
    """The text of each of `word_spans`."""
    return _WORD_OR_CHARACTER.findall(text)


def word_spans(text: str) -> list[Span]:
    """Words and punctuation marks; single characters where the script has no spaces."""
    return [Span(*match.span()) for match in _WORD_OR_CHARACTER.finditer(text)]
