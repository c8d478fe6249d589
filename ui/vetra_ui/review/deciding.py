"""The dialogs in which she sends segments back or corrects them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QTextEdit

from vetra.formats.inline import with_tags
from vetra.model import Decision, Segment
from vetra.review_terms import MQM_CATEGORIES, MQM_PENALTIES, Verdict
from vetra.wording import counted
from vetra.workflows.correcting import correct, replace_text
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, form
from vetra_ui.widgets.marked_text import MarkedText, MarkedTextView, set_up_editor


class RepairDialog(Dialog):
    def __init__(
        self, session: Session, count: int, last: Decision, decided: Callable[[Decision], None]
    ) -> None:
        self.category, self.severity, self.note = QComboBox(), QComboBox(), QLineEdit()
        self.category.addItems(MQM_CATEGORIES)
        self.severity.addItems(list(MQM_PENALTIES))
        self.category.setCurrentText(last.category or "")
        self.severity.setCurrentText(last.severity or "")
        fields = form(
            {"&Category": self.category, "&Severity": self.severity, "&Note to the vendor": self.note}
        )
        super().__init__(
            session.window, f"Mark {counted(count, 'segment')} for repair", fields, action="Mark for repair"
        )
        self.accepted.connect(lambda: decided(self._decision()))
        self.category.setFocus()

    def _decision(self) -> Decision:
        return Decision(
            Verdict.REPAIR, self.category.currentText(), self.severity.currentText(), self.note.text().strip()
        )


class CorrectionDialog(Dialog):
    def __init__(self, session: Session, segment: Segment) -> None:
        self.editor = QTextEdit(acceptRichText=False, tabChangesFocus=True)
        self.editor.setAccessibleName("Target")
        set_up_editor(self.editor, MarkedText.target_of(segment))
        self.editor.insertPlainText(with_tags(segment.target, segment.target_tags))
        advice = label("Your text becomes a new, unscored version, and is checked again.", "muted")
        source = MarkedTextView(MarkedText.source_of(segment), "Source")
        super().__init__(
            session.window, f"Correct line {segment.line}", source, self.editor, advice, action="Save"
        )
        self.editor.installEventFilter(self)
        self.editor.setFocus()
        self.resize(680, 280)
        self.accepted.connect(
            lambda: session.run.job(
                "Checking the correction", partial(correct, typed={segment.id: self._typed()})
            )
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter saves; Shift+Enter breaks the line."""
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event
        if (
            pressed
            and pressed.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not pressed.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.accept()
            return True
        return False

    def _typed(self) -> str:
        # `toPlainText` would turn no-break spaces into spaces.
        return self.editor.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


class ReplacementDialog(Dialog):
    def __init__(self, session: Session, segment_ids: list[int]) -> None:
        self.old, self.new = QLineEdit(), QLineEdit()
        title = f"Correct {counted(len(segment_ids), 'segment')}"
        super().__init__(
            session.window, title, form({"&Replace": self.old, "&With": self.new}), action="Replace"
        )
        self.old.setFocus()

        def replace() -> None:
            work = partial(replace_text, segment_ids=segment_ids, old=self.old.text(), new=self.new.text())
            session.run.job(
                "Correcting", work, lambda count: session.say(f"Corrected {counted(count, 'segment')}.")
            )

        self.accepted.connect(replace)
