"""A look inside the chosen file: its columns with their roles, and its first segments as they were read."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from vetra.formats.values import Column, ColumnRole, Unit
from vetra.languages import dominant_script
from vetra.model import UNKNOWN_LANGUAGE
from vetra.workflows.importing.preview import FilePreview
from vetra_ui.importing.details import Correction, with_options
from vetra_ui.widgets.basics import STRETCH, column, label, panel, refill, row, scrolling, tooltip
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import MarkedText
from vetra_ui.widgets.table import Table

_ROLE_TITLES: dict[ColumnRole, str] = {
    "source": "Source",
    "target": "Translation",
    "engine": "Engine output",
    "key": "Segment id",
    "doc": "Document",
    "translator": "Translator",
    "language": "Language",
    "scores": "DA scores",
    "ignored": "Ignored",
}
_HEADING_CHARACTERS = 19
_MOST_COLUMNS = 300


class FileSample(QWidget):
    def __init__(self, correct: Callable[[Correction], None]) -> None:
        super().__init__()
        self._correct = correct
        self._shown_columns: list[Column] = []
        self.column_roles: list[QComboBox] = []
        self.has_headings = QCheckBox("Has\n&headings")
        self.has_headings.clicked.connect(lambda checked: correct(with_options(has_headings=checked)))
        self._columns = QWidget()
        self._strip = panel(row(self.has_headings, scrolling(row(self._columns, STRETCH)), spacing=12))
        self._strip.setFixedHeight(self.fontMetrics().height() * 4 + 12)
        self.segments: Table[Unit] = Table("First segments", [TableColumn("Source", str)], lines=2)
        self.segments.setSortingEnabled(False)
        self.setLayout(column(self._strip, self.segments, spacing=4))

    def present(self, preview: FilePreview) -> None:
        self._strip.setVisible(bool(preview.columns))
        self.has_headings.setChecked(preview.has_headings)
        if preview.columns != self._shown_columns:
            self._present_columns(preview.columns)
        if preview.sample or not preview.columns:
            self.segments.show_rows(preview.sample, _segment_columns(preview))
        else:
            rows = [
                Unit(" | ".join(cells))
                for cells in zip(*(each.sample for each in preview.columns), strict=True)
            ]
            self.segments.show_rows(rows, [TableColumn("First rows", lambda unit: unit.target)])

    def _present_columns(self, columns: list[Column]) -> None:
        self._shown_columns = columns
        # Rebuilt only for other headings, so that the box she is using keeps the focus.
        if [box.accessibleName() for box in self.column_roles] != [
            each.heading for each in columns[:_MOST_COLUMNS]
        ]:
            self.column_roles = [self._role_box(each) for each in columns[:_MOST_COLUMNS]]
            boxes = [
                column(label(self._short(box.accessibleName()), "muted", wrap=False), box, spacing=2)
                for box in self.column_roles
            ]
            refill(self._columns, panel(row(*boxes)))
        for box, each in zip(self.column_roles, columns, strict=False):
            box.setCurrentIndex(box.findData(each.role))
            box.setToolTip(tooltip("\n".join(cell[:80] for cell in each.sample)))

    def _short(self, heading: str) -> str:
        metrics = self.fontMetrics()
        room = metrics.horizontalAdvance("0") * _HEADING_CHARACTERS
        return metrics.elidedText(" ".join(heading.split()), Qt.TextElideMode.ElideRight, room)

    def _role_box(self, described: Column) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(described.heading)
        for role, title in _ROLE_TITLES.items():
            box.addItem(title, role)
        box.activated.connect(
            lambda: self._correct(
                with_options(column_roles=tuple(each.currentData() for each in self.column_roles))
            )
        )
        return box


def _segment_columns(preview: FilePreview) -> list[TableColumn[Unit]]:
    units = preview.sample
    sources, targets = [unit.source or "" for unit in units], [unit.target for unit in units]
    of_source = preview.source_lang or UNKNOWN_LANGUAGE, dominant_script(sources)
    of_target = next(iter(preview.langs), UNKNOWN_LANGUAGE), dominant_script(targets)
    columns: list[tuple[bool, TableColumn[Unit]]] = [
        (any(unit.key for unit in units), TableColumn("ID", lambda unit: unit.key, 6)),
        (any(unit.doc for unit in units), TableColumn("Document", lambda unit: unit.doc, 20)),
        (
            any(sources),
            TableColumn("Source", lambda unit: MarkedText(unit.source or "", *of_source, unit.source_tags)),
        ),
        (
            any(targets) or bool(preview.langs) or not units,
            TableColumn("Translation", lambda unit: MarkedText(unit.target, *of_target, unit.target_tags)),
        ),
    ]
    return [each for is_shown, each in columns if is_shown] or [columns[-1][1]]
