"""Text in the wrong language or script, by line and for the whole file."""

from collections.abc import Iterator

import numpy as np
from babel import Locale

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, whole
from vetra.checks.identifier import identify, is_identifiable, letters_of, names_of, relatives_of, scripts_of
from vetra.checks.markup import without_markup
from vetra.languages import base_language, dominant_script, language_name, usual_script
from vetra.lines import Flags, Floats, indexes, mixed
from vetra.model import UNKNOWN_LANGUAGE

_TRIGRAM_BITS = 18
LINES_TO_LEARN_FROM = 40
# Strangeness is in standard deviations: enough by itself, and enough when the identifier agrees.
_STRANGE, _SOMEWHAT_STRANGE = 4.6, 2.0
_FEW_LETTERS, _IDENTIFIABLE_LETTERS, _SENTENCE_LETTERS = 12, 30, 40
_SAMPLE_LINES, _SAMPLE_LINE_LENGTH, _LEAST_SAMPLE_LENGTH = 100, 300, 150
# Percentages of a text.
_NEARLY_ALL, _MOST, _SOME = 90, 70, 5


def wrong_script(bitext: Bitext) -> Iterator[Flaw]:
    """A line or the file is in another alphabet."""
    target = bitext.target
    letters = _own_letters(bitext, target.matching(r"[\p{L}\p{M}]"))
    shared = r"\p{Common}\p{Inherited}"
    in_script = {
        script: _own_letters(bitext, target.matching(rf"[[\p{{L}}\p{{M}}]&&[{letters_of(script)}{shared}]]"))
        for script in (
            [dominant_script(target.texts)] if bitext.lang == UNKNOWN_LANGUAGE else scripts_of(bitext.lang)
        )
    }
    script = max(in_script, key=lambda script: in_script[script].sum())
    if in_script[script].sum() < 0.2 * letters.sum() and letters.sum() > _SENTENCE_LETTERS:
        found = _script_name(dominant_script(target.texts))
        usual = f"{language_name(bitext.lang)} is written in {_script_name(script)}"
        yield Flaw(None, "error", f"The file is in {found} script, but {usual}.")
        return
    foreign = letters - in_script[script]
    for line in indexes((foreign >= _FEW_LETTERS) & (foreign > 0.75 * letters)):
        text = without_markup(target[line])
        if sum(map(str.isalpha, text)) >= _FEW_LETTERS / 2:
            certain = foreign[line] >= _SENTENCE_LETTERS and not in_script[script][line]
            message = (
                f"The line is in {_script_name(dominant_script([text]))} script, not {_script_name(script)}."
            )
            yield Flaw(line, "error" if certain else "warning", message, whole(text))


