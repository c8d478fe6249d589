"""The values in a score file's cells, as people and programs write them."""

import json
import re
from functools import cache
from typing import Any
from unicodedata import normalize

from vetra.assessment.ratings import ErrorSpan, Kind
from vetra.assessment.score_rows import Address
from vetra.errors import VetraError
from vetra.languages import parse_language
from vetra.review_terms import MQM_PENALTIES
from vetra.text import Span

_NUMBER = re.compile(r"'?([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d{1,2})?)\s*(?:%|/\s*100)?", re.IGNORECASE)
_DOCUMENT_SUFFIX = re.compile(
    r"#(?:(?P<bad>bad)\d*|(?P<padding>dup[a-z]*|incomplete)\d*|(?P<start>\d{1,9})-\d+)$"
)
_KINDS = {"CHK": Kind.REPEAT, "REPEAT": Kind.REPEAT, "BAD": Kind.DEGRADED, "BAD_REF": Kind.DEGRADED}
_FIRST_TUTORIAL_ID_DIGITS = len("1000000")
_LONGEST_SPAN_LIST = 100_000


class NotAScore(VetraError):
    """A row is no rating of a translation. The message is the reason under which it is listed."""


def number(cell: str) -> float | None:
    """`85`, `85.5`, `85,5`, `85%` or `85/100`."""
    if cell.replace(".", "", 1).isdecimal():
        return float(cell)
    written = _NUMBER.fullmatch(normalize("NFKC", cell).replace("−", "-").replace("٫", "."))
    return float(written[1].replace(",", ".")) if written else None


def score(cell: str) -> float:
    if not cell:
        raise NotAScore("no score")
    if (value := number(cell)) is None:
        raise NotAScore("score is not a number")
    if not 0 <= value <= 100:
        raise NotAScore("score is outside 0 to 100")
    return value


@cache
def language(cell: str) -> str:
    return parse_language(cell, obscure=True) or ""


def address_and_kind(item: str, doc: str, system: str, item_type: str) -> tuple[Address, Kind]:
    """Reads the marks by which Appraise tells its own items from real translations."""
    if "tutorial" in system.lower() and (len(item) >= _FIRST_TUTORIAL_ID_DIGITS or "tutorial" in doc.lower()):
        raise NotAScore("tutorial")
    if item_type.upper() == "REF":
        raise NotAScore("control item (reference)")
    kind = _KINDS.get(item_type.upper(), Kind.REAL)
    chunk_start = 0
    while suffix := _DOCUMENT_SUFFIX.search(doc):
        if suffix["padding"]:
            raise NotAScore("padding")
        if suffix["bad"] and kind != Kind.DEGRADED:
            raise NotAScore("control item (in a damaged document)")
        chunk_start = int(suffix["start"] or chunk_start)
        doc = doc[: suffix.start()]
    return Address(item, doc, chunk_start), kind


def error_spans(cell: str) -> tuple[ErrorSpan, ...]:
    """ESA's marks. Ones that cannot be read do not cost the score."""
    if len(cell) <= len("[]") or len(cell) > _LONGEST_SPAN_LIST:
        return ()
    try:
        return tuple(_error_span(mark) for mark in json.loads(cell))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return ()


def _error_span(mark: dict[str, Any]) -> ErrorSpan:
    first, last, severity = mark["start_i"], mark["end_i"], mark.get("severity")
    span = None if first == "missing" else Span(max(int(first), 0), max(int(last) + 1, 0))
    return ErrorSpan(span, severity if severity in MQM_PENALTIES else "undecided")
