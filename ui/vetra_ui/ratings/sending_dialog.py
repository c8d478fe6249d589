"""Choosing what goes out to be rated, and in which form."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from vetra.errors import Cancelled, VetraError
from vetra.saving import WouldOverwrite
from vetra.wording import counted, listed
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.project import Project
from vetra.workflows.ratings.sending import (
    AsAppraiseCampaign,
    AsWorkbook,
    Form,
    Round,
    Selection,
    repair_rounds,
    send_for_rating,
)
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, choose_folder, confirm, form, tell

_ADVICE = (
    "Raters see no vendor's name and no earlier score. When their file comes back, drop it on this window: "
    "each score goes to the text that was sent."
)


def send_segments_for_rating(session: Session, segment_ids: Sequence[int]) -> None:
    SendingDialog(session, {counted(len(segment_ids), "segment"): segment_ids}).open()


def send_delivery_for_rating(session: Session) -> None:
    delivery = session.chosen_delivery

    def selections(project: Project) -> dict[str, Selection]:
        found: dict[str, Selection] = {f"All {counted(delivery.size, 'segment')}": delivery.segment_ids}
        if unscored := session.index.select(SegmentQuery((delivery.id,), "unscored")).tolist():
            found[f"The {len(unscored):,} unscored"] = unscored
        rounds = repair_rounds(project, delivery)
        return found | {f"The repairs of round {each}": Round(each, (delivery.id,)) for each in rounds}

    session.run.query(session, selections, lambda found: SendingDialog(session, found).open())


class SendingDialog(Dialog):
    def __init__(self, session: Session, selections: Mapping[str, Selection]) -> None:
        self._session, self._selections = session, selections
        self.what, self.kind, self.rater = QComboBox(), QComboBox(), QLineEdit(placeholderText="Optional")
        self.raters = QSpinBox(minimum=1, maximum=20)
        self.what.addItems(list(selections))
        self.kind.addItems(["A rating workbook", "An Appraise campaign, with control items"])
        self._fields = form(
            {"&Send": self.what, "&As": self.kind, "&Rater": self.rater, "Raters for &each": self.raters}
        )
        super().__init__(
            session.window,
            "Send for rating",
            self._fields,
            label(_ADVICE, "muted"),
            action="Choose a folder…",
        )
        self.kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def accept(self) -> None:
        if folder := choose_folder(self, "Save for the raters in"):
            shape = (
                AsAppraiseCampaign(self.raters.value())
                if self.kind.currentIndex()
                else AsWorkbook(self.rater.text().strip())
            )
            _send(self._session, self._selections[self.what.currentText()], folder, shape)
            super().accept()

    def _show_fields(self) -> None:
        self._fields.setRowVisible(self.rater, self.kind.currentIndex() == 0)
        self._fields.setRowVisible(self.raters, self.kind.currentIndex() == 1)


def _send(
    session: Session, selection: Selection, folder: Path, shape: Form, *, overwrite: bool = False
) -> None:
    def stopped(error: VetraError) -> None:
        if isinstance(error, WouldOverwrite):
            question = (
                "This sample has been saved in that folder before. Any scores typed there would be lost."
            )
            confirm(
                session.window,
                question,
                "Overwrite",
                partial(_send, session, selection, folder, shape, overwrite=True),
            )
        elif not isinstance(error, Cancelled):
            tell(session.window, str(error))

    def sent(paths: list[Path]) -> None:
        session.say(f"Wrote {listed([path.relative_to(folder) for path in paths], 2)} in {folder}.")

    work = partial(send_for_rating, selection=selection, folder=folder, form=shape, overwrite=overwrite)
    session.run.job("Writing", work, sent, stopped)
