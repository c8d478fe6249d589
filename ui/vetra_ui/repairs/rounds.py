"""What was said about a segment in a round: the reason, the vendor's answer and her ruling."""

from vetra.metrics.effort import effort
from vetra.model import Delivery, Segment
from vetra.repairs.values import Outcome
from vetra.workflows.project import Project
from vetra.workflows.repairs.batches import BatchRow, segment_rounds
from vetra_ui.parts import DetailSection
from vetra_ui.repairs.looks import before_and_after, source_text
from vetra_ui.widgets.basics import Item, label, refill
from vetra_ui.widgets.marked_text import MarkedTextView


class RoundsSection(DetailSection):
    title = "With the vendor"

    @staticmethod
    def load(project: Project, segment: Segment) -> list[BatchRow]:
        return segment_rounds(project, segment.id)

    def present(self, segment: Segment, loaded: list[BatchRow]) -> None:
        items: list[Item] = []
        for each in loaded:
            items += [label(f"Round {each.round}: {each.outcome or 'sent'}", "muted"), *_exchange(each)]
        refill(self, *items, spacing=3)


def in_full(row: BatchRow, delivery: Delivery) -> list[Item]:
    before, after = before_and_after(row.sent, row.answer, delivery)
    items: list[Item] = [label(f"Line {row.line} of {row.delivery_name}", "heading"), *_exchange(row)]
    items += [label(message, "warning") for message in row.findings]
    items += [label("Source", "muted"), MarkedTextView(source_text(row.source, delivery), "Source")]
    items += [label("As sent", "muted"), MarkedTextView(before, "As sent")]
    if row.answer:
        edited = f"As repaired · HTER {effort(row.sent, row.answer).hter:.2f}"
        title = edited if row.outcome is Outcome.REPAIRED else "The vendor's text, which was not used"
        items += [label(title, "muted"), MarkedTextView(after, title)]
    return [*items, label("Why it went out", "muted"), label(row.reason)] if row.reason else items


def _exchange(row: BatchRow) -> list[Item]:
    said = [f"Vendor: {row.comment}" if row.comment else "", row.ruling_text]
    return [*(label(text) for text in said if text), *(label(note, "warning") for note in row.notes)]
