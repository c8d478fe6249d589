"""Reading and storing the optional numeric columns."""

from collections.abc import Collection, Sequence
from typing import Any

from vetra.model import Delivery, Measure
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra_db.queries import measures as queries
from vetra_db.rows import Connection, fetch, fetch_one
from vetra_db.tables import measures as tables


def percentile_key(key: str) -> str:
    """Where a value that compares only within its delivery has its place there, from 0 (worst) to 100."""
    return f"{key}:percentile"


def measures_by_id(connection: Connection) -> dict[int, Measure]:
    deliveries: dict[int, dict[str, list[str]]] = {}
    for measure_id, signature, name in queries.signatures(connection):
        deliveries.setdefault(measure_id, {}).setdefault(signature, []).append(name)
    return {
        row.id: Measure(
            row.key, row.title, _described(deliveries.get(row.id, {})), row.higher_is_better, row.decimals
        )
        for row in fetch(connection, tables.measure)
    }


def _described(deliveries_by_signature: dict[str, list[str]]) -> str:
    if len(deliveries_by_signature) == 1:
        return next(iter(deliveries_by_signature))
    return "\n".join(f"{listed(names)}: {signature}" for signature, names in deliveries_by_signature.items())


def list_measures(project: Project) -> list[Measure]:
    with project.reading() as connection:
        return list(measures_by_id(connection).values())


def values_by_version(connection: Connection, version_ids: Collection[int]) -> dict[int, dict[str, float]]:
    found: dict[int, dict[str, float]] = {}
    for version_id, key, value, percentile in queries.values_of_versions(connection, version_ids):
        values = found.setdefault(version_id, {})
        values[key] = value
        if percentile is not None:
            values[percentile_key(key)] = percentile
    return found


def declare_measure(connection: Connection, measure: Measure) -> int:
    return queries.put_measure(
        connection,
        key=measure.key,
        title=measure.title,
        higher_is_better=measure.higher_is_better,
        decimals=measure.decimals,
    )


def store_measure(
    connection: Connection,
    measure: Measure,
    delivery: Delivery,
    version_ids: Sequence[int],
    values: Sequence[float],
    **compared_with: Sequence[Any],
) -> None:
    """Keep computed values, outside the history. The delivery's values under another signature go."""
    measure_id = declare_measure(connection, measure)
    known = fetch_one(connection, tables.measure_signature, measure_id=measure_id, delivery_id=delivery.id)
    if not known or known.signature != measure.signature:
        queries.drop_values(connection, measure_id, delivery.segment_ids)
        queries.put(
            connection,
            tables.measure_signature,
            measure_id=[measure_id],
            delivery_id=[delivery.id],
            signature=[measure.signature],
        )
    queries.put(
        connection,
        tables.measure_value,
        measure_id=[measure_id] * len(values),
        version_id=list(map(int, version_ids)),
        value=list(map(float, values)),
        **compared_with,
    )


def drop_measure(connection: Connection, key: str) -> None:
    """Forget a computed column."""
    if known := fetch_one(connection, tables.measure, key=key):
        queries.drop(connection, tables.measure_value, measure_id=known.id)
        queries.drop(connection, tables.measure_signature, measure_id=known.id)
        queries.drop(connection, tables.measure, id=known.id)
