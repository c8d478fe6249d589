"""What the CLD2 language identifier makes of a text, and how far to believe it."""

import tomllib
from functools import cache

import regex

from vetra.languages import base_language, usual_script
from vetra_resources import ROOT

try:
    import pycld2
except ImportError:  # It has no wheel for some systems. There, every language is one that it does not know.
    pycld2 = None

_TABLE = tomllib.loads((ROOT / "language_likeness.toml").read_text("utf-8"))
_REFUSED = regex.compile(r"[\p{Cc}\p{Cs}\p{Cn}]")


def identify(text: str) -> dict[str, int]:
    """The percentage of the text in each language, largest first; nothing where the identifier is unsure."""
    if not pycld2:
        return {}
    reliable, _, details = pycld2.detect(
        text if text.isprintable() else _REFUSED.sub(" ", text), isPlainText=True
    )
    return {_current(code): percent for _, code, percent, _ in details if reliable and code != "un"}


def is_identifiable(lang: str) -> bool:
    if not pycld2 or base_language(lang) in _TABLE["poorly_identified"]:
        return False
    detected = set(pycld2.DETECTED_LANGUAGES)
    return any(name in detected and _current(code) in names_of(lang) for name, code in pycld2.LANGUAGES)


@cache
def names_of(lang: str) -> frozenset[str]:
    """What the identifier calls a text that is in this language."""
    base = base_language(lang)
    return frozenset([base, *_TABLE["identified_as"].get(base, ())])


@cache
def relatives_of(lang: str) -> frozenset[str]:
    """The language and those that it is mistaken for."""
    names = names_of(lang)
    return names.union(*(group for group in _TABLE["relatives"] if not names.isdisjoint(group)))


def scripts_of(lang: str) -> list[str]:
    """The scripts that the language is written in. A tag that names one allows no other."""
    named = any(len(part) == 4 for part in lang.split("-"))
    return [usual_script(lang), *(() if named else _TABLE["further_scripts"].get(base_language(lang), ()))]


def letters_of(script: str) -> str:
    """A character class for the `regex` module."""
    return "[" + "".join(rf"\p{{scx={part}}}" for part in _TABLE["script_parts"].get(script, [script])) + "]"


def _current(code: str) -> str:
    return str(_TABLE["identifier_codes"].get(code, code))
