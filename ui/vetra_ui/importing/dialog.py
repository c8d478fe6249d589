"""The import dialog: the files, what each was taken for, and a preview that she can correct."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from threading import Event

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from vetra.errors import Cancelled
from vetra.model import UNKNOWN_LANGUAGE
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.importing.preview import FilePreview, preview_files, with_files_added
from vetra_ui.importing.details import Correction, FileDetails
from vetra_ui.importing.file_list import FileList
from vetra_ui.importing.outcome import run_import, without_options
from vetra_ui.importing.sample import FileSample
from vetra_ui.realign.dialog import RealignDialog
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, empty_state, label, panel, row
from vetra_ui.widgets.dialogs import Dialog, choose_files, choose_folder, tell

_ADVICE = (
    "Deliveries as text, Excel, CSV, Word, XLIFF, TMX or PO, with their source, document ids, engine outputs "
    "and scores.\nWhole folders and ZIP files work too."
)


class ImportDialog(Dialog):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._files: list[PlannedFile] = []
        self._dropped: list[Path] = []
        self._outdated = Event()
        self._pages = QStackedWidget()
        super().__init__(session.window, "Import", self._pages, action="Import")
        self.file_list = FileList(self._present_choice)
        self.details, self.sample = FileDetails(self._correct), FileSample(self._correct)
        self.message, self._tally = label(), label("", "muted", wrap=False)
        self._realign_button = button("Realign…", self._realign)
        self._lay_out()
        self.setAcceptDrops(True)
        self.resize(1180, 680)
        self.finished.connect(lambda: self._outdated.set())
        self._present_files()

    def add(self, paths: Sequence[Path]) -> None:
        if paths:
            self._dropped += paths
            self._tally.setText("Reading…")
            work = partial(with_files_added, files=self._files, paths=list(self._dropped))
            self._session.run.query(self, work, self._take_files)

    def accept(self) -> None:
        if self.details.commit():
            run_import(self._session, self._files)
            super().accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a field ends the correction, not the dialog.
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not self.details.isAncestorOf(
            self.focusWidget()
        ):
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self.details.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 50)
        choose = [
            button("Choose files…", self._choose_files, "primary"),
            button("Choose a folder…", self._choose_folder),
        ]
        self._pages.addWidget(empty_state("import", "Drop files here", _ADVICE, *choose))
        tools = row(
            button("Add files…", self._choose_files, icon_name="add"),
            button("Add a folder…", self._choose_folder, icon_name="open"),
            button("Remove", self._remove, icon_name="remove"),
            STRETCH,
            self._tally,
        )
        notes = row(self.message, self._realign_button)
        notes.setStretch(0, 1)
        page = column(tools, self.file_list, notes, row(self.details, self.sample, spacing=16), spacing=10)
        page.setStretch(1, 1)
        page.setStretch(3, 1)
        self._pages.addWidget(panel(page))

    def _choose_files(self) -> None:
        self.add(choose_files(self, "Import"))

    def _choose_folder(self) -> None:
        self.add(list(filter(None, [choose_folder(self, "Import a folder")])))

    def _take_files(self, files: list[PlannedFile]) -> None:
        if not files:
            tell(self, "There is no file in that folder.")
        self._dropped.clear()
        self._files = files
        self._present_files()
        self._preview()
        self.file_list.choose_first(lambda planned: planned.role == Role.DELIVERY)
        self.file_list.setFocus()

    def _remove(self) -> None:
        chosen = {planned.path for planned in self.file_list.chosen()}
        self._files = [planned for planned in self._files if planned.path not in chosen]
        self._present_files()
        self._present_choice()
        self._preview()

    def _correct(self, correction: Correction) -> None:
        chosen, before = {planned.path for planned in self.file_list.chosen()}, self._files
        self._files = [correction(planned) if planned.path in chosen else planned for planned in before]
        self._present_files()
        changes = list(zip(before, self._files, strict=True))
        if any(old.role != new.role for old, new in changes):
            self._present_choice()
        if any(
            (old.role, old.options, old.steps) != (new.role, new.options, new.steps) for old, new in changes
        ):
            self._preview()

    def _preview(self) -> None:
        self._outdated.set()
        outdated = self._outdated = Event()

        def stop_if_outdated(activity: str, done: int, total: int) -> None:
            if outdated.is_set():
                raise Cancelled

        self._tally.setText("Reading…")
        work = partial(preview_files, files=self._files, progress=stop_if_outdated)
        self._session.run.query(self, work, self._take_previews)

    def _take_previews(self, previews: dict[PurePath, FilePreview]) -> None:
        is_first = not self.file_list.previews
        self.file_list.previews = previews
        self._present_files()
        if is_first:
            self.file_list.choose_first(lambda planned: bool(previews[planned.path].refusal))
        self._present_preview()

    def _present_files(self) -> None:
        self._pages.setCurrentIndex(bool(self._files))
        self.file_list.present(self._files)
        self._tally.setText(self.file_list.tally())
        loading = (Role.DELIVERY, Role.ENGINE, Role.SCORES)
        self.action_button.setEnabled(
            any(self.file_list.is_usable(each) and each.role in loading for each in self._files)
        )

    def _present_choice(self) -> None:
        self.details.setEnabled(bool(chosen := self.file_list.chosen()))
        if chosen:
            self.details.present(chosen)
        self._present_preview()

    def _present_preview(self) -> None:
        chosen = self.file_list.chosen()
        preview = self.file_list.previews.get(chosen[0].path) if len(chosen) == 1 else None
        self.details.present_guesses(preview)
        self.sample.present(preview or FilePreview())
        self._realign_button.setVisible(bool(preview and preview.fix))
        if preview:
            said = [preview.refusal, *preview.remarks, preview.pairing]
            self.message.setText(without_options(" ".join(filter(None, said))))
        else:
            self.message.setText(
                f"A correction applies to all {len(chosen):,} files." if len(chosen) > 1 else ""
            )
        self.message.setProperty("role", "bad" if preview and preview.refusal else "muted")
        self.message.style().polish(self.message)

    def _realign(self) -> None:
        (planned,) = self.file_list.chosen()
        preview = self.file_list.previews[planned.path]
        assert preview.fix
        languages = preview.source_lang or UNKNOWN_LANGUAGE, next(iter(preview.langs), UNKNOWN_LANGUAGE)
        dialog = RealignDialog(preview.fix, planned.file.name, *languages, self)
        dialog.accepted.connect(lambda: self._correct(lambda each: replace(each, steps=dialog.fix.steps)))
        dialog.open()
