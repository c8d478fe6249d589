"""Handing deliveries to a colleague, and merging their file back."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vetra.model import Delivery
from vetra.saving import safe_file_name
from vetra.wording import counted
from vetra.workflows.project import SUFFIX
from vetra.workflows.reviewers.handing_over import hand_over
from vetra.workflows.reviewers.merging import merge
from vetra.workflows.reviewers.plan import Contribution, Kind, MergePlan, State
from vetra.workflows.reviewers.reading import read_merge
from vetra_ui.session import Session
from vetra_ui.shell.delivery_picker import described
from vetra_ui.widgets.basics import STRETCH, button, label, refill, row
from vetra_ui.widgets.cells import Cell, TableColumn
from vetra_ui.widgets.dialogs import PROJECT_FILES, Dialog, choose_file, choose_place_to_save
from vetra_ui.widgets.marked_text import MarkedText, MarkedTextView
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_MEANINGS = {State.CONFLICT: "bad", State.NEW: "good", State.WITH_TEXT: "warning", State.OTHER_TEXT: "muted"}
_TAKE_THEIRS, _KEEP_MINE = "Take theirs", "Keep mine"
_MOST_REMARKS = 4


class HandOverDialog(Dialog):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._deliveries = sorted(session.deliveries, key=described)
        self.choices = QListWidget()
        self.choices.setAccessibleName("Deliveries to hand over")
        for each in self._deliveries:
            item = QListWidgetItem(described(each), self.choices)
            item.setCheckState(Qt.CheckState.Unchecked)
        advice = (
            "Your colleague gets a project file with these deliveries, their engine outputs, scores, "
            "findings and decisions. It names the raters, so it is not for a vendor."
        )
        super().__init__(
            session.window, "Hand over to a colleague", label(advice), self.choices, action="Save…"
        )
        self.resize(560, 520)
        self.action_button.setEnabled(False)
        self.choices.itemChanged.connect(lambda: self.action_button.setEnabled(bool(self._chosen())))
        self.accepted.connect(self._save)

    def _chosen(self) -> list[Delivery]:
        states = (self.choices.item(place).checkState() for place in range(self.choices.count()))
        return [
            each
            for each, state in zip(self._deliveries, states, strict=True)
            if state == Qt.CheckState.Checked
        ]

    def _save(self) -> None:
        session, name = (
            self._session,
            safe_file_name(f"{self._session.project.name} for a colleague") + SUFFIX,
        )
        if path := choose_place_to_save(session.window, "Save the colleague's project", name, PROJECT_FILES):
            work = partial(hand_over, deliveries=self._chosen(), path=path)
            session.run.job("Handing over", work, lambda _: session.say(f"Saved {path}"))


def choose_file_to_merge(session: Session) -> None:
    if path := choose_file(session.window, "Choose your colleague's project", PROJECT_FILES):
        preview_merge(session, path)


def preview_merge(session: Session, path: Path) -> None:
    session.run.job(
        "Comparing", partial(read_merge, path=path), lambda plan: MergeDialog(session, plan).open()
    )


class MergeDialog(Dialog):
    """Its table's rows are places in the plan."""

    def __init__(self, session: Session, plan: MergePlan) -> None:
        self._session, self._plan, found = session, plan, plan.contributions
        self._settled: dict[int, str] = {}
        self._conflicts = range(len(plan.having(State.CONFLICT)))
        columns: list[TableColumn[int]] = [
            TableColumn("Outcome", self._outcome, 13),
            TableColumn("Delivery", lambda place: found[place].delivery.name, 14),
            TableColumn("Line", lambda place: found[place].line, 5, "d"),
            TableColumn(
                "What",
                lambda place: (
                    f"{found[place].kind[0].upper()}{found[place].kind[1:]} by {found[place].author}"
                ),
                16,
            ),
            TableColumn("Theirs", lambda place: _side(found[place], found[place].theirs)),
            TableColumn("Mine", lambda place: _side(found[place], found[place].mine)),
        ]
        self.table = Table("Your colleague's work", columns, lines=2)
        self._detail, self._open = QWidget(), label(role="muted", wrap=False)
        choices = [button(choice, partial(self._settle, choice)) for choice in (_KEEP_MINE, _TAKE_THEIRS)]
        remarks = plan.remarks[:_MOST_REMARKS] + [f"And {len(plan.remarks) - _MOST_REMARKS} more."] * (
            len(plan.remarks) > _MOST_REMARKS
        )
        super().__init__(
            session.window,
            f"Merge {plan.file_name}",
            label(plan.summary, "heading"),
            *[label("\n".join(remarks), "notice")] * bool(remarks),
            *[self.table, self._detail] * bool(found),
            *([row(*choices, self._open, STRETCH)] if self._conflicts else []),
            action="Merge" if found else "",
        )
        if found:
            self.resize(1100, 640)
            self.body.setStretchFactor(self.table, 1)
            self.table.selectionModel().currentRowChanged.connect(self._show_segment)
            self._present()
            self.table.selectRow(0)
            self.accepted.connect(self._merge)

    def _outcome(self, place: int) -> Cell:
        state = self._plan.contributions[place].state
        return [
            Pill(self._settled[place], "accent")
            if place in self._settled
            else Pill(state.value, _MEANINGS[state])
        ]

    def _present(self) -> None:
        self.table.show_rows(range(len(self._plan.contributions)))
        unsettled = counted(len(self._conflicts) - len(self._settled), "conflict is", "conflicts are")
        self._open.setText(
            f"{unsettled} open. An open one leaves your side as it is, and shows again next time."
        )

    def _settle(self, choice: str) -> None:
        self._settled |= {place: choice for place in self.table.selected_rows() if place in self._conflicts}
        self._present()
        for position, place in enumerate(self.table.rows):
            if place in self._conflicts and place not in self._settled:
                self.table.selectRow(position)
                break

    def _show_segment(self) -> None:
        if (place := self.table.current_row()) is not None:
            each = self._plan.contributions[place]
            source = MarkedText(each.source, each.delivery.source_lang, each.delivery.source_script)
            target = MarkedText(each.text, each.delivery.lang, each.delivery.script)
            refill(
                self._detail, MarkedTextView(source, "Source"), MarkedTextView(target, "Their translation")
            )

    def _merge(self) -> None:
        theirs, mine = (
            [place for place, made in self._settled.items() if made == choice]
            for choice in (_TAKE_THEIRS, _KEEP_MINE)
        )
        self._session.run.job(
            "Merging", partial(merge, plan=self._plan, theirs=theirs, mine=mine), self._session.say
        )


def _side(contribution: Contribution, words: str) -> Cell:
    delivery = contribution.delivery
    return MarkedText(words, delivery.lang, delivery.script) if contribution.kind is Kind.TEXT else words
