"""Segments with their findings, for the grid and for scripts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vetra.assessment.ratings import ErrorSpan
from vetra.marks import Mark
from vetra.model import Delivery, Segment
from vetra.repairs.values import Concern
from vetra.workflows.checks.findings import StoredFinding, findings_by_version
from vetra.workflows.project import Project
from vetra.workflows.ratings.reading import error_spans_by_version
from vetra.workflows.repairs.batches import concerns_by_version
from vetra.workflows.segments import load_segments, segment_pages
from vetra_db.rows import Connection


class Listed(NamedTuple):
    segment: Segment
    findings: Sequence[StoredFinding]
    concerns: Sequence[Concern]  # about a repair
    errors: Sequence[ErrorSpan]  # as raters marked them


def list_page(project: Project, segment_ids: Sequence[int], deliveries: Sequence[Delivery]) -> list[Listed]:
    with project.reading() as connection:
        return _with_findings(connection, load_segments(connection, segment_ids, deliveries))


def list_segments(project: Project, segment_ids: Sequence[int]) -> Iterator[Listed]:
    with project.reading() as connection:
        for page in segment_pages(connection, segment_ids):
            yield from _with_findings(connection, page)


def _with_findings(connection: Connection, segments: list[Segment]) -> list[Listed]:
    findings = findings_by_version(connection, [segment.version_id for segment in segments])
    doubtful = [segment.id for segment in segments if Mark.DOUBTFUL_REPAIR in segment.marks]
    concerns = concerns_by_version(connection, doubtful) if doubtful else {}
    rated = [segment.version_id for segment in segments if segment.raters]
    errors = error_spans_by_version(connection, rated) if rated else {}
    return [
        Listed(
            each,
            findings.get(each.version_id, ()),
            concerns.get(each.version_id, ()),
            errors.get(each.version_id, ()),
        )
        for each in segments
    ]
