"""What the Metrics screen's tabs share: one computation at a time, and a message where there is no result."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSplitter, QStackedWidget, QWidget

from vetra.errors import Cancelled, VetraError
from vetra.metrics.catalogue import METRICS
from vetra.model import Delivery
from vetra.wording import counted
from vetra_ui.session import Session
from vetra_ui.widgets.basics import Item, button, column, empty_state, refill, row, tooltip
from vetra_ui.widgets.dialogs import WORKBOOKS, choose_place_to_save

_MOST_SEGMENTS_UNASKED = 10_000


class Page(QWidget):
    title: ClassVar[str]
    needs_one_delivery: ClassVar[bool] = False
    workbook_name: ClassVar[str] = ""  # where its result can be saved

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._message = QWidget()
        self._stack = QStackedWidget()
        self._stack.addWidget(self._message)
        self._wanted: Callable[[], None] | None = None
        self._running = False
        self._result: Any = None
        self._save = button("Save as Excel…", self._save_workbook, icon_name="export")

    def lay_out(self, controls: list[Item], result: QWidget) -> None:
        self._stack.addWidget(result)
        layout = column(
            row(*controls, *([self._save] if self.workbook_name else [])), self._stack, spacing=10
        )
        layout.setContentsMargins(0, 10, 0, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self._wanted = None
        if self.needs_one_delivery and not self.session.delivery:
            self.say("Choose one delivery", "These figures belong to one delivery. Choose it above.")
        else:
            self.load()

    def load(self) -> None:
        raise NotImplementedError

    def say(self, title: str, advice: str, *buttons: QWidget) -> None:
        refill(self._message, empty_state("metrics", title, advice, *buttons))
        self._stack.setCurrentIndex(0)
        self._save.setEnabled(False)

    def show_result(self) -> None:
        self._stack.setCurrentIndex(1)
        self._save.setEnabled(True)

    def compute(self, work: Callable[..., Any], then: Callable[[Any], None]) -> None:
        """Long work waits for her word, since nothing can be saved while it runs."""
        if (size := sum(each.size for each in chosen_deliveries(self.session))) <= _MOST_SEGMENTS_UNASKED:
            self._run(work, then)
            return
        start = button("Compute", partial(self._run, work, then), "primary")
        self.say(counted(size, "segment"), "This may take a while. It can be cancelled.", start)

    def _run(self, work: Callable[..., Any], then: Callable[[Any], None]) -> None:
        """What is asked for while a computation runs waits for it, and only the last of it is started."""
        self.say("Computing…", "")

        def start() -> None:
            self._running = True
            self.session.run.job("Computing metrics", work, partial(end, then), partial(end, self._failed))

        def end(present: Callable[[Any], None], outcome: object) -> None:
            self._running = False
            if self._wanted is start:
                self._result = outcome
                present(outcome)
            elif self._wanted:
                self._wanted()

        self._wanted = start
        if not self._running:
            start()

    def _save_workbook(self) -> None:
        from vetra.workflows.metrics.workbooks import save_workbook

        if path := choose_place_to_save(self, "Save as Excel", self.workbook_name, WORKBOOKS):
            save = partial(save_workbook, self._result, path, overwrite=True)
            self.session.run.change(lambda _: save(), lambda _: self.session.say(f"Saved {path.name}."))

    def _failed(self, error: VetraError) -> None:
        if isinstance(error, Cancelled):
            self.say("Cancelled", "", button("Start again", self.refresh))
        else:
            self.say("Nothing to show", str(error))


def chosen_deliveries(session: Session) -> list[Delivery]:
    return [session.delivery] if session.delivery else session.deliveries


def metric_box(first: str) -> QComboBox:
    """Its current data is a metric's id."""
    box = QComboBox()
    box.setAccessibleName("Metric")
    for metric in METRICS.values():
        box.addItem(metric.name, metric.id)
        box.setItemData(box.count() - 1, tooltip(metric.description), Qt.ItemDataRole.ToolTipRole)
    box.setCurrentIndex(box.findData(first))
    return box


def split(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=10)
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([share * 1000 for share in shares.values()])
    return splitter
