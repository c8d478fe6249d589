"""All that Review needs to show a query, worked out in one go."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from vetra.languages import base_language
from vetra.model import Delivery, Measure
from vetra.progress import Progress, unwatched
from vetra.workflows.browsing import Ids, SegmentIndex, SegmentQuery
from vetra.workflows.measures import measures_by_id
from vetra.workflows.project import Project
from vetra.workflows.texts import list_deliveries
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


def load_view(
    project: Project,
    index: SegmentIndex,
    query: SegmentQuery,
    earlier: View | None,
    abandoned: Callable[[], bool],
) -> View:
    """A change of filter or order alone does not repeat the earlier view's search."""
    deliveries, revision = index.deliveries, index.state.revision
    if earlier and earlier.revision == revision and _scope_of(earlier.query) == _scope_of(query):
        scope = earlier.scope
    else:
        scope = index.scope(query, abandoned)
    return recount(project, index, View(query, deliveries, revision, scope, index.arrange(scope, query)))


def recount(project: Project, index: SegmentIndex, view: View) -> View:
    """The same rows, with the counts and columns of now."""
    shown = [
        each for each in view.deliveries if not view.query.delivery_ids or each.id in view.query.delivery_ids
    ]
    unused = {"delivery"} if len(shown) == 1 else set()
    with project.reading() as connection:
        measures = list(measures_by_id(connection).values())
        outputs = {(row.source_set_id, base_language(row.lang)) for row in fetch(connection, engine_output)}
    if not any((each.source_set_id, base_language(each.lang)) in outputs for each in shown):
        unused |= {"closeness", "closest_engine", "post_edit_probability"}
    return replace(view, counts=index.counts(view.scope), measures=measures, unused_columns=frozenset(unused))


def _scope_of(query: SegmentQuery) -> SegmentQuery:
    return replace(query, filter="all", sort=None, descending=False)


def fill_in_view(project: Project, segment_ids: list[int], keys: list[str]) -> bool:
    """Compute the metrics that these rows lack, and say whether there were any."""
    from vetra.workflows.metrics.columns import fill_segments

    return fill_segments(project, segment_ids, keys)


def fill_for_sorting(project: Project, query: SegmentQuery, key: str, progress: Progress = unwatched) -> None:
    from vetra.workflows.metrics.columns import fill_columns

    deliveries = [
        each for each in list_deliveries(project) if not query.delivery_ids or each.id in query.delivery_ids
    ]
    fill_columns(project, deliveries, [key], progress=progress)
