"""The dialog of checks, own rules and glossaries."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QPushButton, QTabWidget

from vetra.checks.names import Kind
from vetra.checks.rules import Rule
from vetra.checks.scope import covers
from vetra.workflows.checks import configuring, glossaries
from vetra.workflows.checks.configuring import CheckSetup, scope_name
from vetra.workflows.checks.glossaries import AddedGlossary, GlossarySummary
from vetra_ui.checks.findings_section import turn_off_for
from vetra_ui.checks.rule_dialog import RuleDialog, language_chooser
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, label, panel, row
from vetra_ui.widgets.cells import Row, TableColumn
from vetra_ui.widgets.dialogs import Dialog, choose_file, tell
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_GLOSSARY_FILES = "Glossaries (*.tbx *.xml *.xlsx *.xls *.ods *.csv *.tsv *.txt *.docx);;All files (*)"
_GLOSSARY_ADVICE = (
    "A TBX file, or a table with a column for each language, headed by its name or code. Terms that must "
    "not be used go in a column headed Forbidden, right after their language."
)
_CHECKING = "Checking again"


def show_setup(session: Session) -> None:
    SetupDialog(session).open()


def choose_glossary(session: Session) -> None:
    if path := choose_file(session.window, "Add a glossary", _GLOSSARY_FILES):
        add_glossary_file(session, path)


def add_glossary_file(session: Session, path: Path) -> None:
    def report(added: AddedGlossary) -> None:
        summary, reach, *left_out = added.report()
        if left_out or not added.applies_to:
            box = tell(session.window, f"{summary} {reach}", QMessageBox.Icon.Information)
            box.setDetailedText("\n".join(left_out))
        else:
            session.say(f"{summary} {reach}")

    session.run.job(f"Adding {path.name}", partial(glossaries.add_glossary, path=path), report)


class SetupDialog(Dialog):
    """Each change is made at once, and can be undone like any other."""

    def __init__(self, session: Session) -> None:
        self.tabs = QTabWidget()
        super().__init__(session.window, "Checks, rules and glossaries", self.tabs)
        self._session = session
        self._setup = CheckSetup([], [])
        self.language = language_chooser(session, session.delivery.lang if session.delivery else None)
        self.language.currentIndexChanged.connect(lambda: self.checks.show_rows(self._setup.kinds))
        self._add_checks_tab()
        self._add_rules_tab()
        self._add_glossaries_tab()
        self.resize(920, 600)
        session.changed.connect(self._load)
        self._load()

    def _add_checks_tab(self) -> None:
        columns: list[TableColumn[Kind]] = [
            TableColumn("Check", lambda kind: kind.name, 24),
            TableColumn(
                "State",
                lambda kind: [Pill("Off", "warning") if self._is_off(kind) else Pill("On", "good")],
                6,
            ),
            TableColumn("What it finds", lambda kind: kind.description),
            TableColumn(
                "Off for", lambda kind: ", ".join(map(scope_name, self._setup.disabled_in(kind.id))), 16
            ),
        ]
        self.checks = Table("Checks", columns, opened=lambda kind, _: self._switch(kind))
        switch = _acting_on(self.checks, "Turn on or off", self._switch)
        top = row(label("Language", wrap=False), self.language, STRETCH, switch)
        self.tabs.addTab(panel(column(top, self.checks, margin=10)), "Checks")

    def _add_rules_tab(self) -> None:
        columns: list[TableColumn[Rule]] = [
            TableColumn("Rule", lambda rule: rule.name, 24),
            TableColumn("Severity", lambda rule: rule.severity.capitalize(), 9),
            TableColumn("What it asks", lambda rule: rule.description),
        ]
        self.rules = Table("Your rules", columns, opened=lambda rule, _: self._edit(rule))
        actions = row(
            button("Add a rule…", lambda: self._edit(None), icon_name="add"),
            _acting_on(self.rules, "Change…", self._edit),
            _acting_on(self.rules, "Remove", lambda rule: self._remove(configuring.remove_rule, rule.name)),
            STRETCH,
        )
        advice = label("A rule forbids or requires a regular expression in the translation.", "muted")
        self.tabs.addTab(panel(column(actions, self.rules, advice, margin=10)), "Your rules")

    def _add_glossaries_tab(self) -> None:
        columns: list[TableColumn[GlossarySummary]] = [
            TableColumn("Glossary", lambda each: each.name, 30),
            TableColumn("Contents", str),
        ]
        self.glossaries = Table("Glossaries", columns)
        actions = row(
            button("Add a glossary…", lambda: choose_glossary(self._session), icon_name="add"),
            _acting_on(
                self.glossaries, "Remove", lambda each: self._remove(glossaries.remove_glossary, each.name)
            ),
            STRETCH,
        )
        self.tabs.addTab(
            panel(column(actions, self.glossaries, label(_GLOSSARY_ADVICE, "muted"), margin=10)), "Glossaries"
        )

    def _load(self) -> None:
        self._session.run.query(
            self,
            lambda project: (configuring.check_setup(project), glossaries.list_glossaries(project)),
            self._present,
        )

    def _present(self, loaded: tuple[CheckSetup, list[GlossarySummary]]) -> None:
        self._setup, summaries = loaded
        self.checks.show_rows(self._setup.kinds)
        self.rules.show_rows(self._setup.rules)
        self.glossaries.show_rows(summaries)

    def _is_off(self, kind: Kind) -> bool:
        lang = self.language.currentData()
        return any(
            scope is None or (lang and covers(scope, lang)) for scope in self._setup.disabled_in(kind.id)
        )

    def _switch(self, kind: Kind) -> None:
        lang = self.language.currentData()
        if self._is_off(kind):
            self._session.run.job(_CHECKING, partial(configuring.turn_on, check_id=kind.id, lang=lang))
        else:
            turn_off_for(self._session, lang, kind.id)

    def _edit(self, rule: Rule | None) -> None:
        RuleDialog(self._session, self, rule).open()

    def _remove(self, remove: Callable[..., None], name: str) -> None:
        self._session.run.job(_CHECKING, partial(remove, name=name))


def _acting_on(table: Table[Row], title: str, act: Callable[[Row], None]) -> QPushButton:
    """A button for the table's current row, which is enabled only while there is one."""
    made = button(title, lambda: act(table.rows[table.currentIndex().row()]))
    made.setEnabled(False)
    for changed in (table.selectionModel().currentRowChanged, table.model().modelReset):
        changed.connect(lambda *_: made.setEnabled(table.currentIndex().isValid()))
    return made
