"""Taking an optional column out of a project."""

from vetra.errors import VetraError
from vetra.model import Measure
from vetra.text import folded
from vetra.wording import listed
from vetra.workflows.measures import drop_measure, measures_by_id
from vetra.workflows.metrics.imported import is_imported
from vetra.workflows.project import Project
from vetra_db.tables import measures as tables


def remove_column(project: Project, name: str) -> Measure:
    """By key or title. Imported scores cannot be computed again, so their removal can be undone."""
    with project.reading() as connection:
        measures = measures_by_id(connection)
    found = [
        each
        for each, measure in measures.items()
        if name == measure.key or folded(name) == folded(measure.title)
    ]
    if len(found) != 1:
        known = listed([measure.key for measure in measures.values()], most=12) or "none"
        raise VetraError(f'No one column is named "{name}". The project has {known}.')
    measure = measures[found[0]]
    if is_imported(measure.key):
        with project.change(f"Remove the column {measure.title}") as change:
            change.delete(tables.measure_value, measure_id=found)
            change.delete(tables.measure_signature, measure_id=found)
            change.delete(tables.measure, id=found)
    else:
        with project.writing_outside_history() as connection:
            drop_measure(connection, measure.key)
    return measure
