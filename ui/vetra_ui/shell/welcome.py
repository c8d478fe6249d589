"""The page that shows while no project is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from vetra_ui import preferences
from vetra_ui.theme import icon
from vetra_ui.widgets.basics import STRETCH, button, card, column, label, row

_MOST_RECENT = 8


def recent_projects() -> list[Path]:
    return [path for path in map(Path, preferences.RECENT_PROJECTS.get()) if path.is_file()]


def remember_project(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_projects()])
    preferences.RECENT_PROJECTS.set([str(each) for each in paths][:_MOST_RECENT])


class Welcome(QWidget):
    def __init__(
        self,
        *,
        try_demo: Callable[[], None],
        new_project: Callable[[], object],
        browse: Callable[[], None],
        open_project: Callable[[Path], object],
    ) -> None:
        super().__init__()
        logo = QLabel()
        logo.setPixmap(icon("vetra", "accent").pixmap(48))
        self.demo_button = button("Try the demo", try_demo, "primary", "play")
        choices = {
            self.demo_button: "A small, model-written project with something of every kind to find.",
            button(
                "New project…", new_project, icon_name="add"
            ): "Load your vendors' deliveries, or drop them here.",
            button("Open a project…", browse, icon_name="open"): "A project is one .vetra file.",
        }
        recent = [
            row(
                button(path.stem, partial(open_project, path), "link"),
                label(str(path.parent), "muted", wrap=False),
                STRETCH,
            )
            for path in recent_projects()
        ]
        page = column(
            STRETCH,
            row(logo, label("Vetra", "title"), STRETCH),
            label(
                "Check your vendors' translations, catch post-edited MT, and send back what needs repair.",
                "muted",
            ),
            row(*(_choice(action, advice) for action, advice in choices.items()), spacing=12),
            *([card(label("Recent projects", "heading"), *recent)] if recent else []),
            STRETCH,
            spacing=16,
        )
        self.setLayout(row(STRETCH, page, STRETCH))


def _choice(action: QWidget, advice: str) -> QWidget:
    made = card(action, label(advice, "muted"), STRETCH)
    made.setFixedWidth(made.fontMetrics().horizontalAdvance("0") * 30)
    return made
