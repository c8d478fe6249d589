"""What this feature adds to the window."""

from vetra_ui.metrics.dialogs import ask_for_column, choose_metric_scores
from vetra_ui.metrics.effort_page import EffortSection
from vetra_ui.metrics.exporting import ask_to_export_data_set
from vetra_ui.metrics.screen import MetricsScreen
from vetra_ui.parts import Command, Feature

FEATURE = Feature(
    screens=[MetricsScreen],
    commands=[
        Command("Tools", "Add a metric column…", ask_for_column, icon="columns"),
        Command("Tools", "Import COMET or BLEURT scores…", choose_metric_scores, "delivery"),
        Command("Tools", "Export a quality-estimation data set…", ask_to_export_data_set),
    ],
    sections=[EffortSection],
)
