"""The history, to browse and export."""

from functools import partial

from vetra.workflows.history import Entry, entries, export_history
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import WORKBOOKS, Dialog, choose_place_to_save
from vetra_ui.widgets.table import Table

_COLUMNS: list[TableColumn[Entry]] = [
    TableColumn("No.", lambda entry: entry.number, 5, ","),
    TableColumn("When", lambda entry: entry.when, 15),
    TableColumn("Who", lambda entry: entry.author, 14),
    TableColumn("What", lambda entry: entry.summary),
]


def show_history(session: Session) -> None:
    def export() -> None:
        if path := choose_place_to_save(dialog, "Export the history", "History.xlsx", WORKBOOKS):
            work = partial(export_history, path=path, overwrite=True)
            session.run.change(work, lambda _: session.say(f"Saved {path}"))

    table = Table("History", _COLUMNS)
    dialog = Dialog(
        session.window, "History", table, row(button("Export…", export, icon_name="export"), STRETCH)
    )
    dialog.resize(900, 560)
    dialog.open()
    session.run.query(table, lambda project: entries(project)[::-1], table.show_rows)
