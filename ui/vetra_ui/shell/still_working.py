"""The question before she leaves a project in which work is going on."""

from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog


class StillWorking(Dialog):
    def __init__(self, session: Session) -> None:
        self._run = session.run
        self._state = label(
            "Vetra is still working on this project. If you stop now, that work is not saved."
        )
        super().__init__(session.window, "Vetra", self._state, action="Stop the work")
        session.run.busy_changed.connect(self._follow_work)

    def _follow_work(self) -> None:
        if not self._run.has_jobs:
            self._state.setText("The work has ended.")
            self.action_button.setText("Close the project")
