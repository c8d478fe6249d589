"""Text reduced to its letters and digits, so that changed quotes, spacing or case cannot hide a copy."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from vetra.text import untagged

_PLANES = 0x20000  # what lies above is Han, or as good as unused
_BATCH = 500
_SAMPLE = 200
_GRAM_LETTERS = 4.2
_SEPARATOR = "\0"
# Modifier letters stand in for apostrophes, and variation selectors only choose a glyph.
_LETTERS = r"[[\p{L}\p{M}\p{N}]--[\u02b9-\u02bf\u0640\ufe00-\ufe0f]]+"
# About how many Latin letters one character of these scripts is worth.
_DENSE_SCRIPTS = {r"[\p{Han}\p{Hangul}\p{Ethiopic}\p{Yi}]": 2.2, r"[\p{Hiragana}\p{Katakana}]": 1.4}


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def bare(texts: Sequence[str]) -> list[str]:
    """Each text with nothing but its letters and digits, in one case and one Unicode form."""
    stripped: list[str] = []
    for start in range(0, len(texts), _BATCH):
        batch = [
            unicodedata.normalize("NFKC", untagged(text).replace(_SEPARATOR, ""))
            for text in texts[start : start + _BATCH]
        ]
        points = code_points(_SEPARATOR.join(batch).casefold())
        kept = points[_is_kept().take(points, mode="clip")]
        stripped += kept.tobytes().decode("utf-32-le").split(_SEPARATOR)
    return stripped


def density(texts: Sequence[str]) -> float:
    """How many Latin letters a character of these bare texts is worth."""
    sample = "".join(texts[:: len(texts) // _SAMPLE + 1])
    extra = sum((worth - 1) * len(regex.findall(script, sample)) for script, worth in _DENSE_SCRIPTS.items())
    return 1 + extra / max(1, len(sample))


def gram_size(letters_per_character: float) -> int:
    """The number of characters that say about as much as a short word."""
    return round(_GRAM_LETTERS / letters_per_character)


@cache
def _is_kept() -> NDArray[np.bool_]:
    everything = np.arange(_PLANES, dtype=np.uint32).tobytes().decode("utf-32-le", "surrogatepass")
    kept = np.zeros(_PLANES + 1, np.bool_)
    for match in regex.finditer(_LETTERS, everything, regex.V1):
        kept[match.start() : match.end()] = True
    kept[[ord(_SEPARATOR), _PLANES]] = True
    return kept
