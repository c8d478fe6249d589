"""Which number to trust: how each numeric column agrees with the DA scores."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vetra.metrics.correlation import Correlation, correlate
from vetra.model import Delivery, Measure
from vetra.progress import Progress, unwatched
from vetra.workflows.measures import list_measures, percentile_key, values_by_version
from vetra.workflows.metrics.columns import fill_segments
from vetra.workflows.project import Project
from vetra_db.queries.metrics import rated_segments
from vetra_db.rows import Row

_STRENGTHS = [(0.6, "strong"), (0.3, "moderate"), (0, "weak")]
_OWN_COLUMNS = [
    Measure("closeness", "Closeness to MT", ""),
    Measure("post_edit_probability", "Post-edit probability", "", higher_is_better=False, decimals=2),
]


@dataclass(frozen=True)
class Agreement:
    measure: Measure
    by_percentile: bool  # imported scores of several deliveries, which have no common scale
    correlation: Correlation | None
    segment_ids: NDArray[np.int64]
    values: NDArray[np.float64]
    da: NDArray[np.float64]

    @property
    def title(self) -> str:
        return self.measure.title + (" (percentile in its delivery)" if self.by_percentile else "")

    @property
    def coefficients(self) -> tuple[float, float] | tuple[None, None]:
        """Pearson's and Spearman's."""
        return self.correlation[:2] if self.correlation else (None, None)

    @property
    def in_words(self) -> str:
        """How far the column can be trusted to put segments in the raters' order."""
        if not self.correlation:
            return "cannot tell"
        if not self.correlation.beyond_chance:
            return "could be chance"
        strength = self.correlation.spearman * (1 if self.measure.higher_is_better else -1)
        return next((word for least, word in _STRENGTHS if strength >= least), "the wrong way round")


def agreements(
    project: Project, deliveries: Sequence[Delivery], *, progress: Progress = unwatched
) -> list[Agreement]:
    """For each column that has a value for a rated segment; the strongest Spearman correlation first."""
    measures = list_measures(project)
    with project.reading() as connection:
        rated = [row for delivery in deliveries for row in rated_segments(connection, delivery.segment_ids)]
    fill_segments(
        project, [row.id for row in rated], [measure.key for measure in measures], progress=progress
    )
    with project.reading() as connection:
        stored = values_by_version(connection, [row.version_id for row in rated])
    found = [_agreement(own, rated, [getattr(row, own.key) for row in rated]) for own in _OWN_COLUMNS]
    for measure in measures:
        having = [row for row in rated if measure.key in stored.get(row.version_id, ())]
        pooled = len({row.delivery_id for row in having}) > 1
        by_percentile = pooled and percentile_key(measure.key) in stored[having[0].version_id]
        key = percentile_key(measure.key) if by_percentile else measure.key
        found.append(
            _agreement(measure, having, [stored[row.version_id][key] for row in having], by_percentile)
        )
    return sorted(
        (each for each in found if len(each.values)),
        key=lambda each: -abs(each.correlation.spearman) if each.correlation else 1,
    )


def _agreement(
    measure: Measure, rows: Sequence[Row], values: Sequence[float | None], by_percentile: bool = False
) -> Agreement:
    numbers = np.array(values, float)
    known = ~np.isnan(numbers)
    ids, da = (
        np.array([row.id for row in rows], np.int64)[known],
        np.array([row.da for row in rows], float)[known],
    )
    return Agreement(measure, by_percentile, correlate(numbers[known], da), ids, numbers[known], da)
