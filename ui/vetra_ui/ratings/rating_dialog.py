"""Rating segments one after another, blind: no vendor, no earlier score and no finding is shown."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QLineEdit, QSizePolicy

from vetra.languages import language_name
from vetra.model import Decision, Segment
from vetra.review_terms import MQM_CATEGORIES, MQM_PENALTIES, Verdict
from vetra.workflows.decisions import decide
from vetra.workflows.ratings.rating import OwnRating, RatingPage, RatingTask, rate, rating_page
from vetra_ui.ratings.slider import ScoreSlider
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, card, column, label, row, scrolling
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog, form
from vetra_ui.widgets.marked_text import MarkedText, MarkedTextView
from vetra_ui.widgets.table import Table

_KEYS = "Type a score or use the arrow keys, then press Enter. Each score is saved as you go."
_DOCUMENT_COLUMNS: list[TableColumn[Segment]] = [
    TableColumn("Line", lambda segment: segment.line, 6, "d"),
    TableColumn("The document", MarkedText.source_of),
    TableColumn("Its translation", MarkedText.target_of),
]


def rate_segments(session: Session, segment_ids: Sequence[int]) -> None:
    if segment_ids:
        RatingDialog(session, [RatingTask(segment_id) for segment_id in segment_ids]).open()


class RatingDialog(Dialog):
    def __init__(self, session: Session, tasks: Sequence[RatingTask]) -> None:
        self._session, self._tasks = session, tasks
        self._position = 0
        self._given: dict[int, OwnRating] = {}
        self._page: RatingPage | None = None
        self._shown_at = 0.0

        self.progress, self._value = label(role="heading", wrap=False), label(role="title", wrap=False)
        self._value.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self._value.setFixedWidth(self._value.fontMetrics().horizontalAdvance("0") * 7)
        self.rater, self.comment = QLineEdit(session.project.author), QLineEdit()
        self.severity, self.category = QComboBox(), QComboBox()
        self.severity.addItems(["none", *MQM_PENALTIES])
        self.category.addItems(MQM_CATEGORIES)
        self.slider = ScoreSlider()
        self.document = Table("The document", _DOCUMENT_COLUMNS, lines=2)
        self.document.setSortingEnabled(False)
        self.document.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.source, self.target = MarkedTextView(name="Source"), MarkedTextView(name="Translation")
        self._languages = label(role="muted"), label(role="muted")
        self._back = button("Back", partial(self._move, -1))
        super().__init__(session.window, "Rate", action="Save and next")
        self._lay_out()

        self.slider.changed.connect(self._update_controls)
        self.severity.currentIndexChanged.connect(self._update_controls)
        # As large as the window, whose scores and names it hides.
        self.resize(session.window.size())
        self._move(0)

    def accept(self) -> None:
        if self.slider.score is None or not self._page:
            return
        marked = self.severity.currentIndex() > 0
        if (earlier := self._given.get(self._position)) and earlier.severity and not marked:
            reopen = partial(decide, segment_ids=[self._page.segment.id], decided=Decision(Verdict.UNDECIDED))
            self._session.run.change(reopen)
        given = self._given[self._position] = OwnRating(
            self.slider.score,
            self.rater.text(),
            self.comment.text().strip(),
            self.category.currentText() if marked else None,
            self.severity.currentText() if marked else None,
            time.monotonic() - self._shown_at,
        )
        task = replace(self._tasks[self._position], version_id=self._page.segment.version_id)
        self._session.run.change(partial(rate, task=task, given=given))
        self._move(1)

    def _lay_out(self) -> None:
        sides = [
            card(language, scrolling(column(text, STRETCH)))
            for language, text in zip(self._languages, (self.source, self.target), strict=True)
        ]
        for side in sides:
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        heading = row(self.progress, STRETCH, form({"&Rater": self.rater}))
        marks = row(
            form({"&Error": self.severity}),
            form({"&Category": self.category}),
            form({"Co&mment": self.comment}),
            spacing=16,
        )
        marks.setStretch(2, 1)
        self.body.addLayout(heading)
        self.body.addWidget(self.document, 5)
        self.body.addLayout(row(*sides), 4)
        question = label("How well does the translation carry the meaning of the source?", "heading")
        self.body.addWidget(card(question, row(self._value, self.slider), marks, label(_KEYS, "muted")))
        self.buttons.addButton(self._back, QDialogButtonBox.ButtonRole.ResetRole)
        self.buttons.addButton(button("Skip", partial(self._move, 1)), QDialogButtonBox.ButtonRole.ResetRole)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")

    def _move(self, step: int) -> None:
        self._position += step
        self._page = None
        if self._position == len(self._tasks):
            super().accept()
            return
        given = self._given.get(self._position)
        self.slider.show_score(round(given.score) if given else None)
        self.comment.setText(given.comment if given else "")
        self.severity.setCurrentText((given and given.severity) or "none")
        self.category.setCurrentText((given and given.category) or MQM_CATEGORIES[0])
        self.slider.setFocus()
        self._session.run.query(self, partial(rating_page, task=self._tasks[self._position]), self._present)

    def _present(self, page: RatingPage) -> None:
        self._page, self._shown_at = page, time.monotonic()
        segment = page.segment
        self.progress.setText(f"Segment {self._position + 1:,} of {len(self._tasks):,}")
        self._languages[0].setText(f"Source · {language_name(segment.delivery.source_lang)}")
        self._languages[1].setText(f"Translation · {language_name(segment.delivery.lang)}")
        self.source.show_text(MarkedText.source_of(segment))
        self.target.show_text(MarkedText.target_of(segment))
        self.document.show_rows(page.document)
        self.document.selectRow(page.document.index(segment))
        self.document.scrollTo(self.document.currentIndex(), Table.ScrollHint.PositionAtCenter)
        self._update_controls()

    def _update_controls(self) -> None:
        score = self.slider.score
        self._value.setText("–" if score is None else str(score))
        self.action_button.setEnabled(score is not None)
        self.action_button.setText("Save" if self._position == len(self._tasks) - 1 else "Save and next")
        self.category.setEnabled(self.severity.currentIndex() > 0)
        self._back.setEnabled(self._position > 0)
