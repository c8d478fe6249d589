"""Reading numbers from text, and knowing when two different figures say the same."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from vetra.checks.markup import without_markup
from vetra.languages import base_language
from vetra.text import Span

_DIGIT = r"[^\D\u1090-\u1099]"  # Burmese in Zawgyi uses the Shan digits as tone marks
_DIGITS = re.compile(f"{_DIGIT}+")
_MYRIADS = {"千천": 3, "万萬만": 4, "億亿억": 8, "兆조": 12}
_POWERS = {sign: power for signs, power in _MYRIADS.items() for sign in signs}
_COUNTED_IN_MYRIADS = re.compile(rf"(\d[\d,]*)([{''.join(_POWERS)}]?)")
_NUMBER = re.compile(
    rf"(?P<myriads>(?:\d[\d,]{{0,4}}[{''.join(_POWERS)}] ?){{1,3}}\d[\d,]{{0,4}}(?<!,)[{''.join(_POWERS)}]?)|"
    rf"{_DIGIT}{{1,3}}(?:[ \u00a0\u202f\u2009'’]\d{{3}}(?!\d))+(?:[.,]\d+)?|{_DIGIT}+(?:[.,:٫٬،]\d+)*"
)
_LONGEST_NUMBER = 28  # characters; anything longer is a code
_CONTEXT = 24
_BUDDHIST_ERA = 543
_AFTERNOON = re.compile(r"\s?(?:p\.?m\b|h\b|o'clock)", re.IGNORECASE)
_ABBREVIATED_SCALE = r"(?:k|m|mn|b|bn|tn)\b"
# For each unit, the factors and offsets that make it metric.
_IMPERIAL = {
    "miles?|mph": [(1.609, 0.0)],
    "f(?:ee|oo)?t": [(0.3048, 0.0), (30.48, 0.0)],
    "inch(?:es)?|in(?= ?x|$|[.,)])": [(2.54, 0.0), (25.4, 0.0)],
    "yards?": [(0.914, 0.0)],
    "pounds?|lbs?": [(0.4536, 0.0)],
    "acres?": [(0.4047, 0.0)],
    "gallons?": [(3.785, 0.0), (4.546, 0.0)],
    "degrees?|°? ?F": [(1 / 1.8, -32 / 1.8), (1 / 1.8, 0.0)],
}
_UNITS = [
    (re.compile(rf"(?:(?: to | and |[-–])[\d.,]+)?[- ]?(?:{unit})\b"), conversions)
    for unit, conversions in _IMPERIAL.items()
]


class Figure(NamedTuple):
    text: str
    span: Span
    parts: tuple[int, ...]  # its runs of digits
    values: frozenset[Decimal]  # 2.500 is two and a half, or two thousand five hundred
    following: str

    @property
    def significant_digits(self) -> int:
        return len(_significant(max(self.values)))

    @property
    def is_aside(self) -> bool:
        """Like the miles in "300 km (190 miles)", which a translator may leave out."""
        return bool(self.conversions and re.match(r"[^()]*\)", self.following))

    @property
    def conversions(self) -> list[tuple[float, float]]:
        return next((conversions for unit, conversions in _UNITS if unit.match(self.following)), [])


def figures_in(text: str) -> list[Figure]:
    if not _DIGITS.search(text):
        return []
    found = []
    for match in _NUMBER.finditer(without_markup(text)):
        parts = tuple(int(run) for run in re.findall(r"\d+", match[0][:_LONGEST_NUMBER]))
        values = _value_in_myriads(match[0]) if match["myriads"] else _values(match[0][:_LONGEST_NUMBER])
        following = text[match.end() : match.end() + _CONTEXT]
        found.append(Figure(match[0], Span(*match.span()), parts, frozenset(values), following))
    return found


def _values(text: str) -> Iterator[Decimal]:
    *leading, last = runs = re.findall(r"\d+", text)
    if not leading or len(last) == 3:
        yield Decimal("".join(runs))
    if leading and (len(last) != 3 or int(last)):
        yield Decimal(f"{''.join(leading)}.{last}")


def _value_in_myriads(text: str) -> Iterator[Decimal]:
    """3万2,000 is 32,000."""
    groups = _COUNTED_IN_MYRIADS.findall(text)
    yield Decimal(sum(int(digits.replace(",", "")) * 10 ** _POWERS.get(sign, 0) for digits, sign in groups))


def says_the_same(original: Figure, source_lang: str, rendered: Figure, lang: str) -> bool:
    for first, second in ((original, rendered), (rendered, original)):
        if _is_same_time(first, second) or _is_same_period(first, second):
            return True
    for value, other in product(original.values, rendered.values):
        if _significant(value) != _significant(other):
            if other - value == _BUDDHIST_ERA or _is_metric(original, float(value), rendered, float(other)):
                return True
        elif _in_thousands(original, source_lang) and _in_thousands(rendered, lang):
            if (value.adjusted() - other.adjusted()) % 3 == 0:  # 1.5 billion is 1,500 million, but never 15
                return True
        # 1.5 million is 150万 or 15 lakh, and 500,000 is 500 before some language's word for a thousand.
        elif (
            value == other
            or value >= 1000 * other
            or _has_scale(original, source_lang)
            or _has_scale(rendered, lang)
        ):
            return True
    return False


def _is_same_time(twelve_hour: Figure, other: Figure) -> bool:
    (hour, *minutes), (other_hour, *other_minutes) = twelve_hour.parts, other.parts
    is_time = (
        minutes
        or other_minutes
        or _AFTERNOON.match(twelve_hour.following)
        or _AFTERNOON.match(other.following)
    )
    return (
        bool(is_time)
        and hour <= 12
        and other_hour == (hour + 12) % 24
        and other_minutes in ([], [0], minutes)
    )


def _is_same_period(year: Figure, short: Figure) -> bool:
    """The 1980s are the 80s, 2017-2018 is 2017-18, and the 1600s are the 17th century."""
    century, rest = divmod(year.parts[0], 100)
    return 10 <= century <= 20 and short.parts == (rest or century + 1,)


def _is_metric(original: Figure, value: float, rendered: Figure, other: float) -> bool:
    if original.is_aside:
        return False
    leeway = max(0.5, other * (0.12 if rendered.significant_digits <= 2 else 0.02))
    return any(abs(value * factor + offset - other) <= leeway for factor, offset in original.conversions)


def _has_scale(figure: Figure, lang: str) -> bool:
    return bool(_scale_words(base_language(lang)).match(figure.following))


def _in_thousands(figure: Figure, lang: str) -> bool:
    """Whether a word for a power of 1,000 follows."""
    return _has_scale(figure, lang) and _counts_in_thousands(base_language(lang))


@cache
def _counts_in_thousands(lang: str) -> bool:
    powers = {len(size) - pattern.count("0") for size, pattern in _compact_patterns(lang) if pattern != "0"}
    return bool(powers) and not any(power % 3 for power in powers)


def _compact_patterns(lang: str) -> list[tuple[str, str]]:
    """How the CLDR has a language shorten large numbers: 10000000 as `00 million`."""
    try:
        styles = Locale.parse(lang).compact_decimal_formats.values()
    except (UnknownLocaleError, ValueError):
        return []
    plurals = (plural for style in styles for plural in style.values())
    return [(size, each.pattern) for plural in plurals for size, each in plural.items()]


@cache
def _scale_words(lang: str) -> re.Pattern[str]:
    """Thousand, million, lakh, 万 and so on, by their first letters."""
    words = {re.sub(r"[0'.\s\u200f]", "", pattern)[:4] for _, pattern in _compact_patterns(lang)}
    stems = "".join(f"{re.escape(word)}|" for word in sorted(words) if len(word) > 1 or not word.isascii())
    return re.compile(rf"[-\s]?(?:{stems}{_ABBREVIATED_SCALE})", re.IGNORECASE)


def _significant(value: Decimal) -> tuple[int, ...]:
    return value.normalize().as_tuple().digits
