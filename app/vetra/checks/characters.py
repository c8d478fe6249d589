"""Damage from a wrong encoding or a careless export."""

import html
import unicodedata
from collections.abc import Iterable, Iterator

import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw, quoted
from vetra.languages import base_language, dominant_script
from vetra.text import Span


def _continuation_bytes(encoding: str) -> str:
    """What the later bytes of a UTF-8 character look like when read in another encoding."""
    return f"[{regex.escape(bytes(range(0x80, 0xC0)).decode(encoding, 'replace'))}\x80-\x9f]"


_WESTERN, _CYRILLIC, _MAC = map(_continuation_bytes, ("cp1252", "cp1251", "mac_roman"))
_MISREAD_CHARACTER = rf"(?:[Â-ß]{_WESTERN}|[à-ï]{_WESTERN}{{2}}|[ð-ô]{_WESTERN}{{3}})"
# One such character alone can be honest text: „Fuß“, « été », “AMANHÃ”. These cannot.
_GARBLED = regex.compile(
    rf"{_MISREAD_CHARACTER}{{2,}}"
    rf"|(?<!\p{{Lu}})[Â-Å]{_WESTERN}|[Â-ÆÈ-ÊÌ]{_WESTERN}(?=\p{{Ll}})|(?<=\p{{Ll}})[Â-Û]{_WESTERN}"
    rf"|(?:â[€‚„]|á[¸-»]|ã€|ï[»¼¿]|ðŸ{_WESTERN}){_WESTERN}"
    rf"|(?:[РС]{_CYRILLIC}){{4,}}|вЂ{_CYRILLIC}|(?<=\p{{L}})√{_MAC}|‚Ä{_MAC}"
    r"|[À-ÿ]{6,}"  # Cyrillic, Greek, Hebrew or Arabic in an old Windows encoding
    r"|\ufffd+"
)
_LOST_LETTERS = regex.compile(r"(?<!\?)\?{2,}+(?: \?{2,}+)+|(?<=\p{Ll})\?{2,}+(?=\p{Ll})")
_CONTROL = r"[\p{Cc}\u2028\u2029\ufffe\uffff--[\t\n\r]]"
_INVISIBLE = r"[\u00ad\u200b-\u200d\u2060\ufeff\u202d\u202e]"
_JOINERS = "\u200c\u200d"
_SCRIPTS_WITHOUT_JOINERS = ("Latn", "Cyrl", "Grek")
_RARE_SHARE = 0.02
_ENTITY = regex.compile(r"&(?:[a-zA-Z]\w{1,9}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_DOUBLED_QUOTES = regex.compile(r'"{2,}')
# Zawgyi stores the vowel E before its consonant, and borrows other languages' letters for stacked forms.
_ZAWGYI = regex.compile(
    r"(?<![\u1000-\u102a\u103a-\u103f])[\u1031\u103c]|\u1039(?![\u1000-\u1021])|[\u1060-\u1097]"
)


def garbled(bitext: Bitext) -> Iterator[Flaw]:
    """Letters have turned into signs such as Ã© or ???."""
    target = bitext.target
    likely = {
        *target.holding("[Â-ô]", _WESTERN),
        *target.holding(*["[À-ÿ]"] * 3),
        *target.holding("[РСв]", _CYRILLIC, f"[РС{_CYRILLIC}]"),
        *target.holding(r"[√‚\ufffd]"),
    }
    for line, found, spans in _new_in_target(bitext, _GARBLED, sorted(likely)):
        yield Flaw(
            line, "error", f"Text was saved in one encoding and read in another: {quoted(found)}.", spans
        )
    for line, found, spans in _new_in_target(bitext, _LOST_LETTERS, target.holding("[?]", "[?]")):
        yield Flaw(line, "warning", f"Question marks stand where letters should be: {quoted(found)}.", spans)


def zawgyi(bitext: Bitext) -> Iterator[Flaw]:
    """Burmese is in the old Zawgyi encoding, not Unicode."""
    if base_language(bitext.lang) == "my":
        message = "The text is in the old Zawgyi encoding, which shows wrongly wherever Unicode is expected."
        for line, text in enumerate(bitext.target.texts):
            if match := _ZAWGYI.search(text):
                yield Flaw(line, "warning", message, (Span(*match.span()),))


def control_characters(bitext: Bitext) -> Iterator[Flaw]:
    """The text holds characters that are not for reading."""
    pattern = regex.compile(_CONTROL, regex.V1)
    for line, found, spans in _new_in_target(bitext, pattern, bitext.target.holding(_CONTROL)):
        yield Flaw(line, "warning", f"The text holds the control character U+{ord(found):04X}.", spans)


def invisible_characters(bitext: Bitext) -> Iterator[Flaw]:
    """A zero-width character stands in a file that rarely has one."""
    # They are spelling in Sinhala, Persian and Lao, so only a file that seldom has them is told.
    lines = bitext.target.holding(_INVISIBLE)
    if not lines or len(lines) > max(1, _RARE_SHARE * len(bitext.target)):
        return
    joins = dominant_script(bitext.target.texts) not in _SCRIPTS_WITHOUT_JOINERS
    for line, found, spans in _new_in_target(bitext, regex.compile(_INVISIBLE), lines):
        if not (joins and found in _JOINERS):
            name = unicodedata.name(found).lower()
            yield Flaw(
                line, "note", f"The text holds an invisible {name}, which is rare in this file.", spans
            )


def entities(bitext: Bitext) -> Iterator[Flaw]:
    """A code such as &amp; stands for a character."""
    for line, found, spans in _new_in_target(bitext, _ENTITY, bitext.target.holding("&", r"\S")):
        if (meant := html.unescape(found)) != found:
            yield Flaw(line, "warning", f"The HTML code {quoted(found)} stands for {quoted(meant)}.", spans)


def csv_quoting(bitext: Bitext) -> Iterator[Flaw]:
    """The line kept the quotation marks of a CSV file."""
    quotes_in_source = bitext.source.count(r"\p{Quotation_Mark}")
    for line in bitext.target.holding('"'):
        text = bitext.target[line].rstrip()
        if not (len(text) > 2 and text[0] == text[-1] == '"'):
            continue
        inside = text[1:-1]
        if '"' in inside.replace('""', "") or '""' in bitext.source[line]:
            continue
        if '""' in inside or (not quotes_in_source[line] and ("," in inside or ";" in inside)):
            doubled = (Span(*match.span()) for match in _DOUBLED_QUOTES.finditer(text, 1, len(text) - 1))
            spans = (Span(0, 1), *doubled, Span(len(text) - 1, len(text)))
            yield Flaw(
                line, "warning", "The line is wrapped in quotation marks as a CSV file wraps it.", spans
            )


def _new_in_target(
    bitext: Bitext, pattern: regex.Pattern[str], lines: Iterable[int]
) -> Iterator[tuple[int, str, tuple[Span, ...]]]:
    """Each line's first match and all its spans. What the source has too is not the vendor's doing."""
    for line in lines:
        if matches := [m for m in pattern.finditer(bitext.target[line]) if m[0] not in bitext.source[line]]:
            yield line, matches[0][0], tuple(Span(*match.span()) for match in matches)
