"""The Intake screen: one page on whether a delivery is worth rating."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vetra.checks.intake import Answer, Tally
from vetra.checks.names import REALIGNED
from vetra.languages import language_name
from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.checks.dismissing import restore_kind
from vetra.workflows.checks.intake import IntakeSummary, intake_summary
from vetra_ui.checks.findings_section import MEANINGS, dismiss_kind, finding_block, turn_off_for
from vetra_ui.checks.setup import show_setup
from vetra_ui.overview.next_steps import take_next_step
from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, caption, card, column, label, refill, row, scrolling
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_SIGNS = {"good": "✓", "warning": "!", "bad": "✕", "open": "–"}
_LEAST_TABLE_HEIGHT = 170
_COLUMNS: list[TableColumn[Tally]] = [
    TableColumn("Kind", lambda tally: tally.name, 24),
    TableColumn(
        "Findings",
        lambda tally: [Pill(counted(count, kind), MEANINGS[kind]) for kind, count in tally.counts.items()],
        26,
        sort_key=lambda tally: len(tally.lines),
    ),
    TableColumn("Dismissed", lambda tally: tally.dismissed or None, 9, ","),
    TableColumn("For example", lambda tally: tally.example),
]


class IntakeScreen(Screen):
    title = "Intake"
    icon = "intake"
    shows = "delivery"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.summary: IntakeSummary | None = None
        self._page = QWidget()
        self.table = Table("Findings by kind", _COLUMNS, opened=lambda tally, _: self._review())
        self.table.setMinimumHeight(_LEAST_TABLE_HEIGHT)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.selectionModel().currentRowChanged.connect(self._enable_buttons)
        self._nothing = label("The checks found nothing on single lines.", "muted")
        self._open = button("Review these", self._review)
        self._dismiss = button(
            "Dismiss all", lambda: dismiss_kind(session, session.chosen_delivery, self._check)
        )
        self._restore = button("Restore", self._restore_kind)
        self._off = button(
            "Turn off", lambda: turn_off_for(session, session.chosen_delivery.lang, self._check)
        )
        setup = button("Checks, rules and glossaries…", lambda: show_setup(session), icon_name="settings")
        actions = row(self._open, self._dismiss, self._restore, self._off, STRETCH, setup)
        body = column(
            self._page, label("Findings by kind", "heading"), self._nothing, self.table, actions, spacing=10
        )
        body.setStretchFactor(self.table, 1)
        self.setLayout(column(scrolling(body)))

    def refresh(self) -> None:
        self.session.run.query(
            self, partial(intake_summary, delivery=self.session.chosen_delivery), self._present
        )

    def _present(self, summary: IntakeSummary) -> None:
        if not self.summary or self.summary.delivery.id != summary.delivery.id:
            self.table.show_rows([])
        self.summary = summary
        answers = row(*map(_answer_card, summary.answers))
        for place in range(len(summary.answers)):
            answers.setStretch(place, 1)
        blocks = [finding_block(self.session, summary.delivery, each) for each in summary.file_findings]
        whole_file = [card(label("The file as a whole", "heading"), *blocks)] if blocks else []
        refill(self._page, self._verdict_card(summary), answers, *whole_file, spacing=10)
        self.table.show_rows(summary.tallies)
        if summary.tallies and not self.table.current_row():
            self.table.selectRow(0)
        self._nothing.setVisible(not summary.tallies)
        self._off.setText(caption(f"Turn off for {language_name(summary.delivery.lang)}"))
        self._enable_buttons()

    def _verdict_card(self, summary: IntakeSummary) -> QWidget:
        verdict, step = summary.verdict, summary.next_step
        words = column(
            label(f"{_SIGNS[verdict.standing]}  {verdict.headline}", "title"),
            label(verdict.detail),
            spacing=2,
        )
        go_on = button(
            f"Next: {step.text}", lambda: take_next_step(self.session, summary.delivery, step), "primary"
        )
        go_on.setHidden(step.task == "intake")
        line = row(words, go_on, spacing=24)
        line.setStretch(0, 1)
        return card(line)

    def _enable_buttons(self) -> None:
        tally = self.table.current_row()
        self._open.setEnabled(bool(tally and tally.lines))
        self._dismiss.setEnabled(bool(tally and tally.lines))
        self._restore.setEnabled(bool(tally and tally.dismissed))
        self._off.setEnabled(bool(tally and tally.check != REALIGNED))

    @property
    def _check(self) -> str:
        return self.table.rows[self.table.currentIndex().row()].check

    def _review(self) -> None:
        if self.summary and (tally := self.table.current_row()) and tally.lines:
            delivery = self.summary.delivery
            segment_ids = tuple(delivery.segment_ids[line - 1] for line in tally.lines)
            self.session.review(SegmentQuery((delivery.id,), segment_ids=segment_ids, title=tally.name))

    def _restore_kind(self) -> None:
        work = partial(restore_kind, delivery=self.session.chosen_delivery, check_id=self._check)
        self.session.run.change(work)


def _answer_card(answer: Answer) -> QWidget:
    headline = label(
        f"{_SIGNS[answer.standing]}  {answer.headline}", answer.standing.replace("open", "muted")
    )
    made = card(label(answer.question, "heading"), headline, label(answer.detail, "muted"), STRETCH)
    made.setAccessibleName(f"{answer.question}: {answer.headline}")
    return made
