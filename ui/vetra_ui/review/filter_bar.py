"""One chip for each filter, with its count."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from vetra.marks import FILTERS
from vetra_ui.widgets.basics import button
from vetra_ui.widgets.flow import FlowLayout

_SHOWN_WHEN_EMPTY = {"all", "to-review", "to-repair"}


class FilterBar(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.chips = {
            key: button(each.title, partial(self.chosen.emit, key), "chip") for key, each in FILTERS.items()
        }
        self.setLayout(FlowLayout(*self.chips.values()))
        group = QButtonGroup(self)
        for chip in self.chips.values():
            chip.setCheckable(True)
            group.addButton(chip)
            chip.hide()

    def show_counts(self, counts: dict[str, int], current: str) -> None:
        for key, chip in self.chips.items():
            chip.setText(f"{FILTERS[key].title}  {counts[key]:,}")
            chip.setVisible(bool(counts[key]) or key == current or key in _SHOWN_WHEN_EMPTY)
        self.chips[current].setChecked(True)
