"""The features' commands as actions, each enabled only while it can be used."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton

from vetra.workflows import history
from vetra.workflows.project import Project
from vetra_ui.parts import Command
from vetra_ui.session import Session
from vetra_ui.theme import icon
from vetra_ui.widgets.basics import button, caption

_UNDO = Command(
    "Edit", "Undo", lambda session: _reverse(session, "Undone", history.undo), "project", "Ctrl+Z", "undo"
)
_REDO = Command(
    "Edit",
    "Redo",
    lambda session: _reverse(session, "Redone", history.redo),
    "project",
    "Ctrl+Shift+Z",
    "redo",
)


class ProjectActions(QObject):
    def __init__(self, session: Session, commands: Sequence[Command]) -> None:
        super().__init__(session)
        self._session = session
        self.actions = {command: self._action(command) for command in (_UNDO, _REDO, *commands)}
        self.actions[_REDO].setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])

    def in_menu(self, menu: str) -> list[QAction]:
        return [action for command, action in self.actions.items() if command.menu == menu]

    def header_buttons(self) -> list[QPushButton]:
        return [self.button_for(command) for command in self.actions if command.in_header]

    def button_for(self, command: Command, role: str = "") -> QPushButton:
        action = self.actions[command]
        made = button(command.title, action.trigger, role, command.icon)
        action.enabledChanged.connect(made.setEnabled)
        made.setEnabled(action.isEnabled())
        return made

    def update(self, *, reviewing: bool) -> None:
        session = self._session
        has = {
            "project": True,
            "deliveries": session.deliveries,
            "delivery": session.delivery,
            "selection": reviewing,
        }
        for command, action in self.actions.items():
            action.setEnabled(bool(has[command.needs]))
        for command, step in ((_UNDO, session.index.state.to_undo), (_REDO, session.index.state.to_redo)):
            self.actions[command].setText(caption(f"{command.title}: {step[:70]}") if step else command.title)
            self.actions[command].setEnabled(bool(step))

    def _action(self, command: Command) -> QAction:
        action = QAction(caption(command.title), self)
        action.setShortcut(QKeySequence(command.shortcut))
        if command.icon:
            action.setIcon(icon(command.icon))
        action.triggered.connect(partial(self._run, command))
        return action

    def _run(self, command: Command, _checked: bool = False) -> None:
        if command.needs == "selection" and not len(self._session.selected_ids()):
            self._session.say("Select a segment first.")
        else:
            command.run(self._session)


def _reverse(session: Session, outcome: str, reverse: Callable[[Project], str]) -> None:
    session.run.change(reverse, lambda description: session.say(f"{outcome}: {description}"))
