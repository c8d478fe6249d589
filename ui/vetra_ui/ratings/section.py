"""The detail pane's section on a segment's ratings."""

from collections.abc import Iterable

from vetra.assessment.ratings import ErrorSpan
from vetra.model import Segment
from vetra.workflows.project import Project
from vetra.workflows.ratings.reading import Rating, ratings_of
from vetra_ui.parts import DetailSection
from vetra_ui.widgets.basics import Item, label, refill, tooltip
from vetra_ui.widgets.marked_text import Highlight


def error_highlights(errors: Iterable[ErrorSpan]) -> list[Highlight]:
    return [Highlight(span, "warning" if severity == "minor" else "bad") for span, severity in errors if span]


class RatingsSection(DetailSection):
    title = "Ratings"

    @staticmethod
    def load(project: Project, segment: Segment) -> list[Rating]:
        return ratings_of(project, segment.version_id)

    def present(self, segment: Segment, loaded: list[Rating]) -> None:
        items: list[Item] = []
        for rating in loaded:
            facts = [f"{rating.score:.4g}", rating.rater, f"z {rating.z:+.2f}", "excluded" * rating.excluded]
            line = label(" · ".join(filter(None, facts)), "muted" if rating.excluded else "")
            line.setToolTip(tooltip(f"From {rating.file_name}" if rating.file_name else "Given in Vetra"))
            items.append(line)
            remarks = [_described(error, segment.target) for error in rating.spans] + [rating.comment]
            if any(remarks):
                items.append(label("; ".join(filter(None, remarks)), "muted"))
        refill(self, *items, spacing=3)


def _described(error: ErrorSpan, text: str) -> str:
    # Isolated, so that right-to-left words stay between their quotation marks.
    what = f"“\u2068{text[slice(*error.span)]}\u2069”" if error.span else "something is missing"
    return f"{error.severity}: {what}"
