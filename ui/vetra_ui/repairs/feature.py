"""What this feature adds to the window."""

from pathlib import Path

from vetra.workflows.repairs.returning import has_come_back
from vetra_ui.parts import Command, Feature
from vetra_ui.repairs.export_dialog import export_repairs
from vetra_ui.repairs.release_dialog import ReleaseDialog
from vetra_ui.repairs.return_dialog import choose_returned_files, read_back
from vetra_ui.repairs.rounds import RoundsSection
from vetra_ui.repairs.screen import RepairsScreen
from vetra_ui.session import Session


def _take_files(session: Session, paths: list[Path]) -> bool:
    if taken := has_come_back(session.project, paths):
        read_back(session, paths)
    return taken


FEATURE = Feature(
    screens=[RepairsScreen],
    commands=[
        Command("File", "Export repairs…", export_repairs, shortcut="Ctrl+E", icon="export", in_header=True),
        Command("File", "Read repairs back…", choose_returned_files, shortcut="Ctrl+Shift+I", icon="import"),
        Command("File", "Release…", lambda session: ReleaseDialog(session).open()),
    ],
    sections=[RoundsSection],
    take_files=_take_files,
)
