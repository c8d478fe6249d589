"""What shows only across deliveries: the spread of scores, and the documents and lines that trouble many."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vetra.marks import BANDS, FILTERS, Filter, Mark
from vetra.model import Delivery

BIN_WIDTH = 5
BIN_STARTS = range(0, 100, BIN_WIDTH)
_STRETCHES_WITHOUT_DOCUMENTS = 40
_MOST_COLUMNS = 2_000
_FLAGGED = FILTERS["flagged"]


class Heat(NamedTuple):
    """A share: the segments that count, among those of which it can be known."""

    title: str
    counted: Filter
    among: Filter = FILTERS["all"]


HEATS = (
    Heat("Flagged", _FLAGGED),
    Heat("Defective or suspect", Filter("", Mark.DEFECTIVE | Mark.SUSPECT), Filter("rated", BANDS)),
    Heat("Errors and warnings", Filter("", Mark.ERROR | Mark.WARNING)),
    Heat("Post-edit flags", FILTERS["post-edited"]),
    Heat("Unscored", FILTERS["unscored"]),
)
WITHOUT_SCREENING = Heat("Flagged", replace(_FLAGGED, any_of=_FLAGGED.any_of & ~Mark.POST_EDITED))


@dataclass(frozen=True)
class HeatMap:
    """Deliveries of one source down, its documents across."""

    heat: Heat
    deliveries: Sequence[Delivery]
    documents: Sequence[str]
    column_of_line: NDArray[np.int64]
    counts: NDArray[np.bool_]  # by delivery and line
    counted: NDArray[np.int64]  # by delivery and document, like `among`
    among: NDArray[np.int64]

    def share(self, row: int, column: int) -> float | None:
        return float(self.counted[row, column] / among) if (among := self.among[row, column]) else None

    def describe(self, row: int, column: int) -> str:
        figure = f"{self.counted[row, column]:,} of {self.among[row, column]:,}"
        return f"{figure} {self.heat.title.lower()}" if self.among[row, column] else "none rated"

    def first_counted(self, row: int, column: int) -> int | None:
        """The id of the cell's first segment that counts."""
        lines = np.flatnonzero(self.counts[row] & (self.column_of_line == column))
        return self.deliveries[row].segment_ids[lines[0]] if len(lines) else None

    def segment_ids(self, row: int, column: int) -> list[int]:
        lines = np.flatnonzero(self.column_of_line == column)
        return [self.deliveries[row].segment_ids[line] for line in lines.tolist()]


class TroubledLine(NamedTuple):
    line: int
    source: str
    flagged: int  # in how many deliveries
    low: int  # in how many it is defective or suspect
    rated: int
    mean_da: float | None


def histogram(scores: NDArray[Any]) -> tuple[int, ...]:
    """How many scores fall into each bin. 100 belongs to the last, and a missing score to none."""
    bins = np.minimum(scores[~np.isnan(scores)] // BIN_WIDTH, len(BIN_STARTS) - 1).astype(int)
    return tuple(np.bincount(bins, minlength=len(BIN_STARTS)).tolist())


def heat_map(
    heat: Heat, deliveries: Sequence[Delivery], docs: Sequence[str | None], marks: NDArray[np.int64]
) -> HeatMap:
    """`marks` has a row for each delivery and a column for each line."""
    documents, column_of_line = _columns(docs)
    counts, is_among = heat.counted.matches(marks), heat.among.matches(marks)

    def totals(rows: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.array([np.bincount(column_of_line[row], minlength=len(documents)) for row in rows])

    return HeatMap(heat, deliveries, documents, column_of_line, counts, totals(counts), totals(is_among))


def _columns(docs: Sequence[str | None]) -> tuple[list[str], NDArray[np.int64]]:
    """The documents, or stretches of lines where there are none or too many to draw."""
    columns = {doc: column for column, doc in enumerate(dict.fromkeys(docs))}
    if 1 < len(columns) <= _MOST_COLUMNS:
        return [doc or "No document" for doc in columns], np.array([columns[doc] for doc in docs])
    size = len(docs)
    step = max(10, -(-size // _STRETCHES_WITHOUT_DOCUMENTS))
    names = [f"Lines {start + 1:,}–{min(start + step, size):,}" for start in range(0, size, step)]
    return names, np.arange(size) // step


def troubled_lines(
    sources: Sequence[str], marks: NDArray[np.int64], scores: NDArray[Any], most: int
) -> list[TroubledLine]:
    """The lines that are in trouble in most deliveries, worst first. Both arrays are deliveries by lines."""
    is_low = (marks & int(Mark.DEFECTIVE | Mark.SUSPECT)) != 0
    # Post-editing is the vendor's doing, and says nothing of the source.
    is_flagged = _FLAGGED.matches(marks & ~int(Mark.POST_EDITED | Mark.MT_CONFIRMED))
    flagged, low, rated = is_flagged.sum(0), is_low.sum(0), (~np.isnan(scores)).sum(0)
    sums = np.nansum(scores, 0)
    return [
        TroubledLine(
            line + 1,
            sources[line],
            int(flagged[line]),
            int(low[line]),
            int(rated[line]),
            float(sums[line] / rated[line]) if rated[line] else None,
        )
        for line in np.lexsort((-flagged, -(flagged + low)))[:most].tolist()
    ]
