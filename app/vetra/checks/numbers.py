"""Numbers, compared by value."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Flaw
from vetra.checks.markup import without_markup
from vetra.languages import base_language
from vetra.lines import Floats, Lines, indexes
from vetra.text import Span
from vetra.wording import listed

_NUMBER = re.compile(r"\d{1,3}(?:[,.،٬]?[ \u00a0\u202f\u2009'’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,:٫٬،]\d+)*")
_DIGITS = re.compile(r"\d+")
_LONGEST_NUMBER = 28  # digits; anything longer is a code
_SPELLED_OUT_UP_TO = 20
_BUDDHIST_ERA = 543
_AFTERNOON = re.compile(r"\s?(?:p\.?m\b|[:.]\d\d|h\b|o'clock)", re.IGNORECASE)
_ABBREVIATED_SCALE = r"(?:k|m|mn|b|bn|tn)\b"
_METRIC = {
    "miles?|mph": (1.609,),
    "f(?:ee|oo)?t": (0.3048, 30.48),
    "inch(?:es)?": (2.54, 25.4),
    "yards?": (0.914,),
    "pounds?|lbs?": (0.4536,),
    "acres?": (0.4047,),
    "gallons?": (3.785, 4.546),
}


class _Number(NamedTuple):
    text: str
    span: Span
    parts: tuple[int, ...]  # its runs of digits
    values: frozenset[Decimal]  # 2.000 is two, or two thousand
    following: str


def numbers(bitext: Bitext) -> Iterator[Flaw]:
    in_source, in_target = _digits_by_line(bitext.source), _digits_by_line(bitext.target)
    # Many languages' translators write numbers out. A file that does is not asked for each one.
    keeps_digits = (in_target[in_source > 0] > 0).sum() >= 0.85 * (in_source > 0).sum() - 2
    for line in indexes(in_source != in_target):
        source, target = _numbers_in(bitext.source[line]), _numbers_in(bitext.target[line])
        missing, added = _unmatched(source, target, bitext)
        if not (missing and added):
            missing = [number for number in missing if keeps_digits and not _may_be_words(number)]
            added = [number for number in added if not _may_be_words(number) and not _is_round(number)]
        if missing or added:
            spans, source_spans = (tuple(number.span for number in side) for side in (added, missing))
            yield Flaw(line, "warning", _message(missing, added), spans, source_spans)


def _message(missing: list[_Number], added: list[_Number]) -> str:
    theirs, ours = listed([number.text for number in missing]), listed([number.text for number in added])
    if missing and added:
        return f"The source has {theirs} where the translation has {ours}."
    return f"The translation lacks the number {theirs}." if missing else f"The source does not have {ours}."


def _digits_by_line(lines: Lines) -> Floats:
    """Equal on two lines that have the same runs of digits, in any order."""
    return lines.total_of_words(lines.words.is_number * lines.words.spelling.astype(float))


def _numbers_in(text: str) -> list[_Number]:
    if not _DIGITS.search(text):
        return []
    found = []
    for match in _NUMBER.finditer(without_markup(text)):
        runs = _DIGITS.findall(match[0][:_LONGEST_NUMBER])
        values = {Decimal("".join(runs[:-1]) + "." + runs[-1])} if len(runs) > 1 else set()
        if len(runs) == 1 or len(runs[-1]) == 3:
            values.add(Decimal("".join(runs)))
        following = text[match.end() : match.end() + 20]
        found.append(
            _Number(match[0], Span(*match.span()), tuple(map(int, runs)), frozenset(values), following)
        )
    return found


def _unmatched(
    source: list[_Number], target: list[_Number], bitext: Bitext
) -> tuple[list[_Number], list[_Number]]:
    missing, added = list(source), list(target)
    for number in source:
        if same := next((other for other in added if number.values & other.values), None):
            missing.remove(number)
            added.remove(same)
    return (
        [
            n
            for n in missing
            if not _is_within(n, added)
            and not any(_says(n, o, bitext) for o in added)
            and (added or not any(n.values & o.values for o in target))
        ],
        [
            n
            for n in added
            if not _is_within(n, missing)
            and not any(_says(o, n, bitext) for o in missing)
            and (missing or not any(n.values & o.values for o in source))
        ],
    )


def _is_within(number: _Number, others: list[_Number]) -> bool:
    """Dates, times and scores are joined and parted in many ways: 10.30, 10 h 30."""
    parts = {part for other in others for part in other.parts}
    significant = [part for part in number.parts if part] or [0]
    grouped = any(len(n.values) > 1 and n.parts[-1] == 0 for n in (number, *others))
    return not grouped and parts.issuperset(significant)


def _says(original: _Number, rendered: _Number, bitext: Bitext) -> bool:
    """Whether another figure rightly stands for the source's."""
    if _is_same_time(original, rendered) or _is_same_time(rendered, original):
        return True
    rescaled = _has_scale(original, bitext.source_lang)
    for value in original.values:
        for other in rendered.values:
            if _significant(value) == _significant(other):
                # 1.5 million is 150万 or 15 lakh; 500,000 is 500 thousand in a language of unknown words.
                if rescaled or (other and value / other >= 1000) or _has_scale(rendered, bitext.lang):
                    return True
            elif other - value == _BUDDHIST_ERA or _is_metric(original, float(value), float(other)):
                return True
    return _is_decade(original, rendered) or _is_decade(rendered, original)


def _is_same_time(twelve_hour: _Number, other: _Number) -> bool:
    hour, *minutes = twelve_hour.parts
    is_time = (
        minutes or len(other.parts) > 1 or any(_AFTERNOON.match(n.following) for n in (twelve_hour, other))
    )
    return (
        bool(is_time)
        and hour <= 12
        and other.parts[0] == (hour + 12) % 24
        and other.parts[1:2] in ((), (0,), tuple(minutes))
    )


def _is_decade(full: _Number, short: _Number) -> bool:
    """The 1980s are the 80s, and 2017-2018 is 2017-18."""
    return 1900 <= full.parts[0] < 2100 and short.parts == (full.parts[0] % 100,)


def _is_metric(original: _Number, value: float, other: float) -> bool:
    return any(
        abs(other - value * factor) <= 0.08 * other
        for unit, factors in _METRIC.items()
        if re.match(rf"[- ]?(?:{unit})\b", original.following)
        for factor in factors
    )


def _has_scale(number: _Number, lang: str) -> bool:
    return bool(_scale_words(base_language(lang)).match(number.following))


@cache
def _scale_words(lang: str) -> re.Pattern[str]:
    """Thousand, million, lakh, 万 and so on, by their first letters, from the CLDR."""
    try:
        formats = Locale.parse(lang).compact_decimal_formats
    except (UnknownLocaleError, ValueError):
        return re.compile(rf"[- ]?{_ABBREVIATED_SCALE}", re.IGNORECASE)
    patterns = [p.pattern for style in formats.values() for plural in style.values() for p in plural.values()]
    words = {re.sub(r"[0'.\s\u200f]", "", pattern)[:4] for pattern in patterns}
    stems = "".join(f"{re.escape(word)}|" for word in sorted(words) if len(word) > 1 or not word.isascii())
    return re.compile(rf"[-\s]?(?:{stems}{_ABBREVIATED_SCALE})", re.IGNORECASE)


def _significant(value: Decimal) -> tuple[int, ...]:
    return value.normalize().as_tuple().digits


def _may_be_words(number: _Number) -> bool:
    return max(number.values) <= _SPELLED_OUT_UP_TO or len(_significant(max(number.values))) == 1


def _is_round(number: _Number) -> bool:
    return len(_significant(max(number.values))) <= 2
