"""Messages, questions, forms and file choosers."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QMessageBox, QWidget

from vetra.workflows.project import SUFFIX
from vetra_ui import preferences
from vetra_ui.widgets.basics import Item, column, label

PROJECT_FILES = f"Vetra projects (*{SUFFIX})"
WORKBOOKS = "Excel workbooks (*.xlsx)"

_Button = QDialogButtonBox.StandardButton
_WINDOW_FRAME = QSize(16, 40)


def fit_to_screen(window: QWidget) -> None:
    window.resize(window.size().boundedTo(window.screen().availableSize() - _WINDOW_FRAME))


def tell(
    parent: QWidget | None, message: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning
) -> QMessageBox:
    box = QMessageBox(icon, "Vetra", message, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def confirm(parent: QWidget, question: str, action: str, confirmed: Callable[[], object]) -> "Dialog":
    dialog = Dialog(parent, "Vetra", label(question), action=action)
    dialog.accepted.connect(lambda: confirmed())
    dialog.open()
    return dialog


class Dialog(QDialog):
    """Contents above Cancel and a named action, or above Close. Show it with `open()`, never `exec()`."""

    def __init__(self, parent: QWidget, title: str, *contents: Item, action: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel if action else _Button.Ok)
        self.action_button = self.buttons.button(_Button.Ok)
        self.action_button.setText(action or "Close")
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.body = column(*contents, spacing=10)
        self.setLayout(column(self.body, self.buttons, spacing=14, margin=16))

    def showEvent(self, event: QShowEvent) -> None:
        fit_to_screen(self)
        super().showEvent(event)


def form(fields: dict[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    for title, field in fields.items():
        field.setAccessibleName(title.replace("&", ""))
        layout.addRow(title, field)
    return layout


def choose_files(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, preferences.LAST_FOLDER.get(), kinds)
    return [path for name in names if (path := _remembered(name))]


def choose_file(parent: QWidget, title: str, kinds: str = "") -> Path | None:
    return _remembered(QFileDialog.getOpenFileName(parent, title, preferences.LAST_FOLDER.get(), kinds)[0])


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, preferences.LAST_FOLDER.get()))


def choose_place_to_save(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """It has already asked about overwriting the path that it returns."""
    suggestion = str(Path(preferences.LAST_FOLDER.get(), name))
    path = _remembered(QFileDialog.getSaveFileName(parent, title, suggestion, kinds)[0])
    # In "Report v1.2", what follows the dot is no extension.
    if not path or path.suffix.lower() in re.findall(r"\*(\.\w+)", kinds):
        return path
    completed = path.with_name(path.name + Path(name).suffix)
    return choose_place_to_save(parent, title, completed.name, kinds) if completed.exists() else completed


def _remembered(name: str) -> Path | None:
    if not name:
        return None
    preferences.LAST_FOLDER.set(str(Path(name).parent))
    return Path(name)
