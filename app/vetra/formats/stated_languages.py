"""Languages as files state them."""

from collections.abc import Collection
from functools import cache

from vetra.languages import parse_language, same_language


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
