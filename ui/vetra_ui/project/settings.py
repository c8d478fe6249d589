"""The settings dialog."""

from dataclasses import Field, fields
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit

from vetra.errors import VetraError
from vetra.settings import Settings
from vetra.workflows.configuring import change_settings
from vetra.workflows.project import default_author
from vetra.workflows.stored_settings import read_settings
from vetra_ui import preferences
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, form


class SettingsDialog(Dialog):
    def __init__(self, session: Session) -> None:
        current = read_settings(session.project)
        self.editors = {each.name: _editor(each, getattr(current, each.name)) for each in fields(current)}
        self._author = QLineEdit(session.project.author)
        self._problem = label(role="bad")
        self._session = session
        super().__init__(
            session.window,
            "Settings",
            label("This project", "heading"),
            form({each.metadata["label"]: self.editors[each.name] for each in fields(current)}),
            label("This computer", "heading"),
            form({"Your name in the history": self._author}),
            self._problem,
            action="Save",
        )

    def accept(self) -> None:
        values: dict[str, Any] = {name: _value(editor) for name, editor in self.editors.items()}
        try:
            settings = Settings(**values)
        except VetraError as error:
            self._problem.setText(str(error))
            return
        preferences.AUTHOR.set(self._author.text().strip())
        self._session.project.author = preferences.AUTHOR.get() or default_author()
        self._session.run.job("Applying the settings", partial(change_settings, settings=settings))
        super().accept()


def _editor(setting: Field[Any], value: float | bool) -> QCheckBox | QDoubleSpinBox:
    if isinstance(value, bool):
        box = QCheckBox()
        box.setChecked(value)
        return box
    decimals = 0 if isinstance(setting.default, int) else 2
    return QDoubleSpinBox(decimals=decimals, maximum=setting.metadata["highest"], value=value)


def _value(editor: QCheckBox | QDoubleSpinBox) -> float | bool:
    if isinstance(editor, QCheckBox):
        return editor.isChecked()
    return editor.value() if editor.decimals() else round(editor.value())


def edit_settings(session: Session) -> None:
    SettingsDialog(session).open()
