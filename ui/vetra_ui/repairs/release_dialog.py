"""Releasing the final text, with whatever is still open in plain sight."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox

from vetra.wording import counted, listed
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.repairs.change_log import OpenRepairs
from vetra.workflows.repairs.releasing import ReleaseOptions, open_repairs, release
from vetra_ui.repairs.folders import FolderField, write_files
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog, form
from vetra_ui.widgets.table import Table

_FORMATS = {
    "original": "As delivered, under the same names",
    "text": "Plain text, one segment a line",
    "tmx": "TMX",
    "xliff": "XLIFF",
}
_COLUMNS: list[TableColumn[OpenRepairs]] = [
    TableColumn("Delivery", lambda each: each.delivery.name),
    TableColumn("State", lambda each: each.state.capitalize(), 17),
    TableColumn("Segments", lambda each: len(each.lines), 9, ","),
    TableColumn("Lines", lambda each: listed(each.lines, 6)),
]


class ReleaseDialog(Dialog):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_clear = False
        self.delivery, self.kind = QComboBox(), QComboBox()
        self.delivery.addItem("All deliveries", None)
        for each in session.deliveries:
            self.delivery.addItem(each.name, each.id)
        for kind, title in _FORMATS.items():
            self.kind.addItem(title, kind)
        self.folder = FolderField(session, "release")
        self.with_source = QCheckBox("Also write the &source and its document ids")
        self.with_manifest = QCheckBox("Also write a &manifest with checksums")
        self.force = QCheckBox("Release as things stand, &although repairs are open")
        self._state = label(role="heading")
        self.still_open = Table("Open repairs", _COLUMNS, opened=self._review)
        fields = form({"&Deliveries": self.delivery, "F&ormat": self.kind, "&Folder": self.folder})
        contents = (fields, self.with_source, self.with_manifest, self._state, self.still_open, self.force)
        super().__init__(session.window, "Release", *contents, action="Release")
        self.setMinimumWidth(760)
        self.delivery.currentIndexChanged.connect(self._look)
        self.kind.currentIndexChanged.connect(self._look)
        self.force.toggled.connect(self._enable)
        self._look()

    def accept(self) -> None:
        work = partial(release, folder=self.folder.path, options=self._options())
        write_files(self._session, self, "Releasing", work, lambda done: str(done.summary))

    def _options(self) -> ReleaseOptions:
        chosen = self.delivery.currentData()
        ticks = (box.isChecked() for box in (self.with_source, self.with_manifest, self.force))
        return ReleaseOptions((chosen,) if chosen else (), self.kind.currentData(), *ticks)

    def _look(self) -> None:
        self.action_button.setEnabled(False)
        self._session.run.query(self, partial(open_repairs, options=self._options()), self._show_open)

    def _show_open(self, still_open: list[OpenRepairs]) -> None:
        count = sum(len(each.lines) for each in still_open)
        self._is_clear = not count
        self._state.setText(
            f"{counted(count, 'open repair')}. Open a row to see them." if count else "No repair is open."
        )
        self.still_open.show_rows(still_open)
        self.still_open.setVisible(bool(count))
        self.force.setVisible(bool(count))
        self.adjustSize()
        self._enable()

    def _enable(self) -> None:
        self.action_button.setEnabled(self._is_clear or self.force.isChecked())

    def _review(self, chosen: OpenRepairs, _column: str) -> None:
        segment_ids = tuple(chosen.delivery.segment_ids[line - 1] for line in chosen.lines)
        self.reject()
        self._session.review(
            SegmentQuery((chosen.delivery.id,), segment_ids=segment_ids, title=chosen.state.capitalize())
        )
