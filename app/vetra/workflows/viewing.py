"""All that Review needs to show a query, worked out in one go."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from vetra.languages import base_language
from vetra.metrics.comparands import parse_column_key
from vetra.model import Delivery, Measure
from vetra.progress import Progress, unwatched
from vetra.workflows.browsing import SORTABLE_COLUMNS, Ids, SegmentIndex, SegmentQuery
from vetra.workflows.measures import list_measures, measures_by_id
from vetra.workflows.project import Project
from vetra_db.rows import fetch
from vetra_db.tables.texts import engine_output


@dataclass(frozen=True, eq=False)
class View:
    query: SegmentQuery
    deliveries: list[Delivery]
    revision: int
    scope: Ids  # before the filter and the order
    ids: Ids
    counts: dict[str, int] = field(default_factory=dict)
    measures: Sequence[Measure] = ()
    unused_columns: frozenset[str] = frozenset()
    lacks_rows: bool = False  # segments have come to match the filter since `ids` were chosen


def load_view(
    project: Project,
    index: SegmentIndex,
    query: SegmentQuery,
    earlier: View | None,
    abandoned: Callable[[], bool],
) -> View:
    """A change of filter or order alone does not repeat the earlier view's search."""
    if query.sort and query.sort not in {*SORTABLE_COLUMNS, *(each.key for each in list_measures(project))}:
        query = replace(query, sort=None, descending=False)  # its column has been removed
    deliveries, revision = index.deliveries, index.state.revision
    if earlier and earlier.revision == revision and _scope_of(earlier.query) == _scope_of(query):
        scope = earlier.scope
    else:
        scope = index.scope(query, abandoned)
    return recount(project, index, View(query, deliveries, revision, scope, index.arrange(scope, query)))


def recount(project: Project, index: SegmentIndex, view: View) -> View:
    """The same rows, with the counts and columns of now."""
    shown = view.query.chosen_among(view.deliveries)
    unused = {"delivery"} if len(shown) == 1 else set()
    with project.reading() as connection:
        measures = list(measures_by_id(connection).values())
        outputs = {(row.source_set_id, base_language(row.lang)) for row in fetch(connection, engine_output)}
    if not any((each.source_set_id, base_language(each.lang)) in outputs for each in shown):
        unused |= {"closeness", "closest_engine", "post_edit_probability"}
    counts, key = index.counts(view.scope), view.query.filter
    lacks_rows = key != "all" and counts[key] > int(index.matching(view.ids, key).sum())
    return replace(
        view, counts=counts, measures=measures, unused_columns=frozenset(unused), lacks_rows=lacks_rows
    )


def _scope_of(query: SegmentQuery) -> SegmentQuery:
    return replace(query, filter="all", sort=None, descending=False)


def fill_metrics(
    project: Project,
    segment_ids: Sequence[int],
    keys: Sequence[str] | None = None,
    progress: Progress = unwatched,
) -> bool:
    """Compute what these rows lack in the metric columns named, or in all. True if they lacked any."""
    keys = [each.key for each in list_measures(project)] if keys is None else keys
    if not any(map(parse_column_key, keys)) or not os.access(project.path.parent, os.W_OK):
        return False
    from vetra.workflows.metrics.columns import fill_segments

    return fill_segments(project, segment_ids, keys, progress=progress)
