"""A report as an Excel workbook, with Excel's own charts."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import Any

from xlsxwriter import Workbook

from vetra.formats.workbook import Marked, Notes, SheetColumn, Table, fits_in_cell, write_workbook
from vetra.languages import is_right_to_left
from vetra.overview.patterns import BIN_STARTS, BIN_WIDTH
from vetra.overview.standing import DeliveryStatus
from vetra.reporting.report import (
    LINE_FIGURES,
    Figure,
    Report,
    Row,
    delivery_figures,
    method,
    scorecard_figures,
)

_NUMBER_FORMATS = {"text": None, "count": "#,##0", "decimal": "0.0", "percent": "0.0%"}
_WIDTHS = {"Delivery": 30, "Language": 20, "Vendor": 22, "Result": 18, "Source": 80, "Grounds": 70}
_AXIS = {"min": 0, "major_gridlines": {"visible": True, "line": {"color": "#E1E5EA"}}}
_LONGEST_EXCERPT = 2_000


def report_workbook(report: Report) -> bytes:
    summary = [("Report", report.subtitle), ("Date", str(date.today())), ("Result", report.summary())]
    sections = [("Summary", summary), ("Figures", report.headline()), ("How to read this", method(report))]
    details: list[Figure[DeliveryStatus]] = [
        Figure("Vendor", "text", lambda status: status.facts.delivery.vendor),
        Figure("Grounds", "text", report.verdict),
    ]
    tables = [
        _table("Scorecards", scorecard_figures(report), report.scorecards),
        _table("Deliveries", delivery_figures(report) + details, report.statuses),
        _scores(report),
        _documents(report),
        _table("Source lines", LINE_FIGURES, report.troubled_lines),
        _open_repairs(report),
    ]
    sheets: list[Table | Notes] = [Notes("Summary", report.title, sections)]
    return write_workbook(sheets + [table for table in tables if table.rows], partial(_draw, report))


def _draw(report: Report, book: Workbook) -> None:
    vendors = len(report.scorecards)
    if vendors > 1:
        rates = _add_chart(book, "Scorecards", "First-pass defect rate", vendors, 2, f"A{vendors + 3}")
        rates.set_y_axis(_AXIS | {"num_format": "0.0%"})
    _add_chart(book, "Scores", "Segments by mean DA score", len(BIN_STARTS), 1, "D2")
    _shade_documents(book, report)


def _table(name: str, figures: Sequence[Figure[Row]], rows: Sequence[Row]) -> Table:
    columns = [
        SheetColumn(each.heading, _WIDTHS.get(each.heading, 12), _NUMBER_FORMATS[each.kind])
        for each in figures
    ]
    cells = [
        [_fitting(value) if isinstance(value := each.of(row), str) else value for each in figures]
        for row in rows
    ]
    return Table(name, columns, cells, name)


def _fitting(text: str) -> str:
    return text if fits_in_cell(text) else f"{text[:_LONGEST_EXCERPT]}… [too long for a cell]"


def _scores(report: Report) -> Table:
    rows = [
        (f"{start} to {start + BIN_WIDTH}", count)
        for start, count in zip(BIN_STARTS, report.histogram, strict=True)
    ]
    return Table(
        "Scores", [SheetColumn("Mean DA score", 16), SheetColumn("Segments", 12, "#,##0")], rows, "Scores"
    )


def _documents(report: Report) -> Table:
    heat = report.heat_map
    columns = [SheetColumn("Document", 30), *(SheetColumn(each.name, 14, "0%") for each in heat.deliveries)]
    rows = [
        [name, *(heat.share(row, column) for row in range(len(heat.deliveries)))]
        for column, name in enumerate(heat.documents)
    ]
    return Table("Flagged by document", columns, rows, "Share of each document's segments that are flagged")


def _shade_documents(book: Workbook, report: Report) -> None:
    scale = {
        "type": "2_color_scale",
        "min_color": "#FFFFFF",
        "max_color": "#E26050",
        "max_type": "num",
        "max_value": 1,
    }
    size = len(report.heat_map.documents), len(report.heat_map.deliveries)
    book.get_worksheet_by_name("Flagged by document").conditional_format(1, 1, *size, scale)


def _open_repairs(report: Report) -> Table:
    right_to_left = all(is_right_to_left(each.delivery.script) for each in report.open_segments)
    columns = [
        SheetColumn("Delivery", 22),
        SheetColumn("Line", 8, "0"),
        SheetColumn("Source", 50),
        SheetColumn("Translation", 50, right_to_left=right_to_left),
        SheetColumn("Reason", 40),
        SheetColumn("State", 18),
    ]
    rows = [
        (
            each.name,
            row.line,
            _fitting(row.source),
            Marked(_fitting(row.text), row.spans),
            _fitting(row.reason),
            state,
        )
        for each, row, state in report.open_segments
    ]
    return Table("Open repairs", columns, rows, "Open repairs")


def _add_chart(book: Workbook, sheet: str, title: str, rows: int, column: int, place: str) -> Any:
    chart = book.add_chart({"type": "column"})
    chart.add_series(
        {
            "categories": [sheet, 1, 0, rows, 0],
            "values": [sheet, 1, column, rows, column],
            "fill": {"color": "#3B6EA8"},
            "gap": 30,
        }
    )
    chart.set_title({"name": title, "name_font": {"size": 12}})
    chart.set_y_axis(_AXIS)
    chart.set_legend({"none": True})
    chart.set_size({"width": 720, "height": 340})
    book.get_worksheet_by_name(sheet).insert_chart(place, chart)
    return chart
