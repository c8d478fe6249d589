"""What this feature adds to the window."""

from collections.abc import Sequence
from pathlib import Path

from vetra_ui.parts import Command, Feature
from vetra_ui.session import Session


def open_import(session: Session, paths: Sequence[Path] = ()) -> bool:
    from vetra_ui.importing.dialog import ImportDialog

    dialog = ImportDialog(session)
    dialog.open()
    dialog.add(paths)
    return True


def _export_view(session: Session) -> None:
    from vetra_ui.importing.view_export import export_view

    export_view(session)


FEATURE = Feature(
    commands=[
        Command(
            "File", "Import…", open_import, needs="project", shortcut="Ctrl+I", icon="import", in_header=True
        ),
        Command("File", "Export this view…", _export_view, icon="export"),
    ],
    take_files=open_import,
)
