"""Looking across the deliveries of one source."""

from collections.abc import Sequence

import numpy as np

from vetra.model import Delivery, Segment
from vetra.overview import patterns
from vetra.overview.patterns import Heat, HeatMap, TroubledLine
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.project import Project
from vetra.workflows.segments import load_segments
from vetra_db.rows import fetch_columns
from vetra_db.tables.texts import source_line


def by_source(deliveries: Sequence[Delivery]) -> list[list[Delivery]]:
    """The deliveries of each source, the source with most first."""
    groups: dict[int, list[Delivery]] = {}
    for delivery in deliveries:
        groups.setdefault(delivery.source_set_id, []).append(delivery)
    return sorted(groups.values(), key=len, reverse=True)


def da_histogram(index: SegmentIndex, deliveries: Sequence[Delivery]) -> tuple[int, ...]:
    return patterns.histogram(np.concatenate(_scores(index, deliveries)))


def heat_map(project: Project, index: SegmentIndex, deliveries: Sequence[Delivery], heat: Heat) -> HeatMap:
    marks = np.array([index.marks(each) for each in deliveries])
    return patterns.heat_map(heat, deliveries, _source_column(project, deliveries[0], "doc"), marks)


def troubled_lines(
    project: Project, index: SegmentIndex, deliveries: Sequence[Delivery], most: int
) -> list[TroubledLine]:
    marks, scores = np.array([index.marks(each) for each in deliveries]), np.array(_scores(index, deliveries))
    return patterns.troubled_lines(_source_column(project, deliveries[0], "text"), marks, scores, most)


def line_ids(deliveries: Sequence[Delivery], line: int) -> tuple[int, ...]:
    return tuple(each.segment_ids[line - 1] for each in deliveries)


def line_everywhere(project: Project, deliveries: Sequence[Delivery], line: int) -> list[Segment]:
    """One source line in every delivery: the lowest scores first, then the unscored."""
    with project.reading() as connection:
        segments = load_segments(connection, line_ids(deliveries, line), deliveries)
    return sorted(segments, key=lambda each: (each.da is None, each.da, not each.marks))


def _scores(index: SegmentIndex, deliveries: Sequence[Delivery]) -> list[np.ndarray]:
    scores = index.numbers("da")
    return [scores[each.segment_ids.start : each.segment_ids.stop] for each in deliveries]


def _source_column(project: Project, delivery: Delivery, name: str) -> list[str]:
    with project.reading() as connection:
        return fetch_columns(connection, source_line, [name], source_set_id=delivery.source_set_id)[0]
