"""What came back, row by row, before it is applied."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QComboBox, QLabel

from vetra.errors import Cancelled, VetraError
from vetra.formats.decoding import ENCODINGS
from vetra.repairs.values import Outcome
from vetra.wording import counted, listed
from vetra.workflows.repairs.applying import apply_returns
from vetra.workflows.repairs.return_plan import ReturnLine, ReturnPlan
from vetra.workflows.repairs.returning import read_returns
from vetra_ui.repairs.looks import before_and_after, outcome_pill
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, label, row
from vetra_ui.widgets.cells import Cell, TableColumn
from vetra_ui.widgets.dialogs import Dialog, choose_files, form
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_MOST_REMARKS = 4
_Numbered = tuple[int, ReturnLine]


def choose_returned_files(session: Session) -> None:
    if paths := choose_files(session.window, "Choose the workbooks or files that came back"):
        read_back(session, paths)


def read_back(
    session: Session, paths: Sequence[Path], delivery_name: str | None = None, encoding: str | None = None
) -> None:
    def refused(error: VetraError) -> None:
        if not isinstance(error, Cancelled):
            _RefusalDialog(session, paths, error).open()

    work = partial(read_returns, paths=paths, delivery_name=delivery_name, encoding=encoding)
    session.run.job("Reading repairs", work, lambda plan: ReturnDialog(session, plan).open(), refused)


class _RefusalDialog(Dialog):
    """Says why, and takes the two things that she may know better."""

    def __init__(self, session: Session, paths: Sequence[Path], error: VetraError) -> None:
        delivery, encoding = QComboBox(), QComboBox()
        for choice in delivery, encoding:
            choice.addItem("Work it out", None)
        for each in session.deliveries:
            delivery.addItem(each.name, each.name)
        for code, name in ENCODINGS.items():
            encoding.addItem(name, code)
        fields = form({"A whole file of &delivery": delivery, "&Encoding": encoding})
        message = label("\n".join(str(error).split("\n")[:_MOST_REMARKS]))
        super().__init__(session.window, "Nothing was read", message, fields, action="Try again")
        self.accepted.connect(
            lambda: read_back(session, paths, delivery.currentData(), encoding.currentData())
        )


class ReturnDialog(Dialog):
    def __init__(self, session: Session, plan: ReturnPlan) -> None:
        self._session, self._plan = session, plan
        self._taken: dict[int, int] = {}  # by segment, the position of the held line that she wants used
        self.lines = Table("Returned rows", self._columns(), lines=3, opened=lambda *_: self._toggle())
        self._take = button("Use the held text, or hold it again", self._toggle)
        self._take.setEnabled(False)
        self.lines.selectionModel().selectionChanged.connect(self._enable_taking)
        groups = _groups(plan)
        chips = [
            button(f"{title}  {len(lines):,}", partial(self._show, lines), "chip")
            for title, lines in groups.items()
            if lines or title == "All"
        ]
        advice = label(
            "Each repair becomes a new, unscored version. Undo takes the whole import back.",
            "muted",
            wrap=False,
        )
        footer = row(advice, STRETCH, *([self._take] if groups["Held"] else []))
        super().__init__(
            session.window,
            "Read repairs back",
            *_notices(plan),
            row(*chips, STRETCH),
            self.lines,
            footer,
            action="Apply",
        )
        exclusive = QButtonGroup(self)
        for chip in chips:
            chip.setCheckable(True)
            exclusive.addButton(chip)
        chips[0].click()
        self.accepted.connect(self._apply)
        self.lines.setFocus()
        self.resize(1200, 660)

    def _columns(self) -> list[TableColumn[_Numbered]]:
        return [
            TableColumn("Outcome", self._pills, 12),
            TableColumn("Segment", lambda each: each[1].place, 18, sort_key=lambda each: each[0]),
            TableColumn("Before", lambda each: _texts(each[1])[0]),
            TableColumn("After", lambda each: _texts(each[1])[1]),
            TableColumn("Vendor comment", lambda each: each[1].reading.answer.comment, 22),
            TableColumn("Notes", lambda each: " ".join(each[1].notes), 30),
        ]

    def _pills(self, numbered: _Numbered) -> list[Pill]:
        position, line = numbered
        pills = [outcome_pill(line.reading.outcome)]
        if line.target and line.is_held:
            taken = self._taken.get(line.target.segment_id) == position
            pills.append(Pill("Text used", "good") if taken else Pill("Text held", "warning"))
        return pills + ([Pill("Doubtful", "warning")] if line.concerns else [])

    def _show(self, lines: list[_Numbered]) -> None:
        self.lines.show_rows(lines)
        self._name_action()

    def _enable_taking(self) -> None:
        self._take.setEnabled(any(line.is_held for _, line in self.lines.selected_rows()))

    def _toggle(self) -> None:
        for position, line in self.lines.selected_rows():
            if line.target and line.is_held and self._taken.pop(line.target.segment_id, None) != position:
                self._taken[line.target.segment_id] = position
        self.lines.viewport().update()
        self._name_action()

    def _name_action(self) -> None:
        repairs = {line.target.segment_id for line in self._plan.lines if line.target and line.is_repair}
        self.action_button.setText(f"Apply, with {counted(len(repairs | set(self._taken)), 'repair')}")
        self.action_button.setEnabled(self._plan.brings_news or bool(self._taken))

    def _apply(self) -> None:
        session, plan = self._session, self._plan.taking(self._taken.values())

        def applied(_: None) -> None:
            delivery_id = next((line.target.delivery.id for line in plan.lines if line.target), None)
            session.show_screen("Repairs", delivery_id)
            session.say(f"Read back: {plan.summary}.")

        session.run.job("Checking the repairs", partial(apply_returns, plan=plan), applied)


def _groups(plan: ReturnPlan) -> dict[str, list[_Numbered]]:
    filters: dict[str, Callable[[ReturnLine], bool]] = {
        "All": lambda line: True,
        **{each.capitalize(): partial(_has_outcome, each) for each in Outcome},
        "Doubtful": lambda line: bool(line.concerns),
        "Held": lambda line: line.is_held,
    }
    return {
        title: [each for each in enumerate(plan.lines) if keeps(each[1])] for title, keeps in filters.items()
    }


def _notices(plan: ReturnPlan) -> list[QLabel]:
    remarks = [*plan.refusals, *plan.remarks]
    if not plan.brings_news:
        remarks.append("There is nothing new in this.")
    text = listed(remarks, _MOST_REMARKS) if len(remarks) > _MOST_REMARKS else "\n".join(remarks)
    return [label(text, "notice")] if remarks else []


def _has_outcome(outcome: Outcome, line: ReturnLine) -> bool:
    return line.reading.outcome is outcome


def _texts(line: ReturnLine) -> tuple[Cell, Cell]:
    text = line.reading.answer.text
    return before_and_after(line.target.current, text, line.target.delivery) if line.target else (None, text)