def wrong_language(bitext: Bitext) -> Iterator[Flaw]:
    """A line or the file is in another language."""
    target, lang = bitext.target, bitext.lang
    step = max(1, len(target) // _SAMPLE_LINES)
    sample = " ".join(without_markup(text[:_SAMPLE_LINE_LENGTH]) for text in target.texts[::step])
    shares = identify(sample)
    if lang == UNKNOWN_LANGUAGE:
        lang = next(iter(shares), lang)
    elif len(sample) >= _LEAST_SAMPLE_LENGTH and (flaw := _of_whole_file(bitext, shares)):
        yield flaw
        if flaw.severity == "error":
            return
        lang = next(iter(shares), lang)
    letters = target.total_of_words(bitext.is_own * (target.words.end - target.words.start))
    strangeness = _strangeness(bitext, letters)
    # A short file teaches too little of its language, and a mixed one teaches the intruder as well.
    intruders = sum(share for name, share in shares.items() if base_language(name) not in relatives_of(lang))
    ask_all = len(target) < 5 * LINES_TO_LEARN_FROM or intruders >= _SOME
    identifiable = is_identifiable(lang)
    # Where spelling cannot be learned, the identifier is all there is, so it judges shorter lines too.
    enough = _IDENTIFIABLE_LETTERS if len(target) < LINES_TO_LEARN_FROM else _SENTENCE_LETTERS
    asked = (letters >= enough) & ask_all
    for line in indexes(((strangeness > _SOMEWHAT_STRANGE) & (letters >= _FEW_LETTERS)) | asked):
        other = _other_language(bitext, line, lang)
        is_near = other is not None and base_language(other) in relatives_of(lang)
        is_sure = identifiable and letters[line] >= enough
        if other and not is_near and (is_sure or strangeness[line] > _STRANGE - 1):
            message = f"The line reads as {language_name(other)}, not {language_name(lang)}."
        elif strangeness[line] > (_STRANGE - 1 if is_near else _STRANGE):
            message = "The spelling is unlike the rest of the file. The line may be in another language."
        else:
            continue
        yield Flaw(line, "warning", message, whole(target[line]))


def _of_whole_file(bitext: Bitext, shares: dict[str, int]) -> Flaw | None:
    lang, expected = bitext.lang, language_name(bitext.lang)
    leader = next(iter(shares), "")
    if {leader, usual_script(lang)} in ({"zh", "Hant"}, {"zh-Hant", "Hans"}) and "-" in lang:
        written = "Traditional" if leader == "zh-Hant" else "Simplified"
        return Flaw(None, "warning", f"The file is in {written} characters, which is unusual for {expected}.")
    if sum(share for name, share in shares.items() if base_language(name) in names_of(lang)) >= _SOME:
        return None
    if shares.get(leader, 0) < _MOST:
        unrecognised = is_identifiable(lang) and len(bitext.target) >= LINES_TO_LEARN_FROM
        return (
            Flaw(None, "warning", f"The file cannot be recognised as {expected}.") if unrecognised else None
        )
    found = f"The file reads as {language_name(leader)}, not {expected}."
    if base_language(leader) in relatives_of(lang):
        return Flaw(None, "warning", f"{found} The two are close, so ask someone who reads them.")
    if is_identifiable(lang) or base_language(leader) in names_of(bitext.source_lang):
        return Flaw(None, "error", found)
    return Flaw(
        None, "warning", f"{found} Vetra does not know {expected}, and may mistake it for a relative."
    )


def _other_language(bitext: Bitext, line: int, lang: str) -> str | None:
    """Judged on the translator's own words: names carried over would vote for the source language."""
    target = bitext.target
    first, last = target.words.line.searchsorted([line, line + 1]).tolist()
    text = list(without_markup(target[line]))
    for word in indexes(~bitext.is_own[first:last]):
        start, end = target.span(line, first + word, first + word)
        text[start:end] = " " * (end - start)
    shares = identify("".join(text))
    leader = next(iter(shares), "")
    is_own_language = any(base_language(name) in names_of(lang) for name in (leader, *identify(target[line])))
    return None if shares.get(leader, 0) < _NEARLY_ALL or is_own_language else leader


def _strangeness(bitext: Bitext, letters: Floats) -> Floats:
    """How rare each line's letter trigrams are in the rest of the file, which works in any language."""
    if (letters > 0).sum() < LINES_TO_LEARN_FROM:
        return np.zeros(len(letters))
    symbols = bitext.target.symbols
    trigrams = mixed(mixed(np.roll(symbols, 1), symbols), np.roll(symbols, -1)) >> np.uint32(
        32 - _TRIGRAM_BITS
    )
    slots = trigrams.astype(np.intp)
    # Most of one count is taken off, so that a line cannot vouch for itself.
    rarity = -np.log(np.maximum(np.bincount(slots) - 0.7, 0.3, dtype=np.float32)).take(slots)
    mean = _own_letters(bitext, rarity) / np.maximum(letters, 1)
    excess = (mean - np.median(mean[letters > 0])) * np.sqrt(letters / (letters + 100))
    strangeness: Floats = excess / max(1.48 * float(np.median(np.abs(excess[letters > 0]))), 0.1)
    return strangeness


def _own_letters(bitext: Bitext, by_position: Flags | Floats) -> Floats:
    """Each line's total over the characters of the translator's own words."""
    return bitext.target.total(by_position * bitext.is_in_own_word)


def _script_name(script: str) -> str:
    return str(Locale("en").scripts.get(script, script))
