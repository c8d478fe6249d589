"""The wording that a segment has in common with an engine, as stretches to mark."""

from collections.abc import Iterable
from itertools import groupby

from rapidfuzz.distance import Indel

from vetra.postedit.letters import bare, density
from vetra.text import Span, word_spans

_SHORTEST_PHRASE = 10  # letters; anyone may share a word or two with an engine


def inherited_wording(target: str, suspect: str, others: Iterable[str]) -> list[Span]:
    """What the target shares with the suspect and with none of the `others`: the source and other engines."""
    spans, words = _words(target)
    shortest = _SHORTEST_PHRASE / density(words)
    inherited = {
        place
        for phrase in _phrases_shared(words, suspect)
        if sum(len(words[place]) for place in phrase) >= shortest or len(phrase) == len(words)
        for place in phrase
    }
    elsewhere = {place for other in others for phrase in _phrases_shared(words, other) for place in phrase}
    return _joined(spans, inherited - elsewhere)


def _words(text: str) -> tuple[list[Span], list[str]]:
    spans = word_spans(text)
    words = bare([text[start:end] for start, end in spans])
    return [span for span, word in zip(spans, words, strict=True) if word], list(filter(None, words))


def _phrases_shared(words: list[str], other: str) -> list[range]:
    edits = Indel.opcodes(words, _words(other)[1])
    return [range(edit.src_start, edit.src_end) for edit in edits if edit.tag == "equal"]


def _joined(spans: list[Span], places: set[int]) -> list[Span]:
    runs = (list(run) for inside, run in groupby(range(len(spans)), places.__contains__) if inside)
    return [Span(spans[run[0]].start, spans[run[-1]].end) for run in runs]
