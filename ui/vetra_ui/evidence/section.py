"""The detail pane's section on a flagged segment."""

from functools import partial

from vetra.marks import Mark
from vetra.model import Segment
from vetra.workflows.postedit.evidence import Example, example_of
from vetra.workflows.postedit.flags import Ruling
from vetra_ui.evidence.columns import marked_target
from vetra_ui.evidence.ruling import rule
from vetra_ui.parts import DetailSection
from vetra_ui.widgets.basics import STRETCH, button, label, refill, row
from vetra_ui.widgets.marked_text import MarkedTextView


class PostEditSection(DetailSection):
    title = "Post-editing"
    load = staticmethod(example_of)

    def present(self, segment: Segment, loaded: Example) -> None:
        confirmed = Mark.MT_CONFIRMED in segment.marks
        kind = "Unedited" if Mark.UNEDITED_MT in segment.marks else "Edited"
        finding = f"{kind} output of {loaded.engine}"
        rulings = [Ruling.REOPEN] if confirmed else [Ruling.CONFIRM, Ruling.DISMISS]
        buttons = [
            button(each.capitalize(), partial(rule, self.session, [segment.id], each)) for each in rulings
        ]
        refill(
            self,
            label(
                f"{finding}: confirmed"
                if confirmed
                else f"{finding}? Probability {segment.post_edit_probability:.0%}",
                "machine",
            ),
            MarkedTextView(marked_target(loaded), "Inherited wording"),
            label("Underlined: wording that only this engine has.", "muted"),
            row(*buttons, STRETCH),
            spacing=3,
        )
