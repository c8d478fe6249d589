"""What a check is, and what it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from vetra.text import Span

if TYPE_CHECKING:
    from vetra.checks.bitext import Bitext

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
_LONGEST_QUOTATION = 40


class Flaw(NamedTuple):
    """What a check has to say of one line. An error is near certain: it sends the line back to the vendor."""

    line: int | None  # from 0; None for the file as a whole
    severity: Severity
    message: str
    spans: tuple[Span, ...] = ()
    source_spans: tuple[Span, ...] = ()


class Finding(NamedTuple):
    check: str
    line: int | None
    severity: Severity
    message: str
    spans: tuple[Span, ...] = ()
    source_spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Check:
    id: str
    name: str
    find: Callable[["Bitext"], Iterable[Flaw]]
    # On a line where one of these has fired, this check would only repeat the news.
    yields_to: tuple[str, ...] = ()
    # A flaw on a large share of the lines is a habit, reported once, unless each needs its own repair.
    by_line: bool = False
    # Other checks see a very large delivery part by part.
    needs_whole_file: bool = False


def whole(text: str) -> tuple[Span, ...]:
    return (Span(0, len(text)),) if text else ()


def quoted(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTATION]}…”" if len(text) > _LONGEST_QUOTATION else f"“{text}”"
