"""The Metrics screen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget

from vetra_ui.metrics.bias_page import BiasPage
from vetra_ui.metrics.columns_page import ColumnsPage
from vetra_ui.metrics.compare_page import ComparePage
from vetra_ui.metrics.effort_page import EffortPage
from vetra_ui.metrics.page import Page
from vetra_ui.metrics.trust_page import TrustPage
from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.widgets.basics import column


class MetricsScreen(Screen):
    title = "Metrics"
    icon = "metrics"
    shows = "delivery or all"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pages: list[Page] = [
            kind(session) for kind in (ComparePage, BiasPage, EffortPage, TrustPage, ColumnsPage)
        ]
        self._fresh: set[Page] = set()
        self._is_behind = False  # the columns changed while another screen was in view
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Metrics")
        for page in self.pages:
            self.tabs.addTab(page, page.title)
        self.tabs.currentChanged.connect(lambda: self._present())
        self.setLayout(column(self.tabs))
        session.measures_changed.connect(self._columns_changed)

    def refresh(self) -> None:
        self._fresh.clear()
        self._present()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_behind:
            self._present()

    def _columns_changed(self) -> None:
        self._fresh -= {page for page in self.pages if isinstance(page, TrustPage | ColumnsPage)}
        self._is_behind = True
        if self.isVisible():
            self._present()

    def _present(self) -> None:
        """Only the tab in view computes."""
        self._is_behind = False
        if (page := self.pages[self.tabs.currentIndex()]) not in self._fresh:
            self._fresh.add(page)
            page.refresh()
