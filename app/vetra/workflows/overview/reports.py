"""Reports on a delivery, a vendor or the whole project."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from vetra.errors import VetraError
from vetra.languages import language_name
from vetra.model import Delivery
from vetra.overview.patterns import HEATS, WITHOUT_SCREENING
from vetra.overview.scorecard import by_vendor
from vetra.overview.standing import status_of
from vetra.progress import Progress, unwatched
from vetra.repairs.open_repairs import TO_CHECK, is_open, open_state
from vetra.reporting.as_html import report_html
from vetra.reporting.page import PdfPrinter
from vetra.reporting.report import OpenSegment, Report
from vetra.reporting.subject import FORMATS, Subject
from vetra.saving import save_files
from vetra.wording import counted, listed
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.overview import across
from vetra.workflows.overview.scorecards import delivery_scorecards
from vetra.workflows.overview.status import facts_of
from vetra.workflows.project import Project
from vetra.workflows.repairs.requests import requests_for
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import require_deliveries
from vetra_db.rows import Connection

_MOST_TROUBLED_LINES = 10


def write_report(
    project: Project,
    subject: Subject,
    path: Path,
    print_pdf: PdfPrinter,
    *,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> Report:
    """In the format that the path's extension names."""
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise VetraError(f"{path.name} names no format of a report. End the name in .html, .pdf or .xlsx.")
    report = build_report(project, subject, progress)
    progress("Writing the report", 0, 0)
    if suffix == ".xlsx":
        from vetra.reporting.as_workbook import report_workbook

        data = report_workbook(report)
    else:
        page = report_html(report)
        data = print_pdf(page) if suffix == ".pdf" else page.encode()
    save_files({path: data}, overwrite=overwrite)
    return report


def build_report(project: Project, subject: Subject, progress: Progress = unwatched) -> Report:
    title, deliveries = _chosen(project, subject)
    internal, index = subject.is_internal, SegmentIndex(project)
    with project.reading() as connection:
        settings = settings_of(connection)
        facts = [each if internal else each.without_screening() for each in facts_of(connection, deliveries)]
        statuses = sorted(
            (status_of(each, settings) for each in facts), key=lambda each: each.urgency, reverse=True
        )
        worst_first = [status.facts.delivery for status in statuses]
        open_segments = list(_open_segments(connection, index, worst_first, progress))
    of_main_source = across.by_source(worst_first)[0]
    lines = across.troubled_lines(project, index, of_main_source, _MOST_TROUBLED_LINES)
    return Report(
        title,
        _subtitle(deliveries, "Internal: not for vendors" if internal else ""),
        internal,
        settings,
        statuses,
        by_vendor(delivery_scorecards(project, index, statuses, progress)),
        across.da_histogram(index, deliveries),
        across.heat_map(project, index, of_main_source, HEATS[0] if internal else WITHOUT_SCREENING),
        [line for line in lines if line.flagged > 1],
        open_segments,
    )


def _chosen(project: Project, subject: Subject) -> tuple[str, list[Delivery]]:
    if subject.delivery is not None and subject.vendor is not None:
        raise VetraError("A report is on a delivery or on a vendor. Name only one of them.")
    deliveries = require_deliveries(project, subject.delivery)
    if subject.delivery is not None:
        return f"Delivery report: {deliveries[0].name}", deliveries
    if subject.vendor is None:
        return f"Project report: {project.name}", deliveries
    vendors = sorted({each.vendor for each in deliveries if each.vendor})
    named = [each for each in vendors if each == subject.vendor] or [
        each for each in vendors if each.casefold() == subject.vendor.strip().casefold()
    ]
    if len(named) != 1:
        raise VetraError(
            f'No one vendor is named "{subject.vendor}". The project has {listed(vendors) or "none"}.'
        )
    return f"Vendor report: {named[0]}", [each for each in deliveries if each.vendor == named[0]]


def _subtitle(deliveries: Sequence[Delivery], audience: str) -> str:
    first = deliveries[0]
    if len(deliveries) == 1:
        parts = [f"{language_name(first.source_lang)} to {language_name(first.lang)}", first.vendor]
    else:
        languages = len({each.lang for each in deliveries})
        parts = [f"{len(deliveries):,} deliveries in {counted(languages, 'language')}"]
    return " · ".join(filter(None, [*parts, audience]))


def _open_segments(
    connection: Connection, index: SegmentIndex, deliveries: Sequence[Delivery], progress: Progress
) -> Iterator[OpenSegment]:
    """In the words of a repair workbook, which a vendor may read."""
    for done, delivery in enumerate(deliveries):
        progress("Gathering the report", done, len(deliveries))
        marks = index.marks(delivery)
        if ids := (np.flatnonzero(is_open(marks)) + delivery.first_segment_id).tolist():
            for request in requests_for(connection, delivery, ids):
                if state := open_state(int(marks[request.line - 1])):
                    # A repair that nobody has read yet has no fault to name.
                    reason = "" if state is TO_CHECK else request.reason
                    yield OpenSegment(delivery, request._replace(reason=reason), state.title.capitalize())
