"""Recording what a realignment did to a delivery."""

from collections.abc import Iterator

from vetra.alignment.steps import Realignment, Row
from vetra.checks.findings import Finding, whole
from vetra.checks.names import REALIGNED
from vetra.wording import counted, listed
from vetra.workflows.checks.recording import replace_findings
from vetra.workflows.texts import all_deliveries
from vetra_db.change import Change


def record_realignment(change: Change, delivery_id: int, fix: Realignment) -> None:
    """Flag the lines that were rebuilt, and keep the text of those that were set aside."""
    (delivery,) = (each for each in all_deliveries(change.connection) if each.id == delivery_id)
    replace_findings(change, delivery, _findings(fix), REALIGNED.__eq__)


def _findings(fix: Realignment) -> Iterator[Finding]:
    steps = listed([fix.describe(step).lower() for step in fix.steps], most=3)
    summary = (
        f"The file had {counted(len(fix.delivered), 'line')} for {len(fix.sources):,}. The fix: {steps}."
    )
    aside = "".join(f"\nLine {line + 1:,}, set aside: {text}" for line, text in fix.set_aside.items())
    yield Finding(REALIGNED, None, "warning" if aside else "note", summary + aside)
    for line, row in enumerate(fix.rows):
        if row.steps and row.lines:
            yield Finding(REALIGNED, line, "warning", _origin(row), whole(row.text))


def _origin(row: Row) -> str:
    numbers = listed([f"{line + 1:,}" for line in row.lines])
    made = (
        f"Lines {numbers} of the file were merged"
        if len(row.lines) > 1
        else f"Line {numbers} of the file was split"
    )
    return f"{made} to make this one. Check that it fits its source."
