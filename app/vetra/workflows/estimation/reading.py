"""The latest predictions for each delivery and its documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from vetra.estimation.accuracy import Accuracy
from vetra.estimation.basis import Basis
from vetra.estimation.embedding import Floats
from vetra.estimation.meaning import Grasp
from vetra.languages import language_name
from vetra.model import Delivery
from vetra.wording import counted
from vetra.workflows.project import Project
from vetra.workflows.texts import all_deliveries
from vetra_db.queries.browsing import numbers
from vetra_db.rows import Connection, Row, fetch, fetch_columns, fetch_one
from vetra_db.tables.estimation import estimate
from vetra_db.tables.measures import measure
from vetra_db.tables.texts import source_line

PREDICTED_DA, MEANING_MATCH = "predicted_da", "meaning_match"


@dataclass(frozen=True)
class DocumentEstimate:
    doc: str
    segments: int
    predicted_da: float  # the mean of its segments
    lowest_predicted_da: float
    rated: int
    da: float | None


@dataclass(frozen=True)
class Estimate:
    delivery: Delivery
    basis: Basis
    predicted: Floats  # in line order; NaN for a segment that was repaired or corrected since
    da: Floats
    documents: list[DocumentEstimate]  # worst first; none where the predictions give no order

    def remarks(self) -> list[str]:
        remarks = [self.basis.describe_meaning(language_name(self.delivery.lang))]
        if unpredicted := int(np.isnan(self.predicted).sum()):
            changed = counted(unpredicted, "segment has", "segments have")
            remarks.append(f"{changed} changed since this estimate. Estimate again to fill the gap.")
        if (new_ratings := int(np.isfinite(self.da).sum()) - self.basis.ratings) > 0:
            rated = counted(new_ratings, "more segment has", "more segments have")
            remarks.append(f"{rated} been rated since this estimate. Estimate again to learn from that.")
        return list(filter(None, remarks))


def list_bases(project: Project) -> list[tuple[Delivery, Basis]]:
    """For the deliveries that have been estimated."""
    with project.reading() as connection:
        rows = (
            {row.delivery_id: row for row in fetch(connection, estimate)} if _measure_id(connection) else {}
        )
        return [(each, _basis(rows[each.id])) for each in all_deliveries(connection) if each.id in rows]


def read_estimate(project: Project, delivery: Delivery) -> Estimate | None:
    with project.reading() as connection:
        row, measure_id = fetch_one(connection, estimate, delivery_id=delivery.id), _measure_id(connection)
        if not row or not measure_id:
            return None
        predicted, da = column_of(connection, delivery, measure_id), column_of(connection, delivery, "da")
        (docs,) = fetch_columns(connection, source_line, ["doc"], source_set_id=delivery.source_set_id)
    basis = _basis(row)
    return Estimate(delivery, basis, predicted, da, _documents(docs, predicted, da) if basis.orders else [])


def column_of(connection: Connection, delivery: Delivery, column: str | int) -> Floats:
    """A segment's column by name, or a measure by id, in line order. NaN where there is no value."""
    values = np.full(delivery.size, np.nan)
    ids, found = numbers(connection, column, delivery.segment_ids)
    values[ids - delivery.first_segment_id] = found
    return values


def _measure_id(connection: Connection) -> int | None:
    """None before the first estimate, and once she has removed the column."""
    row = fetch_one(connection, measure, key=PREDICTED_DA)
    return row.id if row else None


def _basis(row: Row) -> Basis:
    stored = {field.name: getattr(row, field.name) for field in fields(Basis)}
    stored |= {"grasp": row.grasp and Grasp(row.grasp), "accuracy": row.accuracy and Accuracy(**row.accuracy)}
    return Basis(**stored)


def _documents(docs: Sequence[str | None], predicted: Floats, da: Floats) -> list[DocumentEstimate]:
    lines_of = defaultdict(list)
    for line, doc in enumerate(docs):
        lines_of[doc].append(line)
    found = [
        DocumentEstimate(
            doc,
            len(lines),
            mean,
            float(np.nanmin(predicted[lines])),
            int(np.isfinite(da[lines]).sum()),
            _mean(da[lines]),
        )
        for doc, lines in lines_of.items()
        if doc and (mean := _mean(predicted[lines])) is not None
    ]
    return sorted(found, key=lambda document: document.predicted_da)


def _mean(values: Floats) -> float | None:
    known = values[np.isfinite(values)]
    return round(float(known.mean()), 2) if len(known) else None
