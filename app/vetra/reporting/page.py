"""Self-contained HTML pages, from the templates in `vetra_resources/reports`. Every value is escaped."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from itertools import groupby

import regex
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from vetra.languages import dominant_script, font_families, is_right_to_left, language_name
from vetra.text import Span
from vetra.wording import counted, listed
from vetra_resources import ROOT

_LETTER = regex.compile(r"\X")

PdfPrinter = Callable[[str], bytes]
"""Turns a page into a PDF. Shaping every script takes Qt, so the caller brings this from `vetra_ui`."""


def render_page(template: str, *, title: str, subtitle: str = "", **values: object) -> str:
    """Fill a template that extends `page.html`."""
    page = _environment().get_template(template)
    return page.render(title=title, subtitle=subtitle, today=date.today(), **values)


def passage(text: str, lang: str, marked: Iterable[Span] = ()) -> Markup:
    """A segment as a paragraph in its own direction and font, with some stretches marked."""
    script = dominant_script([text])
    return Markup('<p class="passage" lang="{}" dir="{}" style="font-family: {}">{}</p>').format(
        lang,
        "rtl" if is_right_to_left(script) else "ltr",
        ", ".join([*(f"'{family}'" for family in font_families(lang, script)), "sans-serif"]),
        _with_marks(text, marked),
    )


def _with_marks(text: str, marked: Iterable[Span]) -> Markup:
    """Marks take in whole letters: one that parted a letter from its vowel sign would break the shaping."""
    inside = {offset for start, end in marked for offset in range(start, end)}
    runs = groupby(_LETTER.finditer(text), key=lambda letter: not inside.isdisjoint(range(*letter.span())))
    return Markup().join(
        Markup('<u class="mark">{}</u>' if is_marked else "{}").format("".join(letter[0] for letter in run))
        for is_marked, run in runs
    )


def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ROOT / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": counted,
        "language": language_name,
        "listed": listed,
        "number": "{:,}".format,
        "passage": passage,
        "percent": percent,
    }
    return environment
