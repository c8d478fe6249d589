"""What this feature adds to the window."""

from vetra_ui.overview.board import BoardScreen
from vetra_ui.overview.lines_page import review_selected_line
from vetra_ui.overview.report_dialog import ReportDialog
from vetra_ui.overview.reviewers import HandOverDialog, choose_file_to_merge
from vetra_ui.overview.sign_off_dialog import ask_to_sign_off
from vetra_ui.overview.vendors import VendorsScreen
from vetra_ui.parts import Command, Feature

FEATURE = Feature(
    screens=[BoardScreen, VendorsScreen],
    commands=[
        Command(
            "File",
            "Report…",
            lambda session: ReportDialog(session).open(),
            shortcut="Ctrl+P",
            icon="report",
            in_header=True,
        ),
        Command("File", "Hand over to a colleague…", lambda session: HandOverDialog(session).open()),
        Command("File", "Merge a colleague's file…", choose_file_to_merge),
        Command("Segment", "This line in every language", review_selected_line, "selection", "L"),
        Command(
            "Delivery",
            "Sign off…",
            lambda session: ask_to_sign_off(session, [session.chosen_delivery]),
            "delivery",
            icon="accept",
        ),
    ],
)
