"""What this feature adds to the window."""

from vetra_ui.parts import Command, Feature
from vetra_ui.ratings.loading import choose_scores
from vetra_ui.ratings.raters_screen import RatersScreen
from vetra_ui.ratings.rating_dialog import rate_segments
from vetra_ui.ratings.section import RatingsSection
from vetra_ui.ratings.sending_dialog import send_delivery_for_rating, send_segments_for_rating
from vetra_ui.ratings.spot_check_screen import SpotCheckScreen

FEATURE = Feature(
    screens=[RatersScreen, SpotCheckScreen],
    commands=[
        Command("File", "Add scores…", choose_scores),
        Command(
            "Segment",
            "Rate…",
            lambda session: rate_segments(session, session.selected_ids().tolist()),
            "selection",
            "S",
        ),
        Command(
            "Segment",
            "Send for rating…",
            lambda session: send_segments_for_rating(session, session.selected_ids().tolist()),
            "selection",
        ),
        Command("Delivery", "Send the delivery for rating…", send_delivery_for_rating, "delivery"),
    ],
    sections=[RatingsSection],
)
