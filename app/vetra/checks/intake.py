"""One page on a delivery: is it complete, aligned and in the right language, and so worth rating?"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vetra.checks.findings import SEVERITIES, Finding, Severity
from vetra.checks.identifier import is_identifiable
from vetra.checks.language import LINES_TO_LEARN_FROM
from vetra.checks.names import REALIGNED, check_name
from vetra.languages import language_name
from vetra.model import UNKNOWN_LANGUAGE, Delivery
from vetra.wording import counted

Standing = Literal["good", "warning", "bad", "open"]

_MISSING = ("empty", "untranslated")
_MISPLACED = ("alignment",)
_FOREIGN = ("language", "script")
# With this share of lines unusable, ratings would mostly pay to confirm what is known.
_TOO_MANY_SHARE, _TOO_MANY_LINES = 0.05, 5


class Answer(NamedTuple):
    question: str
    standing: Standing
    headline: str
    detail: str


@dataclass(frozen=True)
class Tally:
    """One check's findings on single lines."""

    check: str
    name: str
    counts: dict[Severity, int]  # gravest first
    lines: tuple[int, ...]  # from 1, without the dismissed ones
    dismissed: int
    example: str


def tallies(standing: Iterable[Finding], dismissed: Iterable[Finding]) -> list[Tally]:
    """Of findings on single lines: most errors first, then most warnings."""
    by_check = defaultdict(list)
    for finding in sorted(standing, key=lambda each: SEVERITIES.index(each.severity)):
        by_check[finding.check].append(finding)
    let_go = Counter(finding.check for finding in dismissed)
    found = [
        Tally(
            check,
            check_name(check),
            dict(Counter(each.severity for each in by_check[check])),
            tuple(sorted(each.line + 1 for each in by_check[check] if each.line is not None)),
            let_go[check],
            next((each.message for each in by_check[check]), ""),
        )
        for check in {**by_check, **let_go}
    ]
    return sorted(found, key=lambda each: [-each.counts.get(severity, 0) for severity in SEVERITIES])


def completeness(delivery: Delivery, findings: Sequence[Finding], disabled: Collection[str]) -> Answer:
    clean = f"No line of {delivery.size:,} is empty or untranslated."
    trouble = "empty or untranslated"
    return _answer("Complete", delivery, findings, _MISSING, disabled, trouble, clean)


def alignment(delivery: Delivery, findings: Sequence[Finding], disabled: Collection[str]) -> Answer:
    clean = "No shifted or swapped lines were found" + (", once realigned." if delivery.realigned else ".")
    return _answer("Aligned", delivery, findings, _MISPLACED, disabled, "out of place", clean)


def language(delivery: Delivery, findings: Sequence[Finding], disabled: Collection[str]) -> Answer:
    name = language_name(delivery.lang)
    trouble = "perhaps in another language"
    answer = _answer(
        "Right language", delivery, findings, _FOREIGN, disabled, trouble, f"It reads as {name}."
    )
    if answer.standing != "good" or (is_identifiable(delivery.lang) and delivery.size >= LINES_TO_LEARN_FROM):
        return answer
    if delivery.lang == UNKNOWN_LANGUAGE:
        return answer._replace(
            standing="open", headline="Not stated", detail="Give the delivery its language."
        )
    why = (
        "The file is too short to be sure"
        if is_identifiable(delivery.lang)
        else f"Vetra cannot identify {name}"
    )
    return answer._replace(
        standing="open", headline="Probably", detail=f"{why}, but nothing points elsewhere."
    )


def worth_rating(delivery: Delivery, findings: Sequence[Finding], rated: int) -> Answer:
    question = "Worth rating"
    of_file = [each for each in findings if each.line is None and each.severity != "note"]
    if errors := [each for each in of_file if each.severity == "error"]:
        detail = " ".join(each.message for each in errors)
        if any(each.check in _FOREIGN for each in errors):
            detail += " If only its label is wrong, change the delivery's language instead."
        return Answer(question, "bad", "Return the file to the vendor", detail)
    unusable = {each.line for each in findings if each.severity == "error"}
    unusable |= _lines(findings, (*_MISPLACED, *_FOREIGN))
    if _too_many(len(unusable), delivery):
        detail = f"{len(unusable):,} of {delivery.size:,} lines have errors, or seem out of place or foreign."
        return Answer(
            question,
            "bad",
            "Have it repaired before any more is rated" if rated else "Have it repaired before rating",
            detail,
        )
    if doubts := [each.message for each in of_file if each.check != REALIGNED]:
        return Answer(question, "warning", "Settle a doubt about the whole file first", " ".join(doubts))
    flagged = {each.line for each in findings if each.severity != "note"} - {None}
    found = (
        f"Checks flag {counted(len(flagged), 'line')} of {delivery.size:,}"
        if flagged
        else "Checks flag nothing"
    )
    return Answer(
        question,
        "good",
        "The checks find it sound" if rated else "Worth rating",
        f"{found}. They cannot tell whether the meaning is right.",
    )


def _answer(
    question: str,
    delivery: Delivery,
    findings: Sequence[Finding],
    checks: tuple[str, ...],
    disabled: Collection[str],
    trouble: str,
    clean: str,
) -> Answer:
    if of_file := [each for each in findings if each.line is None and each.check in checks]:
        certain = any(each.severity == "error" for each in of_file)
        return Answer(
            question, "bad" if certain else "warning", "No" if certain else "Doubtful", of_file[0].message
        )
    if count := len(_lines(findings, checks)):
        detail = f"{counted(count, 'line is', 'lines are')} {trouble}."
        return (
            Answer(question, "bad", "No", detail)
            if _too_many(count, delivery)
            else Answer(question, "warning", "Nearly", detail)
        )
    if off := next((check for check in checks if check in disabled), None):
        return Answer(question, "open", "Not checked", f"The check “{check_name(off)}” is off.")
    return Answer(question, "good", "Yes", clean)


def _lines(findings: Sequence[Finding], checks: tuple[str, ...]) -> set[int | None]:
    return {each.line for each in findings if each.check in checks and each.severity != "note"} - {None}


def _too_many(count: int, delivery: Delivery) -> bool:
    return count >= max(min(_TOO_MANY_LINES, delivery.size / 2), _TOO_MANY_SHARE * delivery.size)
