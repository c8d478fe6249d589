"""The choice of what to compare a delivery with."""

from PySide6.QtWidgets import QComboBox

from vetra.metrics.comparands import Comparand

_KINDS = {"engine": "Engine: ", "delivery": "Delivery: ", "previous": "Its ", "delivered": "Its "}


class ComparandBox(QComboBox):
    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName("Compare with")
        self._offered: list[Comparand] = []

    @property
    def chosen(self) -> Comparand:
        return self._offered[self.currentIndex()]

    def offer(self, titles: dict[Comparand, str]) -> None:
        """The choice stays if it is still on offer."""
        before = self.chosen if self._offered else None
        self._offered = list(titles)
        self.clear()
        self.addItems([_KINDS[comparand.kind] + title for comparand, title in titles.items()])
        self.setCurrentIndex(self._offered.index(before) if before in titles else 0)
