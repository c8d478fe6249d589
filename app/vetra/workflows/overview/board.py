"""The Board's rows: one a delivery, worst first, and one for each group of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vetra.languages import language_name
from vetra.model import Delivery
from vetra.overview.facts import NO_VENDOR
from vetra.overview.standing import DeliveryStatus, Stage
from vetra.repairs.open_repairs import is_open
from vetra.settings import Settings
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.overview.across import da_histogram
from vetra.workflows.overview.status import statuses_of
from vetra.workflows.project import Project
from vetra.workflows.stored_settings import settings_of

GROUPINGS: dict[str, Callable[[DeliveryStatus], str]] = {
    "No groups": lambda status: "",
    "By vendor": lambda status: status.facts.delivery.vendor or NO_VENDOR,
    "By status": lambda status: status.next_step.stage.value,
}


@dataclass(frozen=True)
class BoardRow:
    title: str
    statuses: Sequence[DeliveryStatus]
    counts: Counter[str]
    histogram: Sequence[int]
    is_group: bool = False

    @property
    def deliveries(self) -> list[Delivery]:
        return [status.facts.delivery for status in self.statuses]

    @property
    def status(self) -> DeliveryStatus | None:
        return None if self.is_group else self.statuses[0]


class Board(NamedTuple):
    rows: list[BoardRow]
    total: BoardRow
    settings: Settings


def load_board(project: Project, index: SegmentIndex) -> Board:
    with project.reading() as connection:
        statuses, settings = statuses_of(connection, index.deliveries), settings_of(connection)
    rows = [
        BoardRow(
            language_name(status.facts.delivery.lang),
            [status],
            status.facts.counts,
            da_histogram(index, [status.facts.delivery]),
        )
        for status in sorted(statuses, key=lambda each: each.urgency, reverse=True)
    ]
    return Board(rows, _summed("All deliveries", rows), settings)


def grouped(rows: Sequence[BoardRow], grouping: str) -> list[tuple[BoardRow, list[BoardRow]]]:
    """Each group's totals with its rows. Stages come in the order of the round, and vendors by name."""
    groups = defaultdict(list)
    for row in rows:
        groups[GROUPINGS[grouping](row.statuses[0])].append(row)
    stages = {stage.value: place for place, stage in enumerate(Stage)}
    titles = sorted(groups, key=lambda title: (stages.get(title, 0), title.casefold()))
    return [(_summed(title, groups[title]), groups[title]) for title in titles]


def open_repair_ids(index: SegmentIndex, deliveries: Sequence[Delivery]) -> tuple[int, ...]:
    found = (np.flatnonzero(is_open(index.marks(each))) + each.first_segment_id for each in deliveries)
    return tuple(segment_id for ids in found for segment_id in ids.tolist())


def _summed(title: str, rows: Sequence[BoardRow]) -> BoardRow:
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update(row.counts)
    histogram = [sum(column) for column in zip(*(row.histogram for row in rows), strict=True)]
    return BoardRow(
        title, [status for row in rows for status in row.statuses], counts, histogram, is_group=True
    )
