"""Running an import, asking what a score file leaves open, and accounting for what was not loaded."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from vetra.formats.values import SkippedRow
from vetra.workflows.importing.loading import FileReport, ImportReport, import_files
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra_ui.ratings.loading import QuestionDialog
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, card, column, label, scrolling
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog
from vetra_ui.widgets.table import Table


def without_options(message: str) -> str:
    """The window has a field wherever a message names a command's option."""
    return re.sub(r" \(--[a-z-]+\)", "", message)


def run_import(session: Session, files: Sequence[PlannedFile]) -> None:
    session.run.job("Importing", partial(import_files, files=files), partial(_conclude, session, files))


def _conclude(session: Session, files: Sequence[PlannedFile], report: ImportReport) -> None:
    session.say(report.summary)
    if report.delivery_ids:
        session.choose_delivery(report.delivery_ids[0])
    planned = {each.path: each for each in files}
    notable = [
        file
        for file in report.files
        if not file.question and (file.refusal or file.skipped or planned[file.path].role == Role.SCORES)
    ]
    if notable:
        ReportDialog(session, report.summary, notable).open()
    for file in report.files:
        if file.question:
            QuestionDialog(
                session, file.question, partial(_answered, session, planned[file.path], file.question.topic)
            ).open()


def _answered(session: Session, planned: PlannedFile, topic: str, answer: str) -> None:
    run_import(session, [replace(planned, answers=replace(planned.answers, **{topic: answer}))])


def _outcomes(file: FileReport) -> list[str]:
    return [f"Left out: {each}." for each in file.outcomes] if file.role == Role.LEFT_OUT else file.outcomes


class ReportDialog(Dialog):
    def __init__(self, session: Session, summary: str, files: Sequence[FileReport]) -> None:
        refusals = dict.fromkeys(without_options(file.refusal) for file in files if file.refusal)
        cards = [card(label(refusal, "bad")) for refusal in refusals] + [
            card(label(file.path.name, "heading"), *map(label, _outcomes(file)))
            for file in files
            if file.role in (Role.SCORES, Role.LEFT_OUT) and not file.refusal
        ]
        super().__init__(session.window, "Import", label(summary, "heading"))
        if cards:
            self.body.addWidget(scrolling(column(*cards, STRETCH)), 1)
        skipped = [(file.path.name, row) for file in files for row in file.skipped]
        self.resize(820, 460 if skipped else 260)
        if skipped:
            columns: list[TableColumn[tuple[str, SkippedRow]]] = [
                TableColumn("File", lambda each: each[0], 24),
                TableColumn("Place", lambda each: each[1].place, 18),
                TableColumn("Left out as", lambda each: each[1].reason),
            ]
            table = Table("Rows left out", columns)
            table.show_rows(skipped)
            self.body.addWidget(table, 1)
