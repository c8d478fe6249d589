"""Lines that are empty, left in the source language, cut short or padded."""

from collections.abc import Iterator

import numpy as np
import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, Severity, quoted, whole
from vetra.checks.identifier import identify, relatives_of
from vetra.checks.markup import without_markup
from vetra.languages import base_language, dominant_script, is_unspaced
from vetra.lines import Flags, Lines, indexes
from vetra.model import UNKNOWN_LANGUAGE
from vetra.text import word_spans

_WORD = regex.compile(r"(?<![\w@#])\p{L}[\p{L}\p{M}'’]*+(?!\w)")  # not a handle, a hashtag or a code
_CODE = regex.compile(
    r"\s--?[a-z]{1,2}\b(?!['’])|\s--[a-z]|&&|\|\||==|\w\(\)"
)  # a command or a line of a program
_WORDS_OF_A_SENTENCE, _WORDS_OF_A_HEADLINE = 4, 5
_STRETCH_WORDS, _STRETCH_PLAIN_WORDS = 7, 5
# In standard deviations of the file's own fit, and as a share of the length that it expects.
_SHORT, _SHORT_AND_UNFINISHED, _SHORT_SHARE = -4.2, -2.6, 0.65
_LONG, _LONG_SHARE = 5.0, 1.8
_SENTENCE_END = r"[\p{Sentence_Terminal}\p{Terminal_Punctuation}\p{Quotation_Mark}\p{Pe}…--[,，、،]]"


def empty(bitext: Bitext) -> Iterator[Flaw]:
    """The translation is missing, or is only punctuation."""
    for line in indexes(bitext.target.is_blank):
        source, target = bitext.source[line], bitext.target[line]
        if not target.strip() and source.strip():
            yield Flaw(
                line, "warning" if bitext.source.is_blank[line] else "error", "The translation is empty."
            )
        elif not bitext.source.is_blank[line]:
            message = f"The translation has no words, only {quoted(target.strip())}."
            yield Flaw(line, "error", message, whole(target))


def untranslated(bitext: Bitext) -> Iterator[Flaw]:
    """The translation is a copy of the source."""
    if bitext.is_adaptation:
        return
    target = bitext.target
    copied = target.total_of_words(bitext.is_copied)
    all_copied = (copied == target.word_counts) & (copied > 0)
    as_long = target.lengths > 0.8 * bitext.source.lengths
    for line in indexes(all_copied & as_long):
        if severity := _severity_of_copy(without_markup(target[line]), bitext.source_lang):
            yield Flaw(line, severity, "The text is the same as the source.", whole(target[line]))


def _severity_of_copy(text: str, source_lang: str) -> Severity | None:
    """Names and codes rightly stay as they are, and they begin with capitals."""
    words = _WORD.findall(text)
    plain = sum(not word[0].isupper() for word in words)
    if words and is_unspaced(dominant_script([text])):
        plain = len(word_spans("".join(words))) // 3
    if plain >= _WORDS_OF_A_SENTENCE and plain * 2 >= len(words) and not _CODE.search(text):
        # A quotation in a third language may rightly stay too.
        found = next(iter(identify(text)), None)
        is_plain_source = (
            base_language(found) in relatives_of(source_lang) if found else plain > 2 * _WORDS_OF_A_SENTENCE
        )
        return "error" if is_plain_source or (found and source_lang == UNKNOWN_LANGUAGE) else "warning"
    if len(words) >= _WORDS_OF_A_HEADLINE or (plain and len(words) > 1):
        return "warning"
    return "note" if words else None


def untranslated_stretch(bitext: Bitext) -> Iterator[Flaw]:
    """A long stretch is copied from the source."""
    if bitext.is_adaptation:
        return
    target, words = bitext.target, bitext.target.words
    continues = (
        np.append(False, bitext.is_copied[:-1] & (words.line[1:] == words.line[:-1])) & bitext.is_copied
    )
    firsts = np.flatnonzero(bitext.is_copied & ~continues)
    lasts = np.flatnonzero(bitext.is_copied & ~np.append(continues[1:], False))
    long = lasts - firsts + 1 >= _STRETCH_WORDS
    for first, last in zip(firsts[long].tolist(), lasts[long].tolist(), strict=True):
        line = int(words.line[first])
        span = target.span(line, first, last)
        stretch = target[line][span.start : span.end]
        plain = [word for word in _WORD.findall(without_markup(stretch)) if not word[0].isupper()]
        if len("".join(plain)) >= 3 * _STRETCH_PLAIN_WORDS and _counts_as_wording(plain):
            yield Flaw(line, "warning", f"{quoted(stretch)} is left as in the source.", (span,))


def _counts_as_wording(plain_words: list[str]) -> bool:
    return len(plain_words) >= _STRETCH_PLAIN_WORDS or is_unspaced(dominant_script(plain_words))


def length(bitext: Bitext) -> Iterator[Flaw]:
    """The length is far from what this file leads one to expect."""
    source, target = bitext.source, bitext.target
    deviation = bitext.length_fit.deviation(source.lengths, target.lengths)
    share = bitext.length_fit.share_of_expected(source.lengths, target.lengths)
    unfinished = _breaks_off(bitext)
    short = (deviation < np.where(unfinished, _SHORT_AND_UNFINISHED, _SHORT)) & (share < _SHORT_SHARE)
    for line in indexes(short):
        ending = " and has no closing punctuation" if unfinished[line] else ""
        message = (
            f"The translation has {share[line]:.0%} of the expected length{ending}. Part may be missing."
        )
        yield Flaw(line, "warning", message, whole(target[line]))
    for line in indexes((deviation > _LONG) & (share > _LONG_SHARE)):
        message = f"The translation is {share[line]:.1f} times the expected length. Something may be added."
        yield Flaw(line, "warning", message, whole(target[line]))


def _breaks_off(bitext: Bitext) -> Flags:
    """Lines that stop without a final mark, where both the source and the file's habit call for one."""
    due, present = _ends_sentence(bitext.source), _ends_sentence(bitext.target)
    is_habit = bool(present[due].sum() > 0.7 * due.sum())
    return due & ~present & is_habit


def _ends_sentence(lines: Lines) -> Flags:
    last = lines.starts + np.fromiter((len(text.rstrip()) for text in lines.texts), np.intp, len(lines)) - 1
    return lines.matching(_SENTENCE_END)[last]
