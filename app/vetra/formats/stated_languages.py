"""Languages as files state them."""

from collections.abc import Collection
from functools import cache

from vetra.languages import parse_language, same_language

# How the commonest languages head their own columns.
_OWN_NAMES = {
    "ar": "العربية", "cs": "čeština", "da": "dansk", "de": "deutsch", "el": "ελληνικά", "es": "español",
    "en": "englisch anglais inglés inglese engels", "fi": "suomi", "fr": "français", "he": "עברית",
    "hu": "magyar", "it": "italiano", "ja": "日本語", "ko": "한국어", "nb": "norsk", "nl": "nederlands",
    "pl": "polski", "pt": "português", "ro": "română", "ru": "русский", "sv": "svenska", "th": "ไทย",
    "tr": "türkçe", "uk": "українська", "zh": "中文", "zh-Hans": "简体中文", "zh-Hant": "繁體中文",
}  # fmt: skip
_TAGS_BY_OWN_NAME = {name: tag for tag, names in _OWN_NAMES.items() for name in names.split()}


def language_named(heading: str) -> str | None:
    return _TAGS_BY_OWN_NAME.get(heading.strip().lower()) or parse_language(heading)


@cache
def stated_language(code: str | None) -> str | None:
    """The tag for `EN-US`, `pt_BR` or `de-DE-1996`; nothing for `any`, `*all*` and other stand-ins."""
    subtags = (code or "").strip().replace("_", "-").partition("@")[0].split("-")
    if subtags[0].lower() in ("any", "all", "und", "mul", "zxx"):
        return None
    tags = (parse_language("-".join(subtags[:kept]), obscure=True) for kept in range(len(subtags), 0, -1))
    return next(filter(None, tags), None)


def closest_language(wanted: str | None, offered: Collection[str | None]) -> str | None:
    """The same tag if it is offered, or else the first of the same language."""
    if wanted is None or wanted in offered:
        return wanted
    return next((tag for tag in offered if tag and same_language(tag, wanted)), None)
