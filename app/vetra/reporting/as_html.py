"""A report as one HTML page, which is also what the PDF is printed from."""

from markupsafe import Markup

from vetra.marks import Mark
from vetra.overview.patterns import BIN_STARTS, BIN_WIDTH
from vetra.reporting import charts
from vetra.reporting.charts import Bar, Tone
from vetra.reporting.page import render_page
from vetra.reporting.report import LINE_FIGURES, Report, delivery_figures, method, scorecard_figures

_MOST_SEGMENTS = 100
_BAND_TONES: dict[Mark, Tone] = {Mark.DEFECTIVE: "bad", Mark.SUSPECT: "doubtful", Mark.OK: "good"}


def report_html(report: Report) -> str:
    return render_page(
        "report.html",
        title=report.title,
        subtitle=report.subtitle,
        report=report,
        delivery_figures=delivery_figures(report),
        scorecard_figures=scorecard_figures(report),
        line_figures=LINE_FIGURES,
        histogram=_histogram(report),
        defect_rates=_defect_rates(report),
        documents=_documents(report),
        segments=report.open_segments[:_MOST_SEGMENTS],
        method=method(report),
    )


def _histogram(report: Report) -> Markup | None:
    columns = [
        Bar(
            str(start),
            count,
            f"{count:,}" if count else "",
            _BAND_TONES[report.settings.band(start + BIN_WIDTH / 2)],
        )
        for start, count in zip(BIN_STARTS, report.histogram, strict=True)
    ]
    return charts.column_chart("Segments by mean DA score", columns) if any(report.histogram) else None


def _defect_rates(report: Report) -> Markup | None:
    limit = report.settings.most_defect_percent / 100
    bars = [
        Bar(
            card.vendor,
            rate,
            card.describe_defect_rate(),
            "bad" if rate > limit else "good",
            card.defect_interval,
        )
        for card in report.scorecards
        if (rate := card.defect_rate) is not None
    ]
    return charts.bar_chart("First-pass defect rate", bars) if bars else None


def _documents(report: Report) -> list[Markup]:
    """In pieces that fit a page."""
    heat = report.heat_map
    rows = [
        (delivery.name, [heat.share(row, column) for column in range(len(heat.documents))])
        for row, delivery in enumerate(heat.deliveries)
    ]
    return charts.heat_map("Flagged segments by document", heat.documents, rows) if heat.counted.any() else []
