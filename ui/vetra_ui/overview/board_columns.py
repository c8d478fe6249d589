"""The Board's columns, and the segments that each figure stands for."""

from vetra.overview.facts import OPEN_REPAIRS
from vetra.overview.standing import Stage
from vetra.postedit.verdict import PostEditVerdict
from vetra.settings import Settings
from vetra.wording import counted
from vetra.workflows.overview.board import BoardRow
from vetra_ui.overview.drawings import histogram, name_by_its_end
from vetra_ui.widgets.cells import Cell, TableColumn
from vetra_ui.widgets.painting import Pill

NEXT_STEP = "Next step"
POST_EDITING = "Post-editing"
SCORES = "DA scores"
FILTER_OF_COLUMN = {
    "Rated": "unscored",
    "Defective": "defective",
    "Suspect": "suspect",
    "Errors": "errors",
    "Warnings": "warnings",
    "Repairs": OPEN_REPAIRS,
}

_VERDICT_MEANINGS = {PostEditVerdict.NO_EVIDENCE: "good", PostEditVerdict.CANNOT_TELL: "muted"}
_STAGE_MEANINGS = {Stage.WITH_VENDOR: "muted", Stage.TO_SIGN: "good"}


def board_columns(settings: Settings) -> list[TableColumn[BoardRow]]:
    return [
        TableColumn("Language", lambda row: row.title),
        TableColumn("Delivery", _name, 12),
        TableColumn("Vendor", lambda row: row.status and row.status.facts.delivery.vendor, 12),
        TableColumn("Round", lambda row: (row.status and row.status.facts.round) or None, 2, "d"),
        TableColumn(
            "Rated",
            _coverage,
            5,
            ".0%",
            help="The share of segments that have a DA score. It opens the others",
        ),
        TableColumn(
            SCORES,
            lambda row: histogram(row.histogram, settings),
            13,
            sort_key=_mean_bin,
            help="Segments by mean score, from 0 on the left to 100",
        ),
        _count("Defective", "bad", f"A mean score below {settings.defective_below:g}"),
        _count("Suspect", "warning", f"A mean score below {settings.suspect_below:g}, and not defective"),
        _count("Errors", "bad", "Segments in which a check found an error"),
        _count("Warnings", "warning", "Segments on which a check has a warning"),
        TableColumn(POST_EDITING, _post_editing, 12, help="The estimated share, or the verdict"),
        _count("Repairs", "accent", "Open repairs: to send, with the vendor, disputed or not checked yet"),
        TableColumn(NEXT_STEP, _next_step, 23),
    ]


def _name(row: BoardRow) -> Cell:
    return (
        counted(len(row.statuses), "delivery", "deliveries")
        if row.is_group
        else name_by_its_end(row.deliveries[0].name)
    )


def _coverage(row: BoardRow) -> float:
    """Rounding never makes it all or none."""
    share = 1 - row.counts["unscored"] / row.counts["all"]
    return min(max(share, 0.01), 0.99) if 0 < share < 1 else share


def _mean_bin(row: BoardRow) -> float | None:
    rated = sum(row.histogram)
    return sum(place * count for place, count in enumerate(row.histogram)) / rated if rated else None


def _count(title: str, meaning: str, explanation: str) -> TableColumn[BoardRow]:
    key = FILTER_OF_COLUMN[title]
    return TableColumn(
        title,
        lambda row: [Pill(f"{row.counts[key]:,}", meaning)] if row.counts[key] else None,
        5,
        sort_key=lambda row: row.counts[key],
        help=explanation,
    )


def _post_editing(row: BoardRow) -> Cell:
    if not row.status:
        return [Pill(f"{flagged:,} flagged", "machine")] if (flagged := row.counts["post-edited"]) else None
    found = row.status.facts.post_editing
    if found.verdict.accuses:
        return [Pill(f"{found.share:.0%} from MT", "machine")]
    if found.verdict in _VERDICT_MEANINGS:
        return [Pill(found.verdict.label, _VERDICT_MEANINGS[found.verdict])]
    return [Pill(f"{marked:,} marked MT", "machine")] if (marked := row.counts["declared-mt"]) else None


def _next_step(row: BoardRow) -> Cell:
    if not row.status:
        return f"{sum(bool(each.sign_off) for each in row.statuses):,} signed off"
    if signed := row.status.sign_off:
        return [Pill("✓ Signed off, overridden" if signed.overridden else "✓ Signed off", "good")]
    step = row.status.next_step
    return [Pill(step.text, _STAGE_MEANINGS.get(step.stage, "accent"))]
