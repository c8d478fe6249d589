"""Writing a rule, with a live look at what it would flag."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget
from shiboken6 import isValid

from vetra.checks.findings import SEVERITIES
from vetra.checks.rules import Rule
from vetra.checks.scope import covers
from vetra.errors import VetraError
from vetra.languages import language_name
from vetra.model import Delivery
from vetra.wording import counted
from vetra.workflows.checks.configuring import save_rule, try_rule
from vetra.workflows.project import Project
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog, form
from vetra_ui.widgets.marked_text import MarkedText, highlighted
from vetra_ui.widgets.table import Table

_TYPING_PAUSE_MS = 250
_Flagged = tuple[int, MarkedText]


def language_chooser(session: Session, chosen: str | None) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName("Language")
    box.addItem("All languages", None)
    langs = {delivery.lang for delivery in session.deliveries} | ({chosen} if chosen else set())
    for lang in sorted(langs, key=language_name):
        box.addItem(language_name(lang), lang)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    return box


class RuleDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, editing: Rule | None) -> None:
        super().__init__(parent, "Change a rule" if editing else "Add a rule", action="Save")
        self._session, self._editing = session, editing
        start = editing or Rule("", "forbid", "")
        self.name = QLineEdit(start.name, placeholderText="Space before a comma")
        self.pattern = QLineEdit(start.target_pattern, placeholderText=r"\s,")
        self.source_pattern = QLineEdit(start.source_pattern, placeholderText="Leave empty for every line")
        self.kind = _choice({"must not match": "forbid", "must match": "require"}, start.kind)
        titles = ["Error: goes back to the vendor", "Warning: for you to review", "Note"]
        self.severity = _choice(dict(zip(titles, SEVERITIES, strict=True)), start.severity)
        self.language = language_chooser(session, start.lang)
        self.outcome = label(role="muted")
        columns: list[TableColumn[_Flagged]] = [
            TableColumn("Line", lambda flagged: flagged[0], 6, "d"),
            TableColumn("Translation", lambda flagged: flagged[1]),
        ]
        self.flagged = Table("Lines that the rule would flag", columns, lines=2)
        fields: dict[str, QWidget] = {
            "&Name": self.name,
            "The &translation": self.kind,
            "&Pattern": self.pattern,
            "Where the s&ource matches": self.source_pattern,
            "&Severity": self.severity,
            "&Language": self.language,
        }
        self.body.addLayout(form(fields))
        self.body.addWidget(self.outcome)
        self.body.addWidget(self.flagged, 1)
        self.resize(720, 560)
        self.pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.pause.timeout.connect(self._try)
        for field in (self.pattern, self.source_pattern):
            field.textChanged.connect(lambda: self.pause.start())
        for box in (self.kind, self.language):
            box.currentIndexChanged.connect(lambda: self.pause.start())
        self.name.setFocus()
        self._try()

    @property
    def rule(self) -> Rule:
        return Rule(
            self.name.text().strip(),
            self.kind.currentData(),
            self.pattern.text(),
            self.source_pattern.text(),
            self.severity.currentData(),
            self.language.currentData(),
        )

    def accept(self) -> None:
        self.setEnabled(False)
        work = partial(save_rule, rule=self.rule, replacing=self._editing.name if self._editing else None)
        self._session.run.job("Checking again", work, self._saved, self._refused)

    def _saved(self, count: int) -> None:
        self._session.say(f"The rule has {counted(count, 'finding')}.")
        if isValid(self):
            super().accept()

    def _refused(self, error: VetraError) -> None:
        if isValid(self):
            self.setEnabled(True)
            self.outcome.setText(str(error))

    def _try(self) -> None:
        rule = replace(self.rule, name=self.rule.name or "This rule")
        candidates = filter(None, [self._session.delivery, *self._session.deliveries])
        delivery = next((each for each in candidates if covers(rule.lang, each.lang)), None)
        if delivery and rule.target_pattern:
            self._session.run.query(self, partial(_tried, rule=rule, delivery=delivery), self._present)
        else:
            self._present(("Patterns mind letter case, unless they begin with (?i).", []))

    def _present(self, tried: tuple[str, list[_Flagged]]) -> None:
        self.outcome.setText(tried[0])
        self.flagged.show_rows(tried[1])


def _tried(project: Project, rule: Rule, delivery: Delivery) -> tuple[str, list[_Flagged]]:
    try:
        found = try_rule(project, rule, delivery)
    except VetraError as error:
        return str(error), []
    return f"It would flag {counted(len(found), 'line')} of {delivery.name}.", [
        (line, MarkedText(text, delivery.lang, delivery.script, highlights=highlighted(spans, "warning")))
        for line, text, spans in found
    ]


def _choice(values_by_title: dict[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    for title, value in values_by_title.items():
        box.addItem(title, value)
    box.setCurrentIndex(box.findData(chosen))
    return box
