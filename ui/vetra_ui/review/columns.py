"""The grid's columns."""

from collections.abc import Sequence
from functools import cache, partial
from textwrap import wrap

from vetra.languages import language_name
from vetra.marks import BANDS, Mark
from vetra.model import Measure, Segment
from vetra.wording import score_text
from vetra.workflows.listing import Listed
from vetra.workflows.measures import percentile_key
from vetra_ui.ratings.section import error_highlights
from vetra_ui.theme import BAND_MEANINGS
from vetra_ui.widgets.cells import Cell, TableColumn
from vetra_ui.widgets.marked_text import Highlight, MarkedText
from vetra_ui.widgets.painting import Pill

_PILLS = {
    Mark.ACCEPTED: Pill("✓ Accepted", "good"),
    Mark.SEND_BACK: Pill("To repair", "accent"),
    Mark.SENT: Pill("With vendor", "muted"),
    Mark.DISPUTED: Pill("Disputed", "warning"),
    Mark.DEFECTIVE: Pill("Defective", "bad"),
    Mark.SUSPECT: Pill("Suspect", "warning"),
    Mark.ERROR: Pill("Error", "bad"),
    Mark.WARNING: Pill("Warning", "warning"),
    Mark.MT_CONFIRMED: Pill("MT confirmed", "machine"),
    Mark.UNEDITED_MT: Pill("Unedited MT?", "machine"),
    Mark.POST_EDITED: Pill("Post-edited?", "machine"),
    Mark.DECLARED_MT: Pill("Marked MT", "machine"),
    Mark.RATERS_DISAGREE: Pill("Raters disagree", "muted"),
    Mark.DOUBTFUL_REPAIR: Pill("Doubtful repair", "warning"),
    Mark.REPAIRED: Pill("Repaired", "accent"),
    Mark.CORRECTED: Pill("Corrected", "accent"),
}
_SEVERITY_MEANINGS = {"error": "bad", "warning": "warning"}
_WORST_PERCENTILES = 20


@cache
def status_pills(marks: Mark) -> list[Pill]:
    if Mark.MT_CONFIRMED in marks:
        marks &= ~(Mark.UNEDITED_MT | Mark.POST_EDITED)
    if Mark.UNEDITED_MT in marks:
        marks &= ~Mark.POST_EDITED
    return [pill for mark, pill in _PILLS.items() if mark in marks]


def score_pill(segment: Segment) -> Pill:
    if segment.da is None:
        return Pill("none", "muted")
    return Pill(score_text(segment.da), BAND_MEANINGS[segment.marks & BANDS])


def marked_source(row: Listed) -> MarkedText:
    return MarkedText.source_of(row.segment, _highlights(row, "source_spans"))


def marked_target(row: Listed) -> MarkedText:
    return MarkedText.target_of(row.segment, [*_highlights(row, "spans"), *error_highlights(row.errors)])


def _highlights(row: Listed, side: str) -> list[Highlight]:
    return [
        Highlight(span, meaning)
        for severity, meaning in _SEVERITY_MEANINGS.items()
        for finding in row.findings
        if finding.severity == severity
        for span in getattr(finding, side)
    ]


def _measure_cell(measure: Measure, row: Listed) -> Cell:
    value, percentile = map(row.segment.measures.get, (measure.key, percentile_key(measure.key)))
    if value is not None and percentile is not None and percentile < _WORST_PERCENTILES:
        return [Pill(f"▾ {value:.{measure.decimals}f}", "warning")]
    return value


def _on_two_lines(title: str) -> str:
    """So that a column of short numbers does not take the text's room."""
    return "\n".join(
        wrap(title, max(8, len(title) * 2 // 3), break_long_words=False, max_lines=2, placeholder="…")
    )


def all_columns(measures: Sequence[Measure]) -> dict[str, TableColumn[Listed]]:
    """By the name under which each is sorted and remembered."""
    return {
        "delivery": TableColumn("Delivery", lambda row: language_name(row.segment.delivery.lang), 11),
        "line": TableColumn("Line", lambda row: row.segment.line, 5, "d"),
        "key": TableColumn("ID", lambda row: row.segment.key, 8, help="The file's own id for the segment"),
        "doc": TableColumn("Document", lambda row: row.segment.doc, 12),
        "translator": TableColumn("Translator", lambda row: row.segment.translator, 10),
        "source": TableColumn("Source", marked_source),
        "target": TableColumn("Target", marked_target),
        "da": TableColumn(
            "DA", lambda row: [score_pill(row.segment)], 5, help="The raters' mean score, 0 to 100"
        ),
        "da_z": TableColumn(
            "z", lambda row: row.segment.da_z, 5, ".2f", help="The mean of the raters' z-scores"
        ),
        "raters": TableColumn("Raters", lambda row: row.segment.raters, 3, "d"),
        "closeness": TableColumn(
            "MT",
            lambda row: row.segment.closeness,
            4,
            ".0f",
            help="Closeness to the closest engine, 0 to 100",
        ),
        "closest_engine": TableColumn("Closest engine", lambda row: row.segment.closest_engine, 12),
        "post_edit_probability": TableColumn(
            "PE",
            lambda row: row.segment.post_edit_probability,
            5,
            ".0%",
            help="The probability that it is post-edited MT",
        ),
        **{
            measure.key: TableColumn(
                _on_two_lines(measure.title),
                partial(_measure_cell, measure),
                7,
                f".{measure.decimals}f",
                help=measure.signature,
            )
            for measure in measures
        },
        "marks": TableColumn("Status", lambda row: status_pills(row.segment.marks), 13),
    }


HIDDEN_AT_FIRST = {"key", "doc", "translator", "da_z", "raters", "closest_engine"}
