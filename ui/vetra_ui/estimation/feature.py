"""What this feature adds to the window."""

from vetra_ui.estimation.dialog import ask_to_estimate
from vetra_ui.estimation.screen import EstimateScreen
from vetra_ui.parts import Command, Feature

FEATURE = Feature(
    screens=[EstimateScreen],
    commands=[Command("Tools", "Estimate quality…", ask_to_estimate, icon="estimate")],
)
