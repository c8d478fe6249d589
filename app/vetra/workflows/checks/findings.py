"""Reading findings."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from vetra.checks.findings import SEVERITIES, Severity
from vetra.model import Delivery
from vetra.text import Span
from vetra.workflows.project import Project
from vetra_db.queries import findings as queries
from vetra_db.rows import Connection, Row, fetch
from vetra_db.tables.findings import finding


@dataclass(frozen=True, slots=True)
class StoredFinding:
    id: int
    check: str
    severity: Severity
    message: str
    spans: tuple[Span, ...]  # in the target
    source_spans: tuple[Span, ...]
    dismissed_by: str | None


@dataclass(frozen=True)
class FindingCounts:
    """Of one delivery as it stands, without what is dismissed."""

    errors: int = 0
    warnings: int = 0
    notes: int = 0
    file_errors: int = 0  # those of the errors that are about the file as a whole


def as_finding(row: Row) -> StoredFinding:
    spans, source_spans = (tuple(Span(*span) for span in side) for side in (row.spans, row.source_spans))
    return StoredFinding(
        row.id, row.check_id, row.severity, row.message, spans, source_spans, row.dismissed_by
    )


def findings_by_version(
    connection: Connection, version_ids: Collection[int]
) -> dict[int, list[StoredFinding]]:
    """Those not dismissed, gravest first."""
    found = defaultdict(list)
    for row in sorted(fetch(connection, finding, version_id=version_ids, dismissed_by=None), key=_gravity):
        found[row.version_id].append(as_finding(row))
    return dict(found)


def findings_of_version(project: Project, version_id: int) -> list[StoredFinding]:
    """Gravest first, and the dismissed ones last."""
    with project.reading() as connection:
        return [
            as_finding(row) for row in sorted(fetch(connection, finding, version_id=version_id), key=_gravity)
        ]


def findings_of_delivery(project: Project, delivery: Delivery) -> list[tuple[int | None, StoredFinding]]:
    """Each with its line, from 1, dismissed or not. Those about the whole file come first, without a line."""
    with project.reading() as connection:
        rows = queries.current_findings(connection, delivery_id=delivery.id)
    return [
        (row.segment_id and delivery.segment_ids.index(row.segment_id) + 1, as_finding(row)) for row in rows
    ]


def file_findings(connection: Connection, delivery: Delivery) -> list[StoredFinding]:
    """Those about the whole file that are not dismissed. They may name other deliveries: not for a vendor."""
    rows = fetch(connection, finding, delivery_id=delivery.id, version_id=None, dismissed_by=None)
    return [as_finding(row) for row in sorted(rows, key=_gravity)]


def finding_counts(connection: Connection) -> dict[int, FindingCounts]:
    """By delivery id; a delivery without findings is left out."""
    tallies: dict[int, Counter[str]] = defaultdict(Counter)
    for delivery_id, severity, of_file, count in queries.open_counts(connection):
        tallies[delivery_id][f"{severity}s"] += count
        tallies[delivery_id]["file_errors"] += count * (of_file and severity == "error")
    return {delivery_id: FindingCounts(**tally) for delivery_id, tally in tallies.items()}


def _gravity(row: Row) -> tuple[bool, int]:
    return row.dismissed_by is not None, SEVERITIES.index(row.severity)
