"""What a vendor is told about a segment. Nothing else of the project reaches a workbook."""

from collections.abc import Sequence
from typing import NamedTuple

from vetra.assessment.ratings import ErrorSpan
from vetra.marks import Mark
from vetra.model import Decision, Source
from vetra.review_terms import Verdict
from vetra.text import Span, Tag
from vetra.wording import score_text

_LONGEST_QUOTE = 60
_LONGEST_NEIGHBOUR = 140
_LONGEST_COMMENT = 400
_MOST_POINTS = 8
_MT_CONFIRMED = "This is too close to machine translation. Please translate it afresh from the source."


class Grounds(NamedTuple):
    """Why a segment goes back."""

    text: str
    marks: int
    da: float | None = None
    decision: Decision | None = None
    messages: Sequence[str] = ()  # of checks
    error_spans: Sequence[ErrorSpan] = ()
    history: str = ""  # what became of it in the round before


def reason(grounds: Grounds) -> str:
    lines = [
        _score(grounds.marks, grounds.da),
        grounds.history,
        _decision(grounds.decision),
        _MT_CONFIRMED if grounds.marks & Mark.MT_CONFIRMED.value else "",
    ]
    points = [*grounds.messages, *(_error_span(grounds.text, each) for each in grounds.error_spans)]
    return "\n".join(filter(None, [*lines, *list(dict.fromkeys(points))[:_MOST_POINTS]]))


def after_repair(round_number: int, concerns: Sequence[str]) -> str:
    return " ".join([f"Your repair from round {round_number} needs more work.", *concerns])


def after_no_repair(round_number: int, comment: str | None) -> str:
    if comment:
        return f"In round {round_number} you wrote: “{_start_of(comment, _LONGEST_COMMENT)}”"
    return f"Still open from round {round_number}."


def context(source: Source, index: int) -> str:
    """The neighbouring source lines, where they belong to the same document."""
    lines = []
    if index and source.docs[index - 1] == source.docs[index]:
        before = source.texts[index - 1]
        cut = len(before) > _LONGEST_NEIGHBOUR
        lines.append(
            f"Before: …{before[-_LONGEST_NEIGHBOUR:].split(' ', 1)[-1]}" if cut else f"Before: {before}"
        )
    if index + 1 < len(source.texts) and source.docs[index + 1] == source.docs[index]:
        lines.append(f"After: {_start_of(source.texts[index + 1], _LONGEST_NEIGHBOUR)}")
    return "\n".join(lines)


def past_tags(span: Span, tags: Sequence[Tag]) -> Span:
    """Where a stretch of plain text lies once the tags are shown in it."""
    return Span(
        span.start + sum(len(tag.code) for tag in tags if tag.offset <= span.start),
        span.end + sum(len(tag.code) for tag in tags if tag.offset < span.end),
    )


def _score(marks: int, da: float | None) -> str:
    if da is None or marks & Mark.OK.value:
        return ""
    band = "Defective" if marks & Mark.DEFECTIVE.value else "Suspect"
    return f"{band}: scored {score_text(da)} of 100."


def _decision(decision: Decision | None) -> str:
    if not decision or decision.verdict is not Verdict.REPAIR:
        return ""
    fault = ", ".join(filter(None, [decision.category, decision.severity]))
    said = ": ".join(filter(None, [f"Reviewer ({fault})" if fault else "Reviewer", decision.note]))
    return said if fault or decision.note else "The reviewer asks for a repair."


def _error_span(text: str, error: ErrorSpan) -> str:
    kind = f"{error.severity.capitalize()} error" if error.severity in ("minor", "major") else "Error"
    if error.span is None:
        return f"{kind}: something is missing."
    return f"{kind}: “{_start_of(text[error.span.start : error.span.end].strip(), _LONGEST_QUOTE)}”"


def _start_of(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"
