"""How outcomes, and texts before and after a repair, are shown."""

from functools import lru_cache

from vetra.metrics.effort import changes
from vetra.model import Delivery
from vetra.repairs.values import Outcome
from vetra.text import Span
from vetra_ui.widgets.marked_text import MarkedText, highlighted
from vetra_ui.widgets.painting import Pill

_MEANINGS = {
    Outcome.REPAIRED: "good",
    Outcome.UNCHANGED: "muted",
    Outcome.DISPUTED: "accent",
    Outcome.MISSING: "warning",
    Outcome.STALE: "warning",
    Outcome.DUPLICATE: "muted",
    Outcome.UNKNOWN: "bad",
}


def outcome_pill(outcome: Outcome, count: int | None = None) -> Pill:
    return Pill(outcome.capitalize() if count is None else f"{count:,} {outcome}", _MEANINGS[outcome])


def source_text(text: str, delivery: Delivery) -> MarkedText:
    return MarkedText(text, delivery.source_lang, delivery.source_script)


@lru_cache(maxsize=256)
def before_and_after(before: str, after: str, delivery: Delivery) -> tuple[MarkedText, MarkedText]:
    """Words that went and words that came, and the space where something was put in."""
    lang, script = delivery.lang, delivery.script
    if not after:
        return MarkedText(before, lang, script), MarkedText("", lang, script)
    removed, insertions, added = changes(before, after)
    gaps = [Span(offset, offset + 1) for offset in insertions if before[offset : offset + 1].isspace()]
    return (
        MarkedText(before, lang, script, highlights=highlighted(removed, "bad") + highlighted(gaps, "good")),
        MarkedText(after, lang, script, highlights=highlighted(added, "good")),
    )
