"""Choosing a folder, and writing into it without overwriting unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from vetra.errors import Cancelled, VetraError
from vetra.saving import WouldOverwrite
from vetra_ui.session import Session
from vetra_ui.widgets.basics import button, row
from vetra_ui.widgets.dialogs import Dialog, choose_folder, confirm, tell


class FolderField(QWidget):
    """Starts at a folder of this name beside the project."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._beside = session.project.path.absolute().parent
        self.entry = QLineEdit(str(self._beside / f"{session.project.name} {name}"))
        self.entry.setAccessibleName("Folder")
        self.setFocusProxy(self.entry)
        self.setLayout(row(self.entry, button("Choose…", self._choose, icon_name="open")))

    @property
    def path(self) -> Path:
        return self._beside / Path(self.entry.text().strip()).expanduser()

    def _choose(self) -> None:
        if folder := choose_folder(self, "Choose a folder"):
            self.entry.setText(str(folder))


def write_files(
    session: Session, dialog: Dialog, title: str, work: Callable[..., Any], summary: Callable[[Any], str]
) -> None:
    """Run `work`, which takes `overwrite`. The dialog waits, hidden, so that a refusal loses no choice."""

    def attempt(overwrite: bool) -> None:
        dialog.hide()
        session.run.job(title, partial(work, overwrite=overwrite), succeeded, failed)

    def succeeded(result: Any) -> None:
        dialog.done(Dialog.DialogCode.Accepted)
        session.say(summary(result))

    def failed(error: VetraError) -> None:
        dialog.open()
        if isinstance(error, WouldOverwrite):
            confirm(dialog, str(error), "Overwrite", partial(attempt, True))
        elif not isinstance(error, Cancelled):
            tell(dialog, str(error))

    attempt(False)
