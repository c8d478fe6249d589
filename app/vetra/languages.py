"""Languages and scripts: tags as people write them, names, direction and fonts."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

import langcodes
import regex
from babel import Locale

from vetra.errors import VetraError
from vetra.model import UNKNOWN_LANGUAGE
from vetra_resources import ROOT

_TABLE = tomllib.loads((ROOT / "languages.toml").read_text("utf-8"))
_CODE = re.compile(r"[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?", re.IGNORECASE)
_NAME_AND_DETAIL = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")
_VERSION = re.compile(r"([-_](final|draft|(v|rev|r)?\d{1,2}|\d{4,8})){1,6}$", re.IGNORECASE)
_SCRIPT_SAMPLE_LINES = 40


@cache
def _english() -> Locale:
    return Locale("en")


@cache
def _names() -> dict[str, str]:
    known = {tag.replace("_", "-"): name for tag, name in _english().languages.items()}
    return {tag: name for tag, name in known.items() if tag not in ("und", "mul", "zxx")} | dict(
        _TABLE["names"]
    )


@cache
def _codes_by_name() -> dict[str, str]:
    names = {**_english().scripts, **_english().territories, **_names()}
    return {name.casefold(): code for code, name in names.items()}


@cache
def parse_language(text: str, *, obscure: bool = False) -> str | None:
    """The BCP 47 tag for `deu`, `de_DE`, `German` or `German (Austria)`.

    Most three-letter words are the code of some language, so those without a CLDR name need `obscure`.
    """
    text = text.strip()
    if detailed := _NAME_AND_DETAIL.fullmatch(text):
        name, detail = (_codes_by_name().get(part.casefold(), part) for part in detailed.groups())
        if not (base := parse_language(name)):
            return None
        return parse_language(f"{base}-{detail}") or _same_or(parse_language(detail), base)
    if len(text) > 3 and (named := _codes_by_name().get(text.casefold())) in _names():
        text = named
    if not _CODE.fullmatch(text) or not langcodes.tag_is_valid(text):
        return None
    tag = langcodes.standardize_tag(text, macro=True)
    return tag if obscure or base_language(tag) in _names() else None


def _same_or(specific: str | None, base: str) -> str:
    return specific if specific and same_language(specific, base) else base


def require_language(text: str) -> str:
    if tag := parse_language(text, obscure=True):
        return tag
    raise VetraError(f'"{text}" is not a language. Give a code or a name, such as de, deu, pt-BR or German.')


def base_language(tag: str) -> str:
    return tag.partition("-")[0]


def same_language(first: str, second: str) -> bool:
    """Whether two tags name one language, whatever the region or script."""
    return base_language(first) == base_language(second)


@cache
def language_name(tag: str) -> str:
    if tag in _TABLE["names"]:
        return _names()[tag]
    base, *details = tag.split("-")
    name = _names().get(base, base)
    places = [_english().territories.get(part) or _english().scripts.get(part) or part for part in details]
    return f"{name} ({', '.join(places)})" if places else name


def known_languages() -> list[str]:
    return sorted(_names(), key=language_name)


def languages_in_file_name(name: str) -> tuple[str | None, str | None]:
    """The source language, where a pair such as `en-de` is named, and the file's own language."""
    # Between spaces, short codes are more often plain words: "to", "my", "it".
    parts = [
        word
        for part in name.split(".")
        for word in part.split()
        if len(word) > 3 or word.isupper() or word == part
    ]
    found = [named for part in parts if (named := _languages_at_end_of(part))]
    source = next((source for source, _ in found if source), None)
    return source, found[-1][1] if found else None


def _languages_at_end_of(part: str) -> tuple[str | None, str] | None:
    words = re.split(r"[-_]", _VERSION.sub("", part))
    for start in range(max(0, len(words) - 4), len(words)):
        tail = words[start:]
        whole = "-".join(tail)
        tag = None if whole.lower() in _TABLE["file_name_words"] else parse_language(whole)
        pair = _as_pair(tail)
        regional = (tail[0].islower() and not tail[-1].islower()) or whole.lower() in _TABLE[
            "regional_lookalikes"
        ]
        if tag and (regional or not pair):
            return None, tag
        if pair:
            return pair
    return None


def _as_pair(words: list[str]) -> tuple[str, str] | None:
    for cut in range(1, len(words)):
        source, target = parse_language("-".join(words[:cut])), parse_language("-".join(words[cut:]))
        if source and target and source != target and words[0].lower() not in _TABLE["file_name_words"]:
            return source, target
    return None


@cache
def usual_script(tag: str) -> str:
    """The ISO 15924 code of the script that a language is most often written in."""
    return langcodes.get(tag).maximize().script or "Latn"


def code_pages_of(languages: Sequence[str | None]) -> list[str]:
    """Where Windows would save a file in these languages, its own first. Empty if that is not known."""
    # Every code page holds English, so it tells nothing beside another language.
    telling = [tag for tag in languages if not tag or base_language(tag) != "en"] or languages
    known = takewhile(lambda tag: tag != UNKNOWN_LANGUAGE, (tag or UNKNOWN_LANGUAGE for tag in telling))
    return list(dict.fromkeys(page for tag in known for page in _code_pages(tag)))


def _code_pages(tag: str) -> list[str]:
    # Latin is the one script with several pages, so any other that the tag names settles it.
    named_script = langcodes.get(tag).script
    for key in (named_script if named_script != "Latn" else None, base_language(tag), usual_script(tag)):
        if pages := [page for page, users in _TABLE["code_pages"].items() if key in users]:
            return pages
    return []


@cache
def _script_pattern() -> regex.Pattern[str]:
    scripts = _TABLE["other_scripts"] + _TABLE["right_to_left_scripts"] + _TABLE["unspaced_scripts"]
    return regex.compile("|".join(rf"(?P<{script}>\p{{Script={script}}}+)" for script in scripts))


def dominant_script(lines: Sequence[str]) -> str:
    """The script that most of the text is in. A language's tag does not settle that: Tachelhit has three."""
    lengths: dict[str, int] = {}
    sample = " ".join(line[:200] for line in lines[:: max(1, len(lines) // _SCRIPT_SAMPLE_LINES)])
    for run in _script_pattern().finditer(sample):
        script = str(run.lastgroup)
        lengths[script] = lengths.get(script, 0) + len(run[0])
    return max(lengths, key=lengths.__getitem__, default="Latn")


def is_right_to_left(script: str) -> bool:
    return script in _TABLE["right_to_left_scripts"]


def is_unspaced(script: str) -> bool:
    return script in (*_TABLE["unspaced_scripts"], "Hans", "Hant", "Jpan")


def font_families(tag: str, script: str) -> list[str]:
    fonts: dict[str, list[str]] = _TABLE["fonts"]
    return fonts.get(base_language(tag)) or fonts.get(usual_script(tag) if script == "Hani" else script, [])
