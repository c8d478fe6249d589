"""A report on a delivery, a vendor or a project, and the tables that all its formats share."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, Literal, NamedTuple, TypeVar

from vetra.languages import language_name
from vetra.model import Delivery
from vetra.overview.facts import OPEN_REPAIRS
from vetra.overview.patterns import HeatMap, TroubledLine
from vetra.overview.scorecard import Scorecard
from vetra.overview.standing import DeliveryStatus
from vetra.repairs.values import Request
from vetra.settings import Settings
from vetra.wording import counted

Row = TypeVar("Row")
Kind = Literal["text", "count", "decimal", "percent"]


class OpenSegment(NamedTuple):
    delivery: Delivery
    request: Request
    state: str


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    internal: bool  # otherwise it holds only what a vendor may see
    settings: Settings
    statuses: Sequence[DeliveryStatus]  # worst first
    scorecards: Sequence[Scorecard]
    histogram: Sequence[int]
    heat_map: HeatMap
    troubled_lines: Sequence[TroubledLine]
    open_segments: Sequence[OpenSegment]

    def count(self, key: str) -> int:
        return sum(status.facts.count(key) for status in self.statuses)

    def headline(self) -> list[tuple[str, str]]:
        figures = {
            "Segments": self.count("all"),
            "Unscored": self.count("unscored"),
            "Defective": self.count("defective"),
            "Suspect": self.count("suspect"),
            "With errors": self.count("errors"),
            "MT confirmed": self.count("mt-confirmed"),
            "Open repairs": self.count(OPEN_REPAIRS),
        }
        return [(label, f"{figure:,}") for label, figure in figures.items()]

    def summary(self) -> str:
        if len(self.statuses) == 1:
            return self.verdict(self.statuses[0])
        results = Counter(status.result for status in self.statuses)
        return " ".join(
            f"{result}: {counted(count, 'delivery', 'deliveries')}." for result, count in results.items()
        )

    def verdict(self, status: DeliveryStatus) -> str:
        """With its grounds. The reason for an override is for the house alone."""
        if status.sign_off and not self.internal:
            return f"Signed off on {date.fromtimestamp(status.sign_off.made_at)}."
        return f"{status.result}. {status.grounds}".strip()


@dataclass(frozen=True)
class Figure(Generic[Row]):
    """A column of a report's table."""

    heading: str
    kind: Kind
    of: Callable[[Row], str | float | None]
    internal: bool = False

    def text(self, row: Row) -> str:
        value = self.of(row)
        formats = {"text": "", "count": ",", "decimal": ".1f", "percent": ".1%"}
        return "–" if value is None else format(value, formats[self.kind])


def _counting(heading: str, key: str) -> Figure[DeliveryStatus]:
    return Figure(heading, "count", lambda status: status.facts.count(key))


_DELIVERY_FIGURES: list[Figure[DeliveryStatus]] = [
    Figure("Delivery", "text", lambda status: status.facts.delivery.name),
    Figure("Language", "text", lambda status: language_name(status.facts.delivery.lang)),
    Figure("Size", "count", lambda status: status.facts.delivery.size),
    Figure("Rated", "percent", lambda status: status.facts.coverage),
    _counting("Defective", "defective"),
    _counting("Suspect", "suspect"),
    _counting("Errors", "errors"),
    Figure("From MT", "percent", lambda status: status.facts.post_edit_share, internal=True),
    _counting("Repairs", OPEN_REPAIRS),
    Figure("Result", "text", lambda status: status.result),
]

_SCORECARD_FIGURES: list[Figure[Scorecard]] = [
    Figure("Vendor", "text", lambda card: card.vendor),
    Figure("Signed off", "text", lambda card: f"{card.signed_off:,} of {len(card.statuses):,}"),
    Figure("First-pass defects", "percent", lambda card: card.defect_rate),
    Figure("Interval from", "percent", lambda card: card.defect_interval and card.defect_interval[0]),
    Figure("Interval to", "percent", lambda card: card.defect_interval and card.defect_interval[1]),
    Figure("Rating coverage", "percent", lambda card: card.coverage),
    Figure("Post-edit share", "percent", lambda card: card.post_edit_share, internal=True),
    Figure("Rounds to accept", "decimal", lambda card: card.rounds_to_acceptance),
    Figure("Days a batch", "decimal", lambda card: card.turnaround),
    Figure("Edit effort", "percent", lambda card: card.repair_effort),
]

LINE_FIGURES: list[Figure[TroubledLine]] = [
    Figure("Line", "count", lambda each: each.line),
    Figure("Source", "text", lambda each: each.source),
    Figure("Flagged in", "count", lambda each: each.flagged),
    Figure("Low score in", "count", lambda each: each.low),
    Figure("Mean DA", "decimal", lambda each: each.mean_da),
]


def delivery_figures(report: Report) -> list[Figure[DeliveryStatus]]:
    return [figure for figure in _DELIVERY_FIGURES if report.internal or not figure.internal]


def scorecard_figures(report: Report) -> list[Figure[Scorecard]]:
    return [figure for figure in _SCORECARD_FIGURES if report.internal or not figure.internal]


def method(report: Report) -> list[tuple[str, str]]:
    """What the figures mean."""
    settings = report.settings
    return [
        (
            "Scores",
            "Bilingual raters score how well the meaning carried over, from 0 to 100 (Direct Assessment). "
            f"A mean below {settings.defective_below:g} is defective, and one below "
            f"{settings.suspect_below:g} is suspect. Nothing is claimed for a segment without a score.",
        ),
        (
            "Criteria",
            f"At most {settings.most_defect_percent:g}% of the rated segments defective or suspect, "
            + f"at least {settings.least_coverage_percent:g}% rated, " * bool(settings.least_coverage_percent)
            + "no open error from the checks, no failed spot check, and no MT against the contract.",
        ),
        (
            "First-pass defects",
            "Defective and suspect segments among those rated as first delivered, with a 95% "
            "Wilson interval. It holds for unrated segments only if the rated ones were chosen by chance.",
        ),
        ("Edit effort", "Word edits for each word of the repaired text (HTER), over the vendor's repairs."),
    ]
