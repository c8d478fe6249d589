"""What this feature adds to the window."""

from vetra_ui.parts import Command, Feature
from vetra_ui.project import deliveries, history, settings

FEATURE = Feature(
    commands=[
        Command("Edit", "History…", history.show_history, "project", "Ctrl+H", "history"),
        Command("Edit", "Settings…", settings.edit_settings, "project", "Ctrl+,", "settings"),
        Command("Delivery", "Name, vendor and languages…", deliveries.edit_details, "delivery", icon="edit"),
        Command("Delivery", "Font for this language…", deliveries.choose_font, "delivery"),
        Command("Delivery", "Remove an engine's output…", deliveries.choose_engine_to_remove, "delivery"),
        Command("Delivery", "Remove this delivery…", deliveries.ask_to_remove, "delivery", icon="remove"),
    ]
)
