"""The Board."""

from PySide6.QtWidgets import QTabWidget

from vetra_ui.overview.deliveries_page import DeliveriesPage
from vetra_ui.overview.heat_page import HeatPage
from vetra_ui.overview.lines_page import LinesPage
from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.widgets.basics import column


class BoardScreen(Screen):
    title = "Board"
    icon = "board"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pages = (DeliveriesPage(session), HeatPage(session), LinesPage(session))
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Board")
        for page in self.pages:
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(page, page.title)
        self.tabs.currentChanged.connect(lambda: self.refresh())
        self.setLayout(column(self.tabs))
        self.setFocusProxy(self.pages[0])

    def refresh(self) -> None:
        page = self.pages[self.tabs.currentIndex()]
        self.setFocusProxy(page)
        page.refresh()
