"""An open project as the window's parts share it: what is chosen, and how to read, change and move about."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from vetra.model import Delivery
from vetra.workflows.browsing import Ids, SegmentIndex, SegmentQuery
from vetra.workflows.project import Project
from vetra_ui.runner import Runner


class Session(QObject):
    changed = Signal(object)  # Touched: after any change, undo or redo, from here or from outside
    delivery_chosen = Signal()
    measures_changed = Signal()  # emit it after filling in measures outside the history
    screen_requested = Signal(str)
    review_requested = Signal(object, object)
    said = Signal(str)

    def __init__(self, project: Project, window: QWidget) -> None:
        super().__init__(window)
        self.project = project
        self.window = window  # the parent for dialogs
        self.index = SegmentIndex(project)
        self.run = Runner(project, self._catch_up, self)
        self.deliveries = self.index.deliveries
        self.delivery: Delivery | None = next(iter(self.deliveries), None)  # None means all of them
        self.view = SegmentQuery()  # what Review shows
        self.selected_ids: Callable[[], Ids] = lambda: np.empty(0, np.int64)

    @property
    def chosen_delivery(self) -> Delivery:
        """For screens and commands that run only while one delivery is chosen."""
        assert self.delivery
        return self.delivery

    def choose_delivery(self, delivery_id: int | None) -> None:
        chosen = next((each for each in self.deliveries if each.id == delivery_id), None)
        if chosen != self.delivery:
            self.delivery = chosen
            self.delivery_chosen.emit()

    def show_screen(self, title: str, delivery_id: int | None = None) -> None:
        if delivery_id is not None:
            self.choose_delivery(delivery_id)
        self.screen_requested.emit(title)

    def review(self, query: SegmentQuery, segment_id: int | None = None) -> None:
        """Show these segments in Review, with the cursor on one of them."""
        self.choose_delivery(query.delivery_ids[0] if len(query.delivery_ids) == 1 else None)
        self.screen_requested.emit("Review")
        self.review_requested.emit(query, segment_id)

    def say(self, message: str) -> None:
        """A line in the status bar."""
        self.said.emit(message)

    def look_for_outside_changes(self) -> None:
        if self.run.idle:
            self.run.change(lambda project: None)

    def close(self) -> None:
        self.run.close()
        self.project.close()

    def _catch_up(self) -> Callable[[], None]:
        touched, deliveries = self.index.refresh(), self.index.deliveries

        def announce() -> None:
            if not touched:
                return
            if deliveries != self.deliveries:
                showed_all = self.deliveries and not self.delivery
                self.deliveries = deliveries
                same = [each for each in deliveries if self.delivery and each.id == self.delivery.id]
                self.choose_delivery(
                    None if showed_all else next((each.id for each in same or deliveries), None)
                )
            self.changed.emit(touched)

        return announce
