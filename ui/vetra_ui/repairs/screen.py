"""The Repairs screen: the batches, and the rows of the chosen one."""

from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedLayout

from vetra.languages import language_name
from vetra.model import Delivery
from vetra.repairs.values import Outcome
from vetra.workflows.repairs.batches import Batch, batch_rows, list_batches, stop_waiting
from vetra_ui.parts import Screen
from vetra_ui.repairs.checking import BatchRows
from vetra_ui.repairs.export_dialog import export_again, export_repairs
from vetra_ui.repairs.looks import outcome_pill
from vetra_ui.repairs.release_dialog import ReleaseDialog
from vetra_ui.repairs.return_dialog import choose_returned_files
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, empty_state, panel, row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table


def _day(timestamp: int | None) -> str | None:
    return str(date.fromtimestamp(timestamp)) if timestamp else None


def _standing(batch: Batch) -> list[Pill]:
    if batch.waiting:
        return [Pill("Overdue", "bad") if batch.is_overdue else Pill("With the vendor", "muted")]
    return [Pill(f"{batch.to_check:,} to check", "warning") if batch.to_check else Pill("Checked", "good")]


_COLUMNS: list[TableColumn[Batch]] = [
    TableColumn("Vendor", lambda each: each.vendor, 14),
    TableColumn("Language", lambda each: language_name(each.lang), 13),
    TableColumn("Round", lambda each: each.round, 5, ","),
    TableColumn("Sent", lambda each: _day(each.sent_at), 10),
    TableColumn("Due", lambda each: str(each.due_on) if each.due_on else None, 10),
    TableColumn("Returned", lambda each: _day(each.returned_at), 10),
    TableColumn("Rows", lambda each: each.size, 5, ","),
    TableColumn("State", _standing, 15),
    TableColumn(
        "Outcomes",
        lambda each: [outcome_pill(kind, each.outcomes[kind]) for kind in Outcome if each.outcomes[kind]],
    ),
]


class RepairsScreen(Screen):
    title = "Repairs"
    icon = "repairs"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.batches = Table("Batches", _COLUMNS)
        self.rows = BatchRows(session)
        self._delivery: Delivery | None = None
        self._shown: Batch | None = None
        self._while_out = [
            button("Save the workbook again…", self._save_again),
            button("Stop waiting", self._stop_waiting),
        ]
        self._while_out[1].setToolTip("Put the unanswered rows into the next batch")
        actions = row(
            button("Read repairs back…", partial(choose_returned_files, session), icon_name="import"),
            *self._while_out,
            STRETCH,
            button("Release…", lambda: ReleaseDialog(session).open(), icon_name="export"),
        )
        split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        split.addWidget(self.batches)
        split.addWidget(self.rows)
        split.setSizes([2500, 7500])
        advice = (
            "Export a workbook of the flagged segments for each vendor, and drop it here when it comes back."
        )
        first_steps = [
            button("Export repairs…", partial(export_repairs, session), "primary", "export"),
            button("Release…", lambda: ReleaseDialog(session).open()),
        ]
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty_state("repairs", "No batch has gone out", advice, *first_steps))
        self._pages.addWidget(panel(column(actions, split)))
        self.setFocusProxy(self.rows)
        self.batches.selectionModel().currentRowChanged.connect(self._show_batch)

    def refresh(self) -> None:
        self.session.run.query(self, list_batches, self._show_batches)

    def _save_again(self) -> None:
        if self._shown:
            export_again(self.session, self._shown.id)

    def _stop_waiting(self) -> None:
        if self._shown:
            self.session.run.change(partial(stop_waiting, batch_id=self._shown.id))

    def _show_batches(self, batches: list[Batch]) -> None:
        # She wants the chosen delivery's batch, or one that has just gone out or come back.
        delivery, known = self.session.delivery, {each.id: each.returned_at for each in self.batches.rows}
        news = [each for each in batches if known.get(each.id, 0) != each.returned_at]
        if delivery and delivery != self._delivery:
            news = [each for each in batches if delivery.id in each.delivery_ids] or news
        self._delivery = delivery
        wanted = news[0].id if news else self._shown and self._shown.id
        self.batches.show_rows(batches)
        self._pages.setCurrentIndex(bool(batches))
        self.batches.selectRow(
            next((place for place, each in enumerate(self.batches.rows) if each.id == wanted), 0)
        )
        self._show_batch()

    def _show_batch(self) -> None:
        if not (batch := self.batches.current_row()):
            return
        if not self._shown or self._shown.id != batch.id:
            self.rows.show_rows([])
        self._shown = batch
        for each in self._while_out:
            each.setEnabled(bool(batch.waiting))
        self.session.run.query(self, partial(batch_rows, batch_id=batch.id), self.rows.show_rows)
