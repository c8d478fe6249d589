"""The list in the header that chooses the delivery."""

from PySide6.QtWidgets import QComboBox

from vetra.languages import language_name
from vetra.model import Delivery
from vetra_ui.session import Session


class DeliveryPicker(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=36)
        self.setAccessibleName("Delivery")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._session = session
        self._offered: tuple[list[Delivery], bool] | None = None
        self.activated.connect(lambda: session.choose_delivery(self.currentData()))

    def offer(self, *, with_all: bool) -> None:
        deliveries, chosen = self._session.deliveries, self._session.delivery
        if self._offered != (deliveries, with_all):
            self._offered = (deliveries, with_all)
            self.clear()
            if with_all:
                self.addItem("All deliveries")
            for text, delivery_id in sorted((described(each), each.id) for each in deliveries):
                self.addItem(text, delivery_id)
        self.setCurrentIndex(self.findData(chosen.id) if chosen else 0)

    def step(self, by: int) -> None:
        if self.count():
            self._session.choose_delivery(self.itemData((self.currentIndex() + by) % self.count()))


def described(delivery: Delivery) -> str:
    return " · ".join(
        filter(None, dict.fromkeys([language_name(delivery.lang), delivery.vendor, delivery.name]))
    )
