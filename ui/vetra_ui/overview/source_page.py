"""What the pages that look across languages share: the choice of a source, where there are several."""

from PySide6.QtWidgets import QComboBox, QWidget

from vetra.languages import language_name
from vetra.model import Delivery
from vetra.wording import counted, listed
from vetra.workflows.overview.across import by_source
from vetra_ui.session import Session


class SourcePage(QWidget):
    title: str

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sources = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sources.setAccessibleName("Source")
        self.sources.activated.connect(lambda: self.refresh())

    def refresh(self) -> None:
        groups, chosen = by_source(self.session.deliveries), self.sources.currentData()
        self.sources.clear()
        for group in groups:
            size, names = counted(group[0].size, "line"), listed([each.name[:24] for each in group], 1)
            self.sources.addItem(
                f"{size} of {language_name(group[0].source_lang)}: {names}", group[0].source_set_id
            )
        self.sources.setCurrentIndex(max(0, self.sources.findData(chosen)))
        self.sources.setVisible(len(groups) > 1)
        self.load(groups[self.sources.currentIndex()])

    def load(self, deliveries: list[Delivery]) -> None:
        raise NotImplementedError
