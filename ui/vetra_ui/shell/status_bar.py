"""The last thing that happened, and the progress of long work."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, label, panel, row


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._activity = label(wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(220, 12)
        self._bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", session.run.cancel_job, "link")
        self._progress = panel(row(STRETCH, self._activity, self._bar, self.cancel_button))
        self.addPermanentWidget(self._progress)
        self.setMinimumHeight(self._progress.sizeHint().height() + 4)
        self.setSizeGripEnabled(False)
        self._progress.hide()
        self._session = session
        session.said.connect(self._say)
        session.run.progressed.connect(self._show_progress)
        session.run.job_ended.connect(self._progress.hide)
        session.run.cancelled.connect(lambda: self._say("Cancelled."))

    def _say(self, message: str) -> None:
        self.showMessage(message, 15_000)

    def _show_progress(self, activity: str, done: int, total: int) -> None:
        self._activity.setText(f"{activity}: {done:,} of {total:,}" if total else f"{activity}…")
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        self._progress.show()
