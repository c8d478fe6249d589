"""What this feature adds to the window."""

from functools import partial

from vetra.workflows.postedit.flags import Ruling
from vetra_ui.evidence.comparing import compare_with_another
from vetra_ui.evidence.engine_sheets import get_engine_output, take_engine_sheets
from vetra_ui.evidence.report import ask_for_report
from vetra_ui.evidence.ruling import rule_on_selection
from vetra_ui.evidence.screen import EvidenceScreen
from vetra_ui.evidence.section import PostEditSection
from vetra_ui.parts import Command, Feature

FEATURE = Feature(
    screens=[EvidenceScreen],
    commands=[
        Command("Segment", "Confirm MT", partial(rule_on_selection, Ruling.CONFIRM), "selection", "M"),
        Command(
            "Segment",
            "Dismiss the post-edit flag",
            partial(rule_on_selection, Ruling.DISMISS),
            "selection",
            "Shift+M",
        ),
        Command(
            "Segment", "Reopen the post-edit flag", partial(rule_on_selection, Ruling.REOPEN), "selection"
        ),
        Command("Delivery", "Get engine output…", get_engine_output, "delivery"),
        Command("Delivery", "Compare with another delivery…", compare_with_another, "delivery"),
        Command("Delivery", "Evidence report…", ask_for_report, "delivery", icon="report"),
    ],
    sections=[PostEditSection],
    take_files=take_engine_sheets,
)
