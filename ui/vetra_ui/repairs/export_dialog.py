"""What will go out to each vendor, before it is written."""

from collections.abc import Collection, Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QMessageBox

from vetra.repairs.values import Request
from vetra.wording import counted, listed
from vetra.workflows.repairs.sending import Outgoing, copies_of_batches, next_batches, send_batches
from vetra_ui.repairs.folders import FolderField, write_files
from vetra_ui.repairs.looks import source_text
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, label, row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog, form, tell
from vetra_ui.widgets.marked_text import MarkedText, highlighted
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_NOTHING_TO_SEND = (
    "Nothing is waiting to go out. A segment goes into the next batch when it is defective or suspect, "
    "has an error, or is marked for repair."
)


def export_repairs(session: Session, delivery_ids: Collection[int] = ()) -> None:
    work = partial(next_batches, delivery_ids=delivery_ids)
    session.run.job("Gathering repairs", work, partial(_preview, session))


def export_again(session: Session, batch_id: int) -> None:
    work = partial(copies_of_batches, batch_ids=[batch_id])
    session.run.job("Gathering repairs", work, partial(_preview, session))


def _preview(session: Session, batches: list[Outgoing]) -> None:
    if batches:
        ExportDialog(session, batches).open()
    else:
        tell(session.window, _NOTHING_TO_SEND, QMessageBox.Icon.Information)


class ExportDialog(Dialog):
    def __init__(self, session: Session, batches: Sequence[Outgoing]) -> None:
        self._session, self._batches = session, batches
        self._left_out: set[str] = set()
        self.workbooks = Table("Workbooks", self._columns(), opened=lambda *_: self._toggle())
        self.requests: Table[Request] = Table("Rows of the workbook", [], lines=3)
        self._warnings = label(role="notice")
        self.folder = FolderField(session, "repairs")
        due = batches[0].cover.due
        self.due = QDateEdit(QDate(due.year, due.month, due.day))
        self.due.setCalendarPopup(True)
        self.due.setDisplayFormat("yyyy-MM-dd")
        self.due.setEnabled(not batches[0].is_copy)
        advice = label(
            "The vendor sees these rows and their context: no engine's text, and no rater's name.",
            "muted",
            wrap=False,
        )
        choosing = [
            button("Leave out or put back", self._toggle),
            button("Only the selected", self._keep_selected),
        ]
        super().__init__(
            session.window,
            "Export repairs",
            self.workbooks,
            row(advice, STRETCH, *(choosing if len(batches) > 1 else [])),
            self._warnings,
            self.requests,
            form({"&Folder": self.folder, "&Due": self.due}),
            action="Export",
        )
        self.due.setMaximumWidth(self.due.sizeHint().width() + 30)
        self.workbooks.selectionModel().currentRowChanged.connect(self._show_rows)
        self._show_workbooks()
        self.workbooks.selectRow(0)
        shown_rows = min(len(batches), 5) + 1.3
        self.workbooks.setFixedHeight(
            round(self.workbooks.verticalHeader().defaultSectionSize() * shown_rows)
        )
        self.resize(1120, 660)

    def accept(self) -> None:
        due = date(self.due.date().year(), self.due.date().month(), self.due.date().day())
        folder, batches = self.folder.path, [each.due_on(due) for each in self._chosen()]
        work = partial(send_batches, batches=batches, folder=folder)
        write_files(
            self._session,
            self,
            "Writing workbooks",
            work,
            lambda paths: f"Wrote {counted(len(paths), 'workbook')} to {folder}",
        )

    def _columns(self) -> list[TableColumn[Outgoing]]:
        def state(each: Outgoing) -> list[Pill]:
            return [
                Pill("Left out", "muted") if each.cover.code in self._left_out else Pill("Goes out", "good")
            ]

        return [
            TableColumn("", state, 10),
            TableColumn("Vendor", lambda each: each.cover.vendor, 18),
            TableColumn("Language", lambda each: each.cover.language, 18),
            TableColumn("Round", lambda each: each.cover.round, 6, ","),
            TableColumn("Rows", lambda each: len(each.requests), 7, ","),
            TableColumn("Deliveries", lambda each: listed([delivery.name for delivery in each.deliveries])),
            TableColumn("File", lambda each: each.file_name),
        ]

    def _chosen(self) -> list[Outgoing]:
        return [each for each in self._batches if each.requests and each.cover.code not in self._left_out]

    def _toggle(self) -> None:
        self._left_out ^= {each.cover.code for each in self.workbooks.selected_rows()}
        self._show_workbooks()

    def _keep_selected(self) -> None:
        self._left_out = {each.cover.code for each in self._batches}
        self._toggle()

    def _show_workbooks(self) -> None:
        chosen = self._chosen()
        size = counted(sum(len(each.requests) for each in chosen), "segment")
        self.workbooks.show_rows(self._batches)
        self.action_button.setText(f"Export {size} in {counted(len(chosen), 'workbook')}")
        self.action_button.setEnabled(bool(chosen))

    def _show_rows(self) -> None:
        if not (outgoing := self.workbooks.current_row()):
            return
        delivery = outgoing.deliveries[0]

        def translation(request: Request) -> MarkedText:
            return MarkedText(
                request.text, delivery.lang, delivery.script, (), highlighted(request.spans, "bad")
            )

        columns: list[TableColumn[Request]] = [
            TableColumn("Line", lambda request: request.line, 6, ","),
            TableColumn("Source", lambda request: source_text(request.source, delivery)),
            TableColumn("Current translation", translation),
            TableColumn("Reason", lambda request: request.reason.replace("\n", " ")),
        ]
        self.requests.show_rows(list(outgoing.requests.values()), columns)
        self._warnings.setText(" ".join(outgoing.warnings))
        self._warnings.setVisible(bool(outgoing.warnings))
