"""Above the grid: the search, what the view is narrowed to, and the choice of columns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra_ui.review.grid import SegmentGrid
from vetra_ui.widgets.basics import STRETCH, button, caption, label, row, search_box

_TYPING_PAUSE_MS = 200


class ToolBar(QWidget):
    def __init__(self, grid: SegmentGrid, ask: Callable[..., None]) -> None:
        """`ask` takes the fields of the query to change."""
        super().__init__()
        self._ask = ask
        self.search = search_box("Search", "Search source and target")
        self.search.setMaximumWidth(360)
        self._narrowing = button(
            "", partial(ask, doc=None, segment_ids=None, title="", delivery_ids=()), "chip"
        )
        self._narrowing.hide()
        self._count = label(role="muted", wrap=False)
        menu, columns = QMenu(self), button("Columns  ", lambda: None, icon_name="columns")
        menu.aboutToShow.connect(partial(grid.fill_column_menu, menu))
        columns.setMenu(menu)
        self.setLayout(layout := row(self.search, self._narrowing, self._count, STRETCH, columns))
        layout.setStretch(0, 2)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._search)
        self.search.textEdited.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(grid.setFocus)

    def describe(self, query: SegmentQuery, count: int) -> None:
        self._count.setText(counted(count, "segment"))
        several = f"{len(query.delivery_ids)} deliveries" if len(query.delivery_ids) > 1 else ""
        narrowing = query.title or query.doc or several
        self._narrowing.setText(caption(f"Only: {narrowing[:60] or 'chosen segments'}  ✕"))
        self._narrowing.setVisible(bool(narrowing) or query.segment_ids is not None)
        if self.search.text() != query.search and not self._typing.isActive():
            self.search.setText(query.search)

    def _search(self) -> None:
        self._count.setText("Searching…")
        self._ask(search=self.search.text())
