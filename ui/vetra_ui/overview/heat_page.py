"""The heat map: deliveries down, documents across."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from vetra.languages import language_name
from vetra.model import Delivery
from vetra.overview.patterns import HEATS
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.overview.across import heat_map
from vetra_ui.overview.heat_grid import HeatGrid
from vetra_ui.overview.source_page import SourcePage
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, column, label, row
from vetra_ui.widgets.cells import Index

_ADVICE = "Documents run across. A marked column is a hard document, and a marked row a weak delivery."


class HeatPage(SourcePage):
    title = "Documents"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heats = QComboBox()
        self.heats.setAccessibleName("What to show")
        self.heats.addItems([heat.title for heat in HEATS])
        self.grid = HeatGrid()
        self._caption = label(wrap=False)
        tools = row(self.sources, self.heats, label(_ADVICE, "muted", wrap=False), STRETCH)
        self.setLayout(column(tools, self.grid, self._caption))
        self.setFocusProxy(self.grid)
        self.heats.currentIndexChanged.connect(lambda: self.refresh())
        self.grid.selectionModel().currentChanged.connect(self._describe)
        self.grid.activated.connect(self._open)

    def load(self, deliveries: list[Delivery]) -> None:
        by_name, heat = (
            sorted(deliveries, key=lambda each: language_name(each.lang)),
            HEATS[self.heats.currentIndex()],
        )
        work = partial(heat_map, index=self.session.index, deliveries=by_name, heat=heat)
        self.session.run.query(self, work, self.grid.show_heat)

    def _describe(self, index: Index) -> None:
        words = index.data(Qt.ItemDataRole.AccessibleTextRole)
        self._caption.setText(f"{words}. Double-click or press Enter to read the document.")

    def _open(self, index: Index) -> None:
        if heat := self.grid.heat:
            cell, title = (index.row(), index.column()), heat.documents[index.column()]
            query = SegmentQuery(
                (heat.deliveries[index.row()].id,), segment_ids=tuple(heat.segment_ids(*cell)), title=title
            )
            self.session.review(query, heat.first_counted(*cell))
