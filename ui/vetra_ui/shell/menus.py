"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from vetra_ui import preferences
from vetra_ui.shell import help_pages
from vetra_ui.shell.welcome import recent_projects
from vetra_ui.widgets.basics import caption

if TYPE_CHECKING:
    from vetra_ui.shell.main_window import MainWindow

_TEXT_SIZES = range(7, 25)


def fill_menus(window: "MainWindow") -> None:
    bar = window.menuBar()
    for old in bar.findChildren(QMenu):
        old.clear()
        old.deleteLater()
    bar.clear()
    _fill_file_menu(window, bar.addMenu("&File"))
    if window.project_actions:
        for title in ("Edit", "Segment", "Delivery", "Tools"):
            bar.addMenu(f"&{title}").addActions(window.project_actions.in_menu(title))
    _fill_view_menu(window, bar.addMenu("&View"))
    menu = bar.addMenu("&Help")
    _add(menu, "User guide", partial(help_pages.show_manual, window), "F1")
    _add(menu, "Keyboard shortcuts", partial(help_pages.show_shortcuts, window), "Ctrl+/")
    _add(menu, "About Vetra", partial(help_pages.show_about, window))


def _fill_file_menu(window: "MainWindow", menu: QMenu) -> None:
    def leaving(run: Callable[[], object]) -> Callable[[], None]:
        return partial(window.leave_project, run)

    _add(menu, "New project…", leaving(window.new_project), "Ctrl+N")
    _add(menu, "Open a project…", leaving(window.browse), "Ctrl+O")
    recent = menu.addMenu("Recent projects")
    for path in recent_projects():
        _add(recent, str(path), leaving(partial(window.open_project, path)))
    recent.setEnabled(not recent.isEmpty())
    _add(menu, "Open the demo", leaving(window.try_demo))
    if window.project_actions:
        menu.addSeparator()
        menu.addActions(window.project_actions.in_menu("File"))
        menu.addSeparator()
        _add(menu, "Close the project", leaving(window.close_project), "Ctrl+W")
    _add(menu, "Quit", window.close, "Ctrl+Q")


def _fill_view_menu(window: "MainWindow", menu: QMenu) -> None:
    def prefer(preference: preferences.Preference[Any], value: object) -> None:
        preference.set(value)
        window.restyle()

    def resize_text(by: int) -> None:
        if (size := preferences.TEXT_SIZE.get() + by) in _TEXT_SIZES:
            prefer(preferences.TEXT_SIZE, size)

    if workspace := window.workspace:
        for number, title in enumerate(workspace.titles, 1):
            _add(menu, title, partial(workspace.show_screen, title), f"Ctrl+{number % 10}")
        menu.addSeparator()
        _add(menu, "Next delivery", partial(workspace.picker.step, 1), "Ctrl+]")
        _add(menu, "Previous delivery", partial(workspace.picker.step, -1), "Ctrl+[")
        menu.addSeparator()
    _add(menu, "Larger text", partial(resize_text, 1), "Ctrl+=")
    _add(menu, "Smaller text", partial(resize_text, -1), "Ctrl+-")
    choices: dict[str, tuple[preferences.Preference[Any], dict[str, object]]] = {
        "Theme": (preferences.THEME, {"Like the system": "system", "Light": "light", "Dark": "dark"}),
        "Lines per row": (preferences.LINES_PER_ROW, {str(lines): lines for lines in (1, 2, 3, 4, 6, 8)}),
    }
    for title, (preference, values) in choices.items():
        submenu = menu.addMenu(title)
        group = QActionGroup(submenu)
        for text, value in values.items():
            action = group.addAction(_add(submenu, text, partial(prefer, preference, value)))
            action.setCheckable(True)
            action.setChecked(preference.get() == value)


def _add(menu: QMenu, title: str, run: Callable[[], object], shortcut: str = "") -> QAction:
    action = menu.addAction(caption(title))
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(lambda: run())
    return action
