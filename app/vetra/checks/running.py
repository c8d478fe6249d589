"""Running checks over a delivery."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from vetra.checks.bitext import Bitext, Lookalike
from vetra.checks.catalogue import CHECKS
from vetra.checks.findings import SEVERITIES, Check, Finding, Flaw
from vetra.checks.terms import Term
from vetra.lines import Lines
from vetra.model import Tags
from vetra.text import Span, composed

_HABIT_SHARE, _HABIT_LINES = 0.2, 12
_MOST_LINES_AT_ONCE = 10_000
_MOST_SPANS = 100


def run_checks(
    sources: Sequence[str],
    targets: Sequence[str],
    source_lang: str,
    lang: str,
    *,
    source_tags: Mapping[int, Tags] | None = None,
    target_tags: Mapping[int, Tags] | None = None,
    terms: Sequence[Term] = (),
    lookalikes: Sequence[Lookalike] = (),
    checks: Sequence[Check] = CHECKS,
) -> list[Finding]:
    """At most one finding for each check and line. Spans count in the text as it was given."""
    if not targets:
        return []
    source, target = _prepared_source(tuple(sources)), Lines([composed(text) for text in targets])
    bitext = Bitext(
        source, target, source_lang, lang, source_tags or {}, target_tags or {}, terms, lookalikes
    )
    found = _flaws_by_check(bitext, checks)
    findings = []
    fired: dict[str, set[int | None]] = {}
    for check in checks:
        explained = set().union(*(fired.get(earlier, ()) for earlier in check.yields_to)) - {None}
        flaws = _by_line(flaw for flaw in found[check.id] if flaw.line not in explained)
        fired[check.id] = {flaw.line for flaw in flaws if flaw.severity != "note"}
        if not check.by_line and len(flaws) >= max(_HABIT_LINES, _HABIT_SHARE * len(targets)):
            flaws = [_as_habit(flaws, len(targets))]
        findings += [Finding(check.id, *_as_delivered(flaw, sources, targets)) for flaw in flaws]
    return findings


def _flaws_by_check(bitext: Bitext, checks: Sequence[Check]) -> dict[str, list[Flaw]]:
    found = {check.id: list(check.find(bitext)) if check.needs_whole_file else [] for check in checks}
    for part in bitext.parts(_MOST_LINES_AT_ONCE):
        for check in checks:
            for flaw in () if check.needs_whole_file else check.find(part):
                line = None if flaw.line is None else part.first_line + flaw.line
                found[check.id].append(flaw._replace(line=line))
    return found


@lru_cache(maxsize=1)  # one source serves many deliveries
def _prepared_source(sources: tuple[str, ...]) -> Lines:
    return Lines([composed(text) for text in sources])


def _by_line(flaws: Iterable[Flaw]) -> list[Flaw]:
    groups = defaultdict(list)
    for flaw in flaws:
        groups[flaw.line].append(flaw)
    return [_joined(groups[line]) for line in sorted(groups, key=lambda line: -1 if line is None else line)]


def _joined(flaws: list[Flaw]) -> Flaw:
    if len(flaws) == 1:
        return flaws[0]
    return Flaw(
        flaws[0].line,
        min((flaw.severity for flaw in flaws), key=SEVERITIES.index),
        " ".join(dict.fromkeys(flaw.message for flaw in flaws)),
        tuple(sorted(span for flaw in flaws for span in flaw.spans)),
        tuple(sorted(span for flaw in flaws for span in flaw.source_spans)),
    )


def _as_habit(flaws: list[Flaw], line_count: int) -> Flaw:
    lines = [flaw.line + 1 for flaw in flaws if flaw.line is not None]
    severity = min((flaw.severity for flaw in flaws), key=SEVERITIES.index)
    return Flaw(
        None,
        severity,
        f"On {len(lines):,} of {line_count:,} lines, as on line {lines[0]}: {flaws[0].message}",
    )


def _as_delivered(flaw: Flaw, sources: Sequence[str], targets: Sequence[str]) -> Flaw:
    if flaw.line is None:
        return flaw
    return flaw._replace(
        spans=_before_composing(flaw.spans[:_MOST_SPANS], targets[flaw.line]),
        source_spans=_before_composing(flaw.source_spans[:_MOST_SPANS], sources[flaw.line]),
    )


def _before_composing(spans: tuple[Span, ...], text: str) -> tuple[Span, ...]:
    if not spans or composed(text) == text:
        return spans

    def offset(in_composed: int) -> int:
        return bisect_right(range(len(text) + 1), in_composed, key=lambda end: len(composed(text[:end]))) - 1

    return tuple(Span(offset(start), offset(end)) for start, end in spans)
