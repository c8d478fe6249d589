"""The files of an import, each with its role and whether it can be loaded."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PurePath

from vetra.languages import language_name
from vetra.wording import counted, listed
from vetra.workflows.importing.naming import shared_folders
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.importing.preview import FilePreview
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_COUNTED = {
    Role.DELIVERY: ("delivery", "deliveries"),
    Role.ENGINE: ("engine output", None),
    Role.SCORES: ("score file", None),
}


class FileList(Table[PurePath]):
    """Its rows are paths, so that a correction changes no row and leaves the selection alone."""

    def __init__(self, choice_changed: Callable[[], object]) -> None:
        self.previews: dict[PurePath, FilePreview] = {}
        self._files: dict[PurePath, PlannedFile] = {}
        self._depth = 0  # of the folder that all the files share
        super().__init__(
            "Files to import",
            [
                TableColumn("File", lambda path: str(PurePath(*path.parts[self._depth :]))),
                TableColumn("Role", lambda path: str(self._files[path].role), 13),
                TableColumn("Language", self._language, 24),
                TableColumn("Vendor", self._vendor, 14),
                TableColumn("Format", lambda path: self._preview(path).format, 14),
                TableColumn("Segments", lambda path: self._preview(path).size, 8, ","),
                TableColumn("State", self._state, 18),
            ],
        )
        self.selectionModel().selectionChanged.connect(lambda: choice_changed())

    def present(self, files: Sequence[PlannedFile]) -> None:
        before, self._files = list(self._files), {planned.path: planned for planned in files}
        if before != list(self._files):
            self._depth = min((shared_folders(path, files[0].path) for path in self._files), default=0)
            self.show_rows(list(self._files))
        self.viewport().update()

    def chosen(self) -> list[PlannedFile]:
        return [self._files[path] for path in self.selected_rows()]

    def choose_first(self, wanted: Callable[[PlannedFile], bool]) -> None:
        """Where none is wanted, the choice stays, or falls on the top row."""
        found = next((row for row, path in enumerate(self.rows) if wanted(self._files[path])), None)
        if found is not None or not self.chosen():
            self.selectRow(found or 0)

    def is_usable(self, planned: PlannedFile) -> bool:
        return not self._preview(planned.path).refusal

    def tally(self) -> str:
        roles = Counter(planned.role for planned in self._files.values() if self.is_usable(planned))
        ready = [counted(roles[role], *names) for role, names in _COUNTED.items() if roles[role]]
        refused = len(self._files) - roles.total()
        return f"{listed(ready) or 'Nothing'} to import" + f"; {counted(refused, 'file')} refused" * bool(
            refused
        )

    def _preview(self, path: PurePath) -> FilePreview:
        return self.previews.get(path) or FilePreview()

    def _vendor(self, path: PurePath) -> str:
        return self._files[path].vendor if self._files[path].role == Role.DELIVERY else ""

    def _language(self, path: PurePath) -> str:
        preview = self._preview(path)
        tags = [preview.source_lang] if self._files[path].role == Role.SOURCE else preview.langs
        return listed([language_name(tag) for tag in tags if tag], 2)

    def _state(self, path: PurePath) -> list[Pill]:
        role, preview = self._files[path].role, self.previews.get(path)
        if not preview or role == Role.LEFT_OUT:
            return []
        if preview.refusal:
            cause = (
                "Wrong line count" if preview.fix else "Check the columns" if preview.columns else "Refused"
            )
            return [Pill(cause, "bad")]
        if role == Role.DELIVERY and not preview.langs:
            return [Pill("No language", "warning")]
        if preview.remarks and role != Role.SCORES:
            return [Pill("Realigned" if preview.fix else "Ready, see note", "good")]
        return [Pill("Ready", "good")]
