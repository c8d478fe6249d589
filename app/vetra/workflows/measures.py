"""Reading the optional numeric columns."""

from collections.abc import Collection

from vetra.model import Measure
from vetra.workflows.project import Project
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.measures import measure, measure_value


def measures_by_id(connection: Connection) -> dict[int, Measure]:
    return {
        row.id: Measure(row.key, row.title, row.signature, row.higher_is_better, row.decimals)
        for row in fetch(connection, measure)
    }


def list_measures(project: Project) -> list[Measure]:
    with project.reading() as connection:
        return list(measures_by_id(connection).values())


def values_by_version(connection: Connection, version_ids: Collection[int]) -> dict[int, dict[str, float]]:
    measures = measures_by_id(connection)
    found: dict[int, dict[str, float]] = {}
    if measures:
        names = ["version_id", "measure_id", "value"]
        columns = fetch_columns(
            connection, measure_value, names, measure_id=list(measures), version_id=version_ids
        )
        for version_id, measure_id, value in zip(*columns, strict=True):
            found.setdefault(version_id, {})[measures[measure_id].key] = value
    return found
