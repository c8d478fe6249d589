"""Exporting a quality-estimation data set."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QWidget

from vetra.errors import Cancelled, VetraError
from vetra.saving import WouldOverwrite
from vetra.wording import listed
from vetra_ui.metrics.page import chosen_deliveries
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, label, row
from vetra_ui.widgets.dialogs import Dialog, choose_folder, confirm, form, tell


def ask_to_export_data_set(session: Session) -> None:
    deliveries = chosen_deliveries(session)
    da, hter = _Bounds("DA score", 100, decimals=0), _Bounds("HTER", 1, decimals=2)
    pseudo = QCheckBox("Also label engine outputs by the accepted translations")

    def export() -> None:
        from vetra.workflows.metrics.dataset import Selection, export_data_set

        selection = Selection(*da.values, *hter.values, pseudo.isChecked())
        if folder := choose_folder(session.window, "Folder for the data set"):
            _export(
                session, partial(export_data_set, deliveries=deliveries, folder=folder, selection=selection)
            )

    names = listed([each.name for each in deliveries], 3)
    about = label(f"The ratings and repairs of {names}, as quality-estimation data in MLQE-PE's layout.")
    fields = form({"Ratings with a mean from": da, "Edits with an HTER from": hter})
    dialog = Dialog(session.window, "Export a data set", about, fields, pseudo, action="Export…")
    dialog.accepted.connect(export)
    dialog.open()


def _export(session: Session, work: partial[Any]) -> None:
    def failed(error: VetraError) -> None:
        if isinstance(error, WouldOverwrite):
            again = partial(_export, session, partial(work, overwrite=True))
            confirm(
                session.window, "That folder already has a data set. Replace its files?", "Replace", again
            )
        elif not isinstance(error, Cancelled):
            tell(session.window, str(error))

    session.run.job("Exporting", work, lambda done: session.say(f"Wrote {done.contents}."), failed)


class _Bounds(QWidget):
    def __init__(self, name: str, most: float, decimals: int) -> None:
        super().__init__()
        self._boxes = [
            QDoubleSpinBox(decimals=decimals, maximum=most, singleStep=most / 20) for _ in range(2)
        ]
        low, high = self._boxes
        low.setAccessibleName(f"Lowest {name}")
        high.setAccessibleName(f"Highest {name}")
        high.setValue(most)
        self.setLayout(row(low, label("to"), high, STRETCH))

    @property
    def values(self) -> tuple[float, float]:
        return self._boxes[0].value(), self._boxes[1].value()
