"""The Spot check screen: a random sample and its verdict, and apart from it the worst-first queue."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QWidget

from vetra.assessment import descriptions
from vetra.assessment.mqm import Penalty
from vetra.assessment.sampling import Verdict
from vetra.model import Delivery, Segment
from vetra.wording import local_time
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.project import Project
from vetra.workflows.ratings.spot_checks import SpotCheck, delivery_penalty, list_spot_checks, sample_more
from vetra.workflows.ratings.worst_first import SIGNS, worst_first
from vetra.workflows.stored_settings import read_settings
from vetra_ui.parts import Screen
from vetra_ui.ratings.interval_bar import IntervalBar
from vetra_ui.ratings.rating_dialog import RatingDialog, rate_segments
from vetra_ui.ratings.sample_dialog import SampleDialog
from vetra_ui.ratings.sending_dialog import SendingDialog, send_segments_for_rating
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, Item, button, card, column, label, refill, row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import MarkedText
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_VERDICT_ROLES = {Verdict.ACCEPT: "good", Verdict.REJECT: "bad", Verdict.SAMPLE_MORE: ""}
_NO_SAMPLE = (
    "Draw a random sample, spread over the documents. You or a bilingual colleague rate it blind, here or in "
    "a workbook, and Vetra estimates how much of the whole delivery is defective."
)
_QUEUE_ADVICE = (
    "The undecided segments most likely to be bad. Rating them never changes the sample's estimate."
)


def _signs(segment: Segment) -> list[Pill]:
    signs = [Pill(title, "warning") for sign, title in SIGNS.items() if sign in segment.marks]
    return signs or [Pill("Low estimate", "muted")]


_QUEUE_COLUMNS: list[TableColumn[Segment]] = [
    TableColumn("Line", lambda segment: segment.line, 6, "d"),
    TableColumn("Source", MarkedText.source_of),
    TableColumn("Target", MarkedText.target_of),
    TableColumn("Why", _signs, 22),
]


class _State(NamedTuple):
    checks: list[SpotCheck]
    queue: list[Segment]
    penalty: Penalty | None


def _read(project: Project, delivery: Delivery) -> _State:
    return _State(
        list_spot_checks(project, delivery),
        worst_first(project, delivery),
        delivery_penalty(project, delivery),
    )


class SpotCheckScreen(Screen):
    title = "Spot check"
    icon = "sample"
    shows = "delivery"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._checks: list[SpotCheck] = []
        self._samples = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._samples.setAccessibleName("Sample")
        self._samples.activated.connect(self._show_sample)
        self.sample = QWidget()
        self.queue = Table("Worst first", _QUEUE_COLUMNS, lines=2, opened=self._review_queue)
        self._queue_advice, self._marks = label(role="muted"), label(role="muted")
        self._queue_buttons = (
            button("Rate the queue", lambda: rate_segments(session, self._queued())),
            button("Send the queue…", lambda: send_segments_for_rating(session, self._queued())),
        )
        queue_heading = row(
            column(label("Worst first", "heading"), self._queue_advice, spacing=2), *self._queue_buttons
        )
        queue_heading.setStretch(0, 1)
        sample_heading = row(label("Random sample", "heading", wrap=False), self._samples, STRETCH)
        self.setLayout(
            column(card(sample_heading, self.sample), queue_heading, self.queue, self._marks, spacing=10)
        )

    def refresh(self) -> None:
        self.session.run.query(self, partial(_read, delivery=self.session.chosen_delivery), self._present)

    def _present(self, state: _State) -> None:
        same_samples = [check.id for check in state.checks] == [check.id for check in self._checks]
        chosen = self._samples.currentIndex() if same_samples else 0
        self._checks = state.checks
        self._samples.clear()
        self._samples.addItems([f"{local_time(check.drawn_at)}, seed {check.seed}" for check in state.checks])
        self._samples.setCurrentIndex(chosen)
        self._samples.setVisible(bool(state.checks))
        self._show_sample()
        self.queue.show_rows(state.queue)
        self._queue_advice.setText(
            _QUEUE_ADVICE if state.queue else "No undecided segment shows a sign of being bad."
        )
        for each in self._queue_buttons:
            each.setEnabled(bool(state.queue))
        self._marks.setVisible(bool(state.penalty))
        if state.penalty:
            self._marks.setText(
                f"All your marks so far, over the whole text: {descriptions.describe_penalty(state.penalty)}"
            )

    def _show_sample(self) -> None:
        if not self._checks:
            refill(
                self.sample, label(_NO_SAMPLE), row(button("Draw a sample…", self._draw, "primary"), STRETCH)
            )
            return
        check = self._checks[self._samples.currentIndex()]
        result = check.result
        verdict = label(descriptions.verdict_title(result), _VERDICT_ROLES[result.verdict])
        font = verdict.font()
        font.setPointSizeF(font.pointSizeF() * 1.6)
        font.setBold(True)
        verdict.setFont(font)
        items: list[Item] = [verdict, label(descriptions.describe_result(result))]
        if result.estimate:
            items.append(IntervalBar(result.estimate, result.plan.tolerated_rate))
        if check.penalty:
            items.append(
                label(descriptions.describe_penalty(check.penalty), "" if check.penalty.passes else "bad")
            )
        plan = f"{descriptions.describe_plan(result.plan)} {descriptions.describe_risks(result.plan)}"
        refill(self.sample, *items, label(plan, "muted"), row(*self._buttons(check)))

    def _buttons(self, check: SpotCheck) -> list[Item]:
        session = self.session
        buttons: list[Item] = []
        if check.unrated:
            title = f"Rate the sample ({len(check.unrated):,} left)"
            buttons.append(button(title, lambda: RatingDialog(session, check.unrated).open(), "primary"))
        if check.result.can_grow:
            buttons.append(
                button(
                    "Sample more", lambda: session.run.change(partial(sample_more, check=check)), "primary"
                )
            )
        in_review = SegmentQuery(
            (check.delivery.id,), segment_ids=tuple(sorted(check.segment_ids)), title="The sample"
        )
        return [
            *buttons,
            button("Send the sample…", lambda: SendingDialog(session, {"The sample": check}).open()),
            button("Show in Review", lambda: session.review(in_review)),
            STRETCH,
            button("Draw another…", self._draw),
        ]

    def _draw(self) -> None:
        self.session.run.query(
            self, read_settings, lambda settings: SampleDialog(self.session, settings).open()
        )

    def _queued(self) -> list[int]:
        return [segment.id for segment in self.queue.rows]

    def _review_queue(self, segment: Segment, _column: str) -> None:
        query = SegmentQuery((segment.delivery.id,), segment_ids=tuple(self._queued()), title="Worst first")
        self.session.review(query, segment.id)
