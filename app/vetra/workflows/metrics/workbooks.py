"""Figures as Excel workbooks, each with the signature that lets somebody else get the same numbers."""

from collections.abc import Sequence
from pathlib import Path

from vetra.formats.workbook import SheetColumn, Table, write_workbook
from vetra.metrics.catalogue import Metric
from vetra.metrics.effort import HTER_SIGNATURE
from vetra.saving import save_files
from vetra.workflows.metrics.bias import ReferenceBias
from vetra.workflows.metrics.effort import EffortReport
from vetra.workflows.metrics.figures import Figures

_SEGMENTS = SheetColumn("Segments", 10, "0")
_SIGNATURE = SheetColumn("Signature", 70, quiet=True)
_EFFORT = [SheetColumn("Edits", 9, "0"), SheetColumn("Words", 9, "0"), SheetColumn("HTER", 9, "0.000")]


def save_workbook(
    result: Figures | ReferenceBias | EffortReport, path: Path, *, overwrite: bool = False
) -> None:
    if isinstance(result, Figures):
        sheets = _comparison(result)
    elif isinstance(result, ReferenceBias):
        sheets = _rankings(result)
    else:
        sheets = _effort(result)
    save_files({path: write_workbook(sheets)}, overwrite=overwrite)


def _score_column(heading: str, metric: Metric) -> SheetColumn:
    return SheetColumn(heading, 12, "0." + "0" * metric.decimals)


def _comparison(figures: Figures) -> Sequence[Table]:
    totals = Table(
        "Scores",
        [
            SheetColumn("Compared", 40),
            SheetColumn("Metric", 18),
            SheetColumn("Score", 10, "0.000"),
            SheetColumn("Closer is"),
            _SEGMENTS,
            _SIGNATURE,
        ],
        [
            (
                figures.title,
                each.metric.name,
                each.score,
                each.metric.direction,
                each.segments,
                each.signature,
            )
            for each in figures.totals
        ],
    )
    documents = Table(
        "Documents",
        [
            SheetColumn("Document", 40),
            _SEGMENTS,
            *(_score_column(each.metric.name, each.metric) for each in figures.totals),
        ],
        [(name, segments, *scores.values()) for name, segments, scores in figures.documents],
        figures.title,
    )
    return [totals, documents] if figures.documents else [totals]


def _rankings(bias: ReferenceBias) -> Sequence[Table]:
    scores = [_score_column(heading, bias.metric) for heading in (bias.metric.name, "95% from", "95% to")]
    columns = [
        SheetColumn("Reference", 36),
        _SEGMENTS,
        SheetColumn("Rank", 7, "0"),
        SheetColumn("Engine", 20),
        *scores,
    ]
    columns += [SheetColumn("Ahead of the next", 18), SheetColumn("Change", 18), _SIGNATURE]
    rows = [
        (
            ranking.title,
            ranking.segments,
            each.rank,
            each.system,
            each.score,
            each.low,
            each.high,
            ranking.lead_over_next(each),
            bias.movement(ranking, each),
            bias.method,
        )
        for ranking in bias.rankings
        for each in ranking.standings
    ]
    return [Table("Rankings", columns, rows)]


def _effort(report: EffortReport) -> Sequence[Table]:
    vendors = Table(
        "Vendors",
        [SheetColumn("Vendor", 24), SheetColumn("Kind", 24), _SEGMENTS, *_EFFORT, _SIGNATURE],
        [
            (each.vendor, each.title, each.segments, *each.effort, each.effort.hter, HTER_SIGNATURE)
            for each in report.vendors
        ],
    )
    edits = Table(
        "Edits",
        [SheetColumn("Delivery", 24), SheetColumn("Line", 8, "0"), SheetColumn("Kind", 36), *_EFFORT],
        [(edit.delivery.name, edit.line, edit.title, *cost, cost.hter) for edit, cost in report.edits],
    )
    return [vendors, edits]
