"""What the checks are given: a source, its translation, and the measurements that several of them share."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vetra.alignment.lengths import LengthFit
from vetra.alignment.shifts import Placement
from vetra.checks.terms import Term
from vetra.languages import same_language
from vetra.lines import Flags, Integers, Lines
from vetra.model import UNKNOWN_LANGUAGE, Tags

_SHORTEST_TELLING_WORD = 4  # shorter words are the same in two languages by chance


class Lookalike(NamedTuple):
    """Another delivery of the same source that has some of the same lines."""

    name: str
    lang: str
    targets: Sequence[str]


@dataclass(frozen=True)
class Bitext:
    """Both sides are in NFC. Tags are listed by line, for the lines that have any."""

    source: Lines
    target: Lines
    source_lang: str
    lang: str
    source_tags: Mapping[int, Tags] = field(default_factory=dict)
    target_tags: Mapping[int, Tags] = field(default_factory=dict)
    terms: Sequence[Term] = ()
    lookalikes: Sequence[Lookalike] = ()
    first_line: int = 0  # of a part, within its delivery

    def parts(self, most_lines: int) -> Iterator["Bitext"]:
        """Equal parts, so that memory does not grow with the delivery."""
        size = len(self.target)
        if size <= most_lines:
            yield self
            return
        count = math.ceil(size / most_lines)
        for start, end in pairwise(size * part // count for part in range(count + 1)):
            yield replace(
                self,
                source=Lines(self.source.texts[start:end]),
                target=Lines(self.target.texts[start:end]),
                source_tags=_within(self.source_tags, start, end),
                target_tags=_within(self.target_tags, start, end),
                first_line=start,
            )

    def number(self, line: int) -> int:
        """What a message calls a line."""
        return self.first_line + line + 1

    @property
    def is_adaptation(self) -> bool:
        """Whether the target is a variant of the source language, so that most text rightly stays."""
        return self.lang != UNKNOWN_LANGUAGE and same_language(self.source_lang, self.lang)

    @cached_property
    def length_fit(self) -> LengthFit:
        return LengthFit.of_pairs(self.source.lengths, self.target.lengths)

    @cached_property
    def placement(self) -> Placement:
        return Placement(self.source, self.target, self.length_fit)

    @cached_property
    def is_copied(self) -> Flags:
        """For each target word, whether its source line has it too."""
        known, wanted = _sorted_words_by_line(self.source), _words_by_line(self.target)
        if not len(known):
            return np.zeros(len(wanted), np.bool_)
        found: Flags = known[known.searchsorted(wanted).clip(max=len(known) - 1)] == wanted
        return found

    @cached_property
    def is_own(self) -> Flags:
        """For each target word, whether the translator chose it: it is no number or name carried over."""
        words = self.target.words
        telling = words.is_capitalised | (words.end - words.start >= _SHORTEST_TELLING_WORD)
        return ~words.is_number & ~(self.is_copied & telling & (not self.is_adaptation))

    @cached_property
    def is_in_own_word(self) -> Flags:
        """The same for each position in the target."""
        words = self.target.words
        edges = np.zeros(len(self.target.codes), np.int8)
        edges[words.start[self.is_own]] += 1
        edges[words.end[self.is_own]] -= 1
        return np.cumsum(edges, dtype=np.int8) > 0


def _within(tags: Mapping[int, Tags], start: int, end: int) -> dict[int, Tags]:
    return {line - start: each for line, each in tags.items() if start <= line < end}


def _words_by_line(lines: Lines) -> Integers:
    return lines.words.line << 32 | lines.words.spelling


@lru_cache(maxsize=1)
def _sorted_words_by_line(lines: Lines) -> Integers:
    return np.sort(_words_by_line(lines))
