"""What the window remembers on this computer, whatever the project."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QByteArray, QSettings

Value = TypeVar("Value")


def _store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Vetra", "Vetra")


@dataclass(frozen=True)
class Preference(Generic[Value]):
    name: str
    default: Value

    def get(self) -> Value:
        value: Value = _store().value(self.name, self.default, type(self.default))  # type: ignore[assignment]
        return value

    def set(self, value: Value) -> None:
        _store().setValue(self.name, value)


AUTHOR = Preference("author", "")
THEME = Preference("theme", "system")
TEXT_SIZE = Preference("text_size", 10)
LINES_PER_ROW = Preference("lines_per_row", 3)
RECENT_PROJECTS: Preference[list[str]] = Preference("recent_projects", [])
LAST_FOLDER = Preference("last_folder", "")
WINDOW_GEOMETRY = Preference("window_geometry", QByteArray())
REVIEW_SPLIT = Preference("review_split", QByteArray())
TOGGLED_COLUMNS: Preference[list[str]] = Preference("toggled_columns", [])


def font_file(lang: str) -> Preference[str]:
    return Preference(f"font_files/{lang}", "")
