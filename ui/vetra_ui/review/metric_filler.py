"""Computing the metric columns for the rows in view, once she has stopped scrolling."""

from functools import partial

from PySide6.QtCore import QTimer

from vetra.workflows.viewing import fill_metrics
from vetra_ui.review.grid import SegmentGrid
from vetra_ui.session import Session

_SCROLLING_PAUSE_MS = 150


class MetricFiller(QTimer):
    def __init__(self, session: Session, grid: SegmentGrid) -> None:
        super().__init__(grid, singleShot=True, interval=_SCROLLING_PAUSE_MS)
        self._session, self._grid = session, grid
        self.timeout.connect(self._fill)
        grid.verticalScrollBar().valueChanged.connect(lambda: self.start())

    def _fill(self) -> None:
        if keys := self._grid.shown_measures:
            work = partial(fill_metrics, segment_ids=self._grid.ids_in_view(), keys=keys)
            self._session.run.change(work, self._show, lambda error: self._session.say(str(error)))

    def _show(self, any_new: bool) -> None:
        if any_new:
            self._grid.reload_rows()
