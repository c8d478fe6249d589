"""Filtering, counting, searching and sorting segments, fast enough for a million."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vetra.errors import Cancelled, VetraError
from vetra.marks import FILTERS
from vetra.model import Delivery
from vetra.workflows.history import Touched, touched_since
from vetra.workflows.measures import measures_by_id
from vetra.workflows.project import Project
from vetra.workflows.searching import in_document, with_text
from vetra.workflows.texts import all_deliveries
from vetra_db.queries import browsing as queries
from vetra_db.rows import Connection

Ids = NDArray[np.int64]

NUMERIC_COLUMNS = ("da", "da_z", "raters", "closeness", "post_edit_probability")
SORTABLE_COLUMNS = ("line", "doc", "source", "target", "marks", *NUMERIC_COLUMNS)
_MOST_SEGMENTS_TO_PATCH = 50_000


@dataclass(frozen=True)
class SegmentQuery:
    delivery_ids: tuple[int, ...] = ()  # none means all
    filter: str = "all"
    search: str = ""
    doc: str | None = None
    segment_ids: tuple[int, ...] | None = None  # only these, and unless sorted, in this order
    title: str = ""  # says what `segment_ids` are
    sort: str | None = None  # one of SORTABLE_COLUMNS, or a measure's key
    descending: bool = False

    def chosen_among(self, deliveries: Sequence[Delivery]) -> list[Delivery]:
        return [each for each in deliveries if not self.delivery_ids or each.id in self.delivery_ids]


class SegmentIndex:
    """Every segment's marks and numbers, in arrays by segment id. Safe to share between threads."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._lock = threading.RLock()
        self._marks: Ids = np.zeros(0, np.int64)
        self._numbers: dict[str, NDArray[np.float32]] = {}
        with project.reading() as connection:
            self.state = touched_since(connection, None)
            self._load(connection)

    def refresh(self) -> Touched | None:
        """Catch up with the history, and say what changed, if anything."""
        with self._lock, self._project.reading() as connection:
            touched = touched_since(connection, self.state.revision)
            if touched.revision == self.state.revision:
                return None
            if (
                touched.tables & {"delivery", "source_set"}
                or sum(map(len, touched.segments)) > _MOST_SEGMENTS_TO_PATCH
            ):
                self._load(connection)
            elif touched.segments:
                segment_ids = list(chain.from_iterable(touched.segments))
                # One assignment each, since other threads read meanwhile.
                self._marks[segment_ids] = _read_marks(connection, len(self._marks), segment_ids)[segment_ids]
                for column, values in self._numbers.items():
                    values[segment_ids] = self._read_numbers(connection, column, segment_ids)[segment_ids]
            self.state = touched
            return touched

    def marks(self, delivery: Delivery) -> NDArray[np.int64]:
        return self._marks[delivery.segment_ids.start : delivery.segment_ids.stop]

    def numbers(self, column: str) -> NDArray[np.float32]:
        """A numeric column or a measure, by segment id; NaN where there is no value."""
        with self._lock, self._project.reading() as connection:
            if column in NUMERIC_COLUMNS:
                if column not in self._numbers:
                    self._numbers[column] = self._read_numbers(connection, column, range(len(self._marks)))
                return self._numbers[column]
            # Not kept: measures are filled in outside the history, so nothing would say when they change.
            measure_ids = {measure.key: each for each, measure in measures_by_id(connection).items()}
            if column not in measure_ids:
                raise VetraError(f'There is no column "{column}" to sort by.')
            return self._read_numbers(connection, measure_ids[column], range(len(self._marks)))

    def counts(self, segment_ids: Ids | range) -> dict[str, int]:
        """How many of these segments each filter lets through."""
        marks = (
            self._marks[segment_ids.start : segment_ids.stop]
            if isinstance(segment_ids, range)
            else self._marks[segment_ids]
        )
        # Few combinations of marks occur, and most segments have none.
        kinds, sizes = np.unique(marks[marks != 0], return_counts=True)
        kinds, sizes = np.append(kinds, 0), np.append(sizes, len(marks) - sizes.sum())
        return {key: int(sizes[each.matches(kinds)].sum()) for key, each in FILTERS.items()}

    def matching(self, segment_ids: Ids, filter_key: str) -> NDArray[np.bool_]:
        return np.asarray(FILTERS[filter_key].matches(self._marks[segment_ids]))

    def select(self, query: SegmentQuery) -> Ids:
        return self.arrange(self.scope(query), query)

    def scope(self, query: SegmentQuery, abandoned: Callable[[], bool] = lambda: False) -> Ids:
        """The segments that a query is about, before its filter and order. A search makes this slow."""
        deliveries = query.chosen_among(self.deliveries)
        inside = np.zeros(len(self._marks), bool)
        for delivery in deliveries:
            inside[delivery.segment_ids.start : delivery.segment_ids.stop] = True
        try:
            with self._project.reading() as connection, queries.interruptible(connection, abandoned):
                if text := query.search.strip():
                    inside &= with_text(connection, text, deliveries, len(inside))
                if query.doc is not None:
                    inside &= in_document(connection, query.doc, deliveries, len(inside))
        except queries.Interrupted:
            raise Cancelled from None
        if query.segment_ids is None:
            return np.flatnonzero(inside)
        chosen = np.array([each for each in query.segment_ids if each < len(inside)], np.int64)
        return chosen[inside[chosen]]

    def arrange(self, scope: Ids, query: SegmentQuery) -> Ids:
        ids = scope if query.filter == "all" else scope[self.matching(scope, query.filter)]
        if query.sort is None:
            return ids
        if query.sort in ("doc", "source", "target"):
            with self._project.reading() as connection:
                ids = queries.in_text_order(connection, query.sort, ids)  # type: ignore[arg-type]
            return ids[::-1] if query.descending else ids
        values = self._sort_values(query.sort, ids)
        return _ordered(ids, -values if query.descending else values)

    def _sort_values(self, column: str, ids: Ids) -> NDArray[Any]:
        if column == "line":
            firsts = np.array(
                [0, *(delivery.first_segment_id for delivery in self.deliveries), len(self._marks)]
            )
            return np.asarray(ids - np.repeat(firsts[:-1], np.diff(firsts))[ids])
        if column == "marks":
            rank = np.zeros(len(ids), np.int32)
            for key in ("flagged", "to-repair", "to-review"):
                rank -= self.matching(ids, key)
            return rank
        return self.numbers(column)[ids]

    def _load(self, connection: Connection) -> None:
        deliveries = all_deliveries(connection)
        size = max((delivery.segment_ids.stop for delivery in deliveries), default=0)
        # Never shorter than before: a view may still hold the ids of a delivery that has just gone.
        self._marks = _read_marks(connection, max(size, len(self._marks)), None)
        self._numbers, self.deliveries = {}, deliveries

    def _read_numbers(
        self, connection: Connection, column: str | int, segment_ids: range | list[int]
    ) -> NDArray[np.float32]:
        values = np.full(len(self._marks), np.nan, np.float32)
        ids, found = queries.numbers(connection, column, segment_ids)
        values[ids] = found
        return values


def _read_marks(connection: Connection, size: int, segment_ids: list[int] | None) -> Ids:
    marks = np.zeros(size, np.int64)
    ids, found = queries.marks(connection, segment_ids)
    marks[ids] = found
    return marks


def _ordered(ids: Ids, values: NDArray[Any]) -> Ids:
    """By value, then id, with missing values last.

    Sorting one packed integer a row is several times as fast as a stable argsort.
    """
    bits = (
        np.nan_to_num(values.astype(np.float32) + np.float32(0), nan=np.inf).view(np.int32).astype(np.int64)
    )
    keys = np.where(bits < 0, bits ^ 0x7FFFFFFF, bits) << 32 | ids
    keys.sort()
    return np.asarray(keys & 0xFFFFFFFF)
