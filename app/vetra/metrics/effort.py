"""Edit effort as the WMT quality-estimation tasks define it: HTER, and OK/BAD tags for words and gaps."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from vetra.metrics.alignment import align, spelled
from vetra.metrics.shifts import edits_with_shifts
from vetra.text import Span, composed, word_spans, words

HTER_SIGNATURE = "case:lc|tok:words|shifts:yes|cap:1"


class Effort(NamedTuple):
    """The counts behind HTER. Those of several segments add up to the effort of them all."""

    edits: int
    words: int  # in the later text

    @property
    def hter(self) -> float:
        """Edits per word of the later text: 0 for untouched, and at most 1."""
        return min(1.0, self.edits / max(1, self.words))

    @property
    def capped(self) -> "Effort":
        """For adding up: no segment counts for more than a rewrite of it, as in its own HTER."""
        return Effort(min(self.edits, max(1, self.words)), self.words)


class Tags(NamedTuple):
    """True stands for BAD."""

    words: list[bool]  # the N words of the earlier text: replaced or deleted
    gaps: list[bool]  # the N + 1 gaps around them: something was inserted
    later_words: list[bool]  # the words of the later text: new

    def __str__(self) -> str:
        """A line of MLQE-PE's `.tags` files: gap, word, gap, ..., gap."""
        interleaved = [bad for pair in zip(self.gaps, self.words, strict=False) for bad in pair]
        return " ".join("BAD" if bad else "OK" for bad in [*interleaved, self.gaps[-1]])


class Changes(NamedTuple):
    """The tags as places in the two texts, for showing them side by side."""

    removed: list[Span]  # BAD words of the earlier text
    insertions: list[int]  # BAD gaps, as offsets in the earlier text
    added: list[Span]  # new words of the later text


def effort(earlier: str, later: str) -> Effort:
    return word_effort(words(composed(earlier)), words(composed(later)))


def total_effort(efforts: Iterable[Effort]) -> Effort:
    capped = [each.capped for each in efforts]
    return Effort(sum(each.edits for each in capped), sum(each.words for each in capped))


def changes(earlier: str, later: str) -> Changes:
    tags = word_tags(effort_words(earlier), effort_words(later))
    spans = word_spans(earlier)
    gap_offsets = [0, *(span.end for span in spans)]
    return Changes(
        removed=[span for span, bad in zip(spans, tags.words, strict=True) if bad],
        insertions=[offset for offset, bad in zip(gap_offsets, tags.gaps, strict=True) if bad],
        added=[span for span, new in zip(word_spans(later), tags.later_words, strict=True) if new],
    )


def effort_words(text: str) -> list[str]:
    """The words that effort is counted in, one for each of `word_spans`."""
    return [composed(text[start:end]) for start, end in word_spans(text)]


def word_effort(earlier: Sequence[str], later: Sequence[str]) -> Effort:
    """A moved phrase is one edit, and a change of case none."""
    return Effort(edits_with_shifts(_lowered(earlier), _lowered(later)), len(later))


def word_tags(earlier: Sequence[str], later: Sequence[str]) -> Tags:
    """A moved phrase is a deletion and an insertion. Case does not affect alignment, but makes a word BAD."""
    places = align(*spelled(_lowered(earlier), _lowered(later))).places
    tags = Tags([True] * len(earlier), [False] * (len(earlier) + 1), [True] * len(later))
    for number, (before, after) in enumerate(pairwise(places)):
        if before == after:
            tags.gaps[before] = True
        elif earlier[after - 1] == later[number]:
            tags.words[after - 1] = tags.later_words[number] = False
    return tags


def _lowered(sentence: Sequence[str]) -> list[str]:
    return [word.lower() for word in sentence]
