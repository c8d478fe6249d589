"""Which languages a setting holds for."""

from vetra.languages import base_language


def covers(scope: str | None, lang: str) -> bool:
    """None covers every language, `pt` covers `pt-BR` too, and `pt-BR` only itself."""
    return scope in (None, lang, base_language(lang))
