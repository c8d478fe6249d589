"""One translation for different sources, the reverse, and one file delivered twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.fuzz import ratio

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, whole
from vetra.languages import language_name, same_language
from vetra.lines import Lines
from vetra.text import composed, word_spans

_SENTENCE_WORDS = 5
_UNIQUE_LENGTH = 50  # two translators seldom agree on every letter of a longer line
_COPIED_SHARE, _FEWEST_COPIED_LINES, _PROBES = 0.3, 8, 20
_SAME_WORDING = 80  # percent; a headline and its repeat in the story differ by a word or so


def repeated_translation(bitext: Bitext) -> Iterator[Flaw]:
    """Different sources have one translation."""
    source = bitext.source
    for first, *later in _repeats(bitext.target):
        others = [
            line for line in later if ratio(source[first].lower(), source[line].lower()) < _SAME_WORDING
        ]
        for line, other in _with_counterparts(first, others):
            long = _is_sentence(source[line]) or _is_sentence(source[other])
            message = f"Line {other + 1} has the same translation for a different source."
            yield Flaw(line, "warning" if long else "note", message, whole(bitext.target[line]))


def inconsistent_translation(bitext: Bitext) -> Iterator[Flaw]:
    """One source has different translations."""
    target = bitext.target
    for lines in _repeats(bitext.source):
        first, *later = [line for line in lines if _has_words(target[line])] or lines
        others = [line for line in later if target[line].strip() != target[first].strip()]
        for line, other in _with_counterparts(first, others):
            long = _is_sentence(bitext.source[line])
            message = f"Line {other + 1} has the same source and a different translation."
            yield Flaw(line, "warning" if long else "note", message, whole(target[line]))


def _repeats(lines: Lines) -> list[list[int]]:
    by_text = defaultdict(list)
    for line, text in enumerate(lines.texts):
        by_text[text.strip()].append(line)
    return [group for text, group in by_text.items() if len(group) > 1 and _has_words(text)]


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _is_sentence(text: str) -> bool:
    """Shorter texts often rightly share a translation, or need two."""
    return len(word_spans(text)) >= _SENTENCE_WORDS


def _with_counterparts(first: int, others: list[int]) -> list[tuple[int, int]]:
    """Either may be the wrong one, so the first line is told too."""
    return [(first, others[0]), *((line, first) for line in others)] if others else []


def copied_delivery(bitext: Bitext) -> Iterator[Flaw]:
    """Many long lines are the same as in another delivery."""
    long = _long_translated_lines(bitext.source.texts, bitext.target.texts)
    for other in bitext.lookalikes:
        shared = sum(bitext.target[line] == composed(other.targets[line]) for line in long)
        if shared < max(_FEWEST_COPIED_LINES, _COPIED_SHARE * len(long)):
            continue
        same = f"{shared:,} of {len(long):,} long lines are the same as in {other.name}"
        if other.lang == bitext.lang:
            yield Flaw(None, "warning", f"{same}: the two are not independent translations.")
        elif same_language(other.lang, bitext.lang):
            yield Flaw(None, "note", f"{same}: one is adapted from the other.")
        else:
            yield Flaw(None, "warning", f"{same}, which should be {language_name(other.lang)}.")


def lines_to_probe(sources: Sequence[str], targets: Sequence[str]) -> list[int]:
    """A few lines, of which a delivery that was copied from this one is all but sure to share some."""
    long = _long_translated_lines(sources, targets)
    return long[:: max(1, len(long) // _PROBES)]


def _long_translated_lines(sources: Sequence[str], targets: Sequence[str]) -> list[int]:
    pairs = enumerate(zip(sources, targets, strict=True))
    return [
        line for line, (source, target) in pairs if len(source) >= _UNIQUE_LENGTH and source != target != ""
    ]
