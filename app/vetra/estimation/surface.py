"""What can be seen of a translation without knowing either language."""

import numpy as np

from vetra.estimation.embedding import Floats, unit_length
from vetra.lines import Flags, Hashes, Integers, Lines, mixed

UNTRANSLATED = "untranslated"

_SHARE_IN_A_COPY, _FEWEST_WORDS_TO_TRANSLATE = 0.9, 2
_VOCABULARY_COLUMNS = 1024


def surface_signals(source: Lines, target: Lines) -> dict[str, Floats]:
    ratio = np.log(target.lengths + 5) - np.log(source.lengths + 5)
    ratio -= np.median(ratio)
    copied, kept = _found_opposite(target, source), _found_opposite(source, target)
    plain = ~target.words.is_number & ~target.words.is_capitalised
    numbers_astray = source.total_of_words(source.words.is_number & ~kept) + target.total_of_words(
        target.words.is_number & ~copied
    )
    is_copy = np.minimum(_share(target, copied), _share(source, kept)) >= _SHARE_IN_A_COPY
    of_source, of_target = _one_side(source), _one_side(target)
    return {
        "shortness": np.maximum(-ratio, 0),
        "longness": np.maximum(ratio, 0),
        "copied words": _share(target, copied),
        "copied plain words": _share(target, copied & plain),
        UNTRANSLATED: (is_copy & (target.total_of_words(plain) >= _FEWEST_WORDS_TO_TRANSLATE)).astype(float),
        "numbers astray": np.log1p(numbers_astray),
        **{f"source {name}": values for name, values in of_source.items()},
        **{f"added {name}": of_target[name] - of_source[name] for name in of_source if name != "length"},
        "punctuation astray": np.abs(of_target["punctuation"] - of_source["punctuation"]),
    }


def vocabulary(lines: Lines) -> Floats:
    """A row a line, in which lines that share words are alike."""
    words = lines.words
    counts = np.zeros((len(lines), _VOCABULARY_COLUMNS), np.float32)
    for hashes in (words.stem, words.spelling):
        scattered = mixed(hashes, hashes)
        # A sign from the hash makes two words in one column cancel out as often as they add up.
        np.add.at(counts, (words.line, (scattered >> 16) % _VOCABULARY_COLUMNS), 1.0 - 2 * (scattered >> 31))
    return unit_length(np.sign(counts) * np.sqrt(np.abs(counts)))


def _one_side(lines: Lines) -> dict[str, Floats]:
    words = lines.words
    _, kind, occurrences = np.unique(words.spelling, return_inverse=True, return_counts=True)
    rarity = np.log(len(kind) / occurrences[kind]) if len(kind) else np.zeros(0)
    return {
        "length": np.log1p(lines.lengths),
        "word length": _share(lines, words.end - words.start),
        "rarity": _share(lines, rarity),
        "capitals": _share(lines, words.is_capitalised),
        "numbers": _share(lines, words.is_number),
        "punctuation": np.log1p(lines.count(r"\p{P}")),
        "repeated words": _share(lines, _repeats(words.line, words.spelling)),
        "repeated phrases": _share(
            lines, _repeats(words.line, mixed(np.roll(words.spelling, 1), words.spelling))
        ),
    }


def _share(lines: Lines, by_word: Flags | Integers | Floats) -> Floats:
    return lines.total_of_words(by_word.astype(np.float64)) / np.maximum(
        np.bincount(lines.words.line, minlength=len(lines)), 1
    )


def _keys(line: Integers, hashes: Hashes) -> Integers:
    return np.asarray(line << 32 | hashes, np.intp)


def _found_opposite(lines: Lines, opposite: Lines) -> Flags:
    here, there = (_keys(side.words.line, side.words.spelling) for side in (lines, opposite))
    return np.isin(here, there)


def _repeats(line: Integers, hashes: Hashes) -> Flags:
    repeated = np.ones(len(line), np.bool_)
    repeated[np.unique(_keys(line, hashes), return_index=True)[1]] = False
    return repeated
