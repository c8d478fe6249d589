"""Loading score files: the questions on the way, and the account of every row at the end."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject

from vetra.assessment.questions import Answers, Choice, Question
from vetra.errors import Cancelled, VetraError
from vetra.wording import listed
from vetra.workflows.ratings.adding import ScoreReport, add_scores
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, card, column, label, scrolling
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog, choose_files
from vetra_ui.widgets.table import Table

_KINDS = "Scores (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.zip);;All files (*)"


def choose_scores(session: Session) -> None:
    if paths := choose_files(session.window, "Add scores", _KINDS):
        load_scores(session, paths)


def load_scores(session: Session, paths: Sequence[Path]) -> None:
    _Loading(session).load(paths, Answers())


class _Loading(QObject):
    """All files in one step if that works. Otherwise one at a time, each with answers of its own."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._waiting: list[Path] = []
        self._reports: list[ScoreReport] = []
        self._refusals: list[str] = []

    def load(self, paths: Sequence[Path], answers: Answers) -> None:
        work = partial(add_scores, paths=paths, answers=answers)
        self._session.run.job("Adding scores", work, self._go_on, partial(self._stopped, paths, answers))

    def _stopped(self, paths: Sequence[Path], answers: Answers, error: VetraError) -> None:
        if isinstance(error, Cancelled):
            self._waiting.clear()
        elif len(paths) > 1:
            self._waiting += paths
        elif isinstance(error, Question):
            dialog = QuestionDialog(
                self._session,
                error,
                lambda answer: self.load(paths, replace(answers, **{error.topic: answer})),
            )
            dialog.rejected.connect(self._go_on)
            dialog.open()
            return
        else:
            self._refusals.append(str(error))
        self._go_on()

    def _go_on(self, reports: Sequence[ScoreReport] = ()) -> None:
        self._reports += reports
        if self._waiting:
            self.load([self._waiting.pop(0)], Answers())
            return
        if self._reports or self._refusals:
            ReportDialog(self._session, self._reports, self._refusals).open()
        self.deleteLater()


class QuestionDialog(Dialog):
    """No answer is chosen beforehand: it would be a guess."""

    def __init__(self, session: Session, question: Question, answered: Callable[[str], object]) -> None:
        columns: list[TableColumn[Choice]] = [TableColumn("Answer", lambda choice: choice.answer)]
        if explained := any(choice.explanation for choice in question.choices):
            columns = [
                replace(columns[0], width=24),
                TableColumn("Meaning", lambda choice: choice.explanation),
            ]
        self.choices = Table("Answers", columns, lines=1 + explained, opened=lambda *_: self.accept())
        self.choices.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.choices.show_rows(question.choices)
        super().__init__(
            session.window, "Add scores", label(question.text), self.choices, action="Add scores"
        )
        self.resize(820, 380)
        self.action_button.setEnabled(False)
        self.choices.selectionModel().selectionChanged.connect(
            lambda: self.action_button.setEnabled(bool(self.choices.selected_rows()))
        )
        self.accepted.connect(lambda: answered(self.choices.selected_rows()[0].answer))

    def accept(self) -> None:
        if self.choices.selected_rows():
            super().accept()


class _LeftOut(NamedTuple):
    file_name: str
    reason: str
    places: list[str]


class ReportDialog(Dialog):
    def __init__(self, session: Session, reports: Sequence[ScoreReport], refusals: Sequence[str]) -> None:
        cards = [card(label(refusal, "bad")) for refusal in refusals] + [
            card(
                label(f"{report.file_name} ({report.layout})", "heading"),
                *(label(f"{landing.delivery}: {landing.summary()}") for landing in report.landings),
            )
            for report in reports
        ]
        super().__init__(session.window, "Scores", scrolling(column(*cards, STRETCH)))
        left_out = [
            _LeftOut(report.file_name, *each) for report in reports for each in report.left_out.items()
        ]
        self.resize(940, 520 if left_out else 240)
        if left_out:
            columns: list[TableColumn[_LeftOut]] = [
                TableColumn("Rows", lambda each: len(each.places), 7, ","),
                TableColumn("Left out as", lambda each: each.reason),
                TableColumn("Where", lambda each: listed(each.places, 2), 30),
            ]
            if len(reports) > 1:
                columns.insert(0, TableColumn("File", lambda each: each.file_name, 20))
            table = Table("Rows left out", columns, opened=lambda each, _: self._list(each))
            table.show_rows(left_out)
            self.body.addWidget(table)
            self.body.addWidget(label("Double-click a reason to list its rows.", "muted"))

    def _list(self, left_out: _LeftOut) -> None:
        rows: Table[str] = Table("Rows", [TableColumn(left_out.file_name, str)])
        rows.setSortingEnabled(False)
        rows.show_rows(left_out.places)
        Dialog(self, "Rows left out", label(left_out.reason), rows).open()
