"""Any filtered view of the segments as an Excel workbook or a CSV file, for her own use."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vetra.checks.names import check_name
from vetra.errors import VetraError
from vetra.formats.delimited import write_csv
from vetra.formats.inline import with_tags
from vetra.formats.workbook import Notes, SheetColumn, Table, write_workbook
from vetra.languages import is_right_to_left
from vetra.marks import DECIDED, FILTERS, Mark, band_of
from vetra.model import Decision, Delivery, Measure, Segment
from vetra.progress import Progress, unwatched
from vetra.saving import save_files
from vetra.workflows.browsing import SegmentIndex, SegmentQuery
from vetra.workflows.checks.findings import StoredFinding, findings_by_version
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.measures import list_measures
from vetra.workflows.project import Project
from vetra.workflows.segments import segment_pages
from vetra.workflows.viewing import fill_metrics

_Value = str | float | None
_STATES = (
    "post-edited",
    "mt-confirmed",
    "declared-mt",
    "raters-disagree",
    "sent",
    "disputed",
    "repaired",
    "corrected",
)


class _Row(NamedTuple):
    segment: Segment
    findings: Sequence[StoredFinding]
    decision: Decision | None


_Column = tuple[SheetColumn, Callable[[_Row], _Value]]


def export_segments(
    project: Project,
    query: SegmentQuery,
    path: Path,
    *,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> int:
    """Writes the rows in the view's order, and returns how many. Columns that would be empty are left out."""
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise VetraError(f"{path.name} is neither an .xlsx nor a .csv file. End its name with one of those.")
    index = SegmentIndex(project)
    segment_ids = index.select(query).tolist()
    if not segment_ids:
        raise VetraError("No segment is in this view, so there is nothing to export. Change the filter.")
    fill_metrics(project, segment_ids, progress=progress)
    measures = list_measures(project)
    shown = query.chosen_among(index.deliveries)
    columns = [*_columns(shown), *map(_measure_column, measures)]
    rows = [[value(row) for _, value in columns] for row in _rows(project, segment_ids, progress)]
    filled = [place for place in range(len(columns)) if any(row[place] is not None for row in rows)]
    kept, rows = [columns[place][0] for place in filled], [[row[place] for place in filled] for row in rows]
    progress(f"Writing {path.name}", 0, 0)
    if path.suffix.lower() == ".csv":
        data = write_csv([[column.heading for column in kept], *rows])
    else:
        table = Table("Segments", kept, rows, query.title or FILTERS[query.filter].title)
        data = write_workbook([table, *_notes_on(measures)])
    save_files({path: data}, overwrite=overwrite)
    return len(rows)


def _rows(project: Project, segment_ids: list[int], progress: Progress) -> Iterator[_Row]:
    done = 0
    with project.reading() as connection:
        for page in segment_pages(connection, segment_ids):
            progress("Exporting", done, len(segment_ids))
            done += len(page)
            versions = [segment.version_id for segment in page]
            findings, decisions = (
                findings_by_version(connection, versions),
                decisions_by_version(connection, versions),
            )
            for segment in page:
                made = decisions.get(segment.version_id) if segment.marks & DECIDED else None
                yield _Row(segment, findings.get(segment.version_id, ()), made[-1] if made else None)


def _columns(deliveries: Sequence[Delivery]) -> list[_Column]:
    source_rtl = all(is_right_to_left(each.source_script) for each in deliveries)
    target_rtl = all(is_right_to_left(each.script) for each in deliveries)
    return [
        (SheetColumn("Delivery", 18), lambda row: row.segment.delivery.name),
        (SheetColumn("Vendor"), lambda row: row.segment.delivery.vendor or None),
        (SheetColumn("Language", 12), lambda row: row.segment.delivery.lang),
        (SheetColumn("Line", 8, "0"), lambda row: row.segment.line),
        (SheetColumn("ID", 10), lambda row: row.segment.key),
        (SheetColumn("Document", 16), lambda row: row.segment.doc),
        (SheetColumn("Translator"), lambda row: row.segment.translator),
        (
            SheetColumn("Source", 50, right_to_left=source_rtl),
            lambda row: with_tags(row.segment.source, row.segment.source_tags),
        ),
        (
            SheetColumn("Translation", 50, right_to_left=target_rtl),
            lambda row: with_tags(row.segment.target, row.segment.target_tags),
        ),
        (SheetColumn("DA", 8, "0.0"), lambda row: row.segment.da),
        (SheetColumn("z-score", 10, "0.00"), lambda row: row.segment.da_z),
        (SheetColumn("Raters", 9, "0"), lambda row: row.segment.raters),
        (SheetColumn("Band", 11), lambda row: band_of(row.segment.marks)),
        (SheetColumn("Findings", 40), _findings),
        (SheetColumn("Closeness to MT", 12, "0.0"), lambda row: row.segment.closeness),
        (SheetColumn("Closest engine"), lambda row: row.segment.closest_engine),
        (SheetColumn("Post-edit probability", 13, "0%"), lambda row: row.segment.post_edit_probability),
        (SheetColumn("Status", 18), lambda row: _states(row.segment.marks)),
        (SheetColumn("Decision", 11), lambda row: str(row.decision.verdict) if row.decision else None),
        (SheetColumn("Category"), lambda row: row.decision.category if row.decision else None),
        (SheetColumn("Severity", 10), lambda row: row.decision.severity if row.decision else None),
        (SheetColumn("Note", 30), lambda row: (row.decision.note or None) if row.decision else None),
    ]


def _measure_column(measure: Measure) -> _Column:
    number_format = f"{0:.{measure.decimals}f}"
    return SheetColumn(measure.title, 12, number_format), lambda row: row.segment.measures.get(measure.key)


def _notes_on(measures: Sequence[Measure]) -> list[Notes]:
    lines = [
        (each.title, f"{'Higher' if each.higher_is_better else 'Lower'} is better. {each.signature}")
        for each in measures
    ]
    return [Notes("Measures", "How the numbers were made", [("Columns", lines)])] if lines else []


def _findings(row: _Row) -> str | None:
    return (
        "\n".join(f"{check_name(each.check)} ({each.severity}): {each.message}" for each in row.findings)
        or None
    )


@cache
def _states(marks: Mark) -> str | None:
    return ", ".join(FILTERS[key].title for key in _STATES if FILTERS[key].matches(int(marks))) or None
