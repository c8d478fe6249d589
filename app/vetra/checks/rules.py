"""The QA lead's own checks, written as regular expressions."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Literal

import regex

from vetra.checks.bitext import Bitext
from vetra.checks.findings import Check, Flaw, Severity, quoted
from vetra.errors import VetraError
from vetra.languages import language_name
from vetra.text import Span, composed

RULE_PREFIX = "rule:"
_LONGEST_PATTERN, _MOST_REPEATS = 2_000, 1_000_000
_SECONDS, _SECONDS_PER_LINE = 2.0, 0.001


@dataclass(frozen=True)
class Rule:
    """The target must not match (`forbid`) or must match (`require`), wherever the source matches."""

    name: str
    kind: Literal["forbid", "require"]
    target_pattern: str
    source_pattern: str = ""  # empty: on every line
    severity: Severity = "warning"
    lang: str | None = None  # None: in every language

    def validate(self) -> None:
        if not self.name.strip():
            raise VetraError("Give the rule a name. It is shown with each of its findings.")
        if not self.target_pattern:
            raise VetraError(f"The rule {quoted(self.name)} needs a pattern for the translation.")
        _compiled(self.source_pattern)
        if _compiled(self.target_pattern).search("") and _compiled(self.target_pattern).search("\0"):
            raise VetraError(
                f"The pattern {quoted(self.target_pattern)} matches every text. Make it narrower."
            )

    @property
    def description(self) -> str:
        language = f"{language_name(self.lang)} " if self.lang else ""
        verb = "must not" if self.kind == "forbid" else "must"
        condition = f" where the source matches “{self.source_pattern}”" if self.source_pattern else ""
        return f"The {language}translation {verb} match “{self.target_pattern}”{condition}."

    def as_check(self) -> Check:
        return Check(RULE_PREFIX + self.name, self.name, self._find, ("empty",), by_line=True)

    def _find(self, bitext: Bitext) -> Iterator[Flaw]:
        source, target = _compiled(self.source_pattern), _compiled(self.target_pattern)
        deadline = monotonic() + _SECONDS + _SECONDS_PER_LINE * len(bitext.target)
        try:
            for line, text in enumerate(bitext.target.texts):
                if cause := source.search(bitext.source[line], timeout=max(deadline - monotonic(), 0.001)):
                    matches = list(target.finditer(text, timeout=max(deadline - monotonic(), 0.001)))
                    yield from self._judge(line, cause, matches)
        except TimeoutError:
            stop = f"stopped at line {bitext.number(line)}"
            yield Flaw(
                None, "warning", f"The rule {quoted(self.name)} took too long and {stop}. Simplify it."
            )

    def _judge(self, line: int, cause: regex.Match[str], matches: list[regex.Match[str]]) -> Iterator[Flaw]:
        source_spans = (Span(*cause.span()),) if cause[0] else ()
        if self.kind == "forbid" and matches:
            spans = tuple(Span(*match.span()) for match in matches)
            yield Flaw(
                line,
                self.severity,
                f"{self.name}: {quoted(matches[0][0])} is not allowed.",
                spans,
                source_spans,
            )
        elif self.kind == "require" and not matches:
            reason = f" for {quoted(cause[0])}" if cause[0] else ""
            message = f"{self.name}: the translation lacks what is required{reason}."
            yield Flaw(line, self.severity, message, (), source_spans)


def _compiled(pattern: str) -> regex.Pattern[str]:
    if len(pattern) > _LONGEST_PATTERN:
        raise VetraError(f"A pattern may have at most {_LONGEST_PATTERN:,} characters. Make it two rules.")
    # The regex module writes out each repeat that it is sure to need, so nested counts multiply.
    repeats = 1
    for count in regex.findall(r"\{(\d+)[,}]", pattern):
        repeats *= max(1, int(count))
    if repeats > _MOST_REPEATS:
        raise VetraError(f"The counts in {quoted(pattern)} are too large. Use + in their place.")
    try:
        return regex.compile(composed(pattern))
    except (regex.error, RecursionError) as error:
        raise VetraError(f"{quoted(pattern)} is not a regular expression: {error}.") from error
