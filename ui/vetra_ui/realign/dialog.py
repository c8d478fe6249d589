"""The source and the delivered file side by side, with a proposed fix that she can adjust."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent, QTextCursor
from PySide6.QtWidgets import QPushButton, QWidget

from vetra.alignment.proposal import cuts_in
from vetra.alignment.steps import Realignment, Row, Step
from vetra.languages import dominant_script
from vetra.wording import counted, listed
from vetra_ui.widgets.basics import STRETCH, button, label, row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog
from vetra_ui.widgets.marked_text import MarkedText, MarkedTextView
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_PILLS = {
    "drop": Pill("Dropped", "bad"),
    "merge": Pill("Merged", "accent"),
    "split": Pill("Split", "accent"),
    "gap": Pill("Gap", "warning"),
}


class _Pair(NamedTuple):
    source_line: int | None  # None for a dropped line, and past the source's end
    row: Row

    @property
    def is_dropped(self) -> bool:
        return any(step.kind == "drop" for step in self.row.steps)


def _pairs(fix: Realignment) -> list[_Pair]:
    """Dropped lines stay in view, where they stood."""
    drops = [step for step in reversed(fix.steps) if step.kind == "drop"]
    pairs = []
    for number, each in enumerate([*fix.rows, Row("", (len(fix.delivered),))]):
        while drops and drops[-1].line < _first_line(each):
            step = drops.pop()
            pairs.append(_Pair(None, Row(fix.delivered[step.line], (step.line,), (step,))))
        pairs.append(_Pair(number if number < len(fix.sources) else None, each))
    pairs.pop()
    lacking = Row("", (), ())
    return pairs + [_Pair(number, lacking) for number in range(len(fix.rows), len(fix.sources))]


def _first_line(each: Row) -> int:
    return each.lines[0] if each.lines else each.steps[0].line


class RealignDialog(Dialog):
    """Once accepted, `fix` has one row for each source line."""

    def __init__(
        self, fix: Realignment, file_name: str, source_lang: str, lang: str, parent: QWidget
    ) -> None:
        super().__init__(parent, f"Realign {file_name}", action="Use this alignment")
        self.fix = self._proposed = fix
        self._lang, self._script = lang, dominant_script(fix.delivered)
        self.table = Table("Source and translation", self._columns(source_lang), lines=2)
        self.table.setSortingEnabled(False)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.selectionModel().currentRowChanged.connect(self._enable_buttons)
        self.status = label()
        self._drop = self._key("Drop", "D", self._drop_line)
        self._merge = self._key("Merge up", "M", self._merge_up)
        self._split = self._key("Split…", "S", self._ask_where_to_split)
        self._gap = self._key("Gap above", "G", self._insert_gap)
        self._take_back = self._key("Take back", "U", self._take_step_back)
        moves = (
            self._key("Previous change", "P", lambda: self._go(-1)),
            self._key("Next change", "N", self._go),
        )
        introduction = (
            f"{file_name} has {counted(len(fix.delivered), 'line')}, and the source {len(fix.sources):,}. "
            "Judge each change by names, numbers and length. A dropped line's text is kept in the project."
        )
        self.body.addWidget(label(introduction))
        self.body.addLayout(
            row(self._drop, self._merge, self._split, self._gap, self._take_back, STRETCH, *moves)
        )
        self.body.addWidget(self.table, 1)
        again = button("Back to the proposal", lambda: self._show(self._proposed), "link")
        foot = row(self.status, again)
        foot.setStretch(0, 1)
        self.body.addLayout(foot)
        self.resize(1100, 660)
        self._show(fix)
        self.table.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.table.currentIndex().isValid():
            self._go()

    def _columns(self, source_lang: str) -> list[TableColumn[_Pair]]:
        sources, script = self.fix.sources, dominant_script(self.fix.sources)

        def source(pair: _Pair) -> MarkedText | None:
            return (
                None
                if pair.source_line is None
                else MarkedText(sources[pair.source_line], source_lang, script)
            )

        return [
            TableColumn(
                "Line", lambda pair: None if pair.source_line is None else pair.source_line + 1, 5, "d"
            ),
            TableColumn("Source", source),
            TableColumn("Translation", lambda pair: MarkedText(pair.row.text, self._lang, self._script)),
            TableColumn("In the file", lambda pair: listed([line + 1 for line in pair.row.lines]), 13),
            TableColumn("Change", lambda pair: list({_PILLS[step.kind]: 0 for step in pair.row.steps}), 11),
        ]

    def _key(self, title: str, key: str, pressed: Callable[[], None]) -> QPushButton:
        made = button(f"{title} ({key})", pressed)
        QShortcut(QKeySequence(key), self).activated.connect(made.click)
        return made

    def _show(self, fix: Realignment) -> None:
        self.fix = fix
        self.table.show_rows(_pairs(fix))
        changes, surplus = counted(len(fix.steps), "change"), counted(abs(fix.surplus), "line")
        if not fix.surplus:
            self.status.setText(f"With {changes}, each source line has one row.")
        elif fix.surplus > 0:
            self.status.setText(f"The translation has {surplus} too many. Drop or merge.")
        else:
            self.status.setText(f"The translation has {surplus} too few. Split, or leave a gap.")
        self.action_button.setEnabled(not fix.surplus)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        pair = self.table.current_row()
        is_one_line = bool(pair and len(pair.row.lines) == 1 and not pair.is_dropped)
        self._drop.setEnabled(is_one_line and not self._current.steps)
        self._merge.setEnabled(is_one_line and not self._current.steps and self._current.lines[0] > 0)
        self._split.setEnabled(is_one_line and len(self._current.text.strip()) > 1)
        self._gap.setEnabled(bool(pair))
        self._take_back.setEnabled(bool(pair and pair.row.steps))

    @property
    def _current(self) -> Row:
        return self.table.rows[self.table.currentIndex().row()].row

    def _drop_line(self) -> None:
        self._show(self.fix.adding(Step(self._current.lines[0], "drop")))

    def _merge_up(self) -> None:
        self._show(self.fix.adding(Step(self._current.lines[0], "merge")))

    def _insert_gap(self) -> None:
        in_file = self._current.lines or self._current.steps
        self._show(
            self.fix.adding(Step(_first_line(self._current) if in_file else len(self.fix.delivered), "gap"))
        )

    def _take_step_back(self) -> None:
        self._show(self.fix.without(self._current.steps[-1]))

    def _ask_where_to_split(self) -> None:
        line = self._current.lines[0]
        dialog = _SplitDialog(self, MarkedText(self.fix.delivered[line], self._lang, self._script))
        dialog.accepted.connect(lambda: self._show(self.fix.adding(Step(line, "split", dialog.cut))))
        dialog.open()

    def _go(self, direction: int = 1) -> None:
        here = self.table.currentIndex().row()
        changed = [place for place, pair in enumerate(self.table.rows) if pair.row.steps][::direction]
        ahead = [place for place in changed if (place - here) * direction > 0]
        self.table.selectRow((ahead or changed or [0])[0])
        self.table.scrollTo(self.table.currentIndex(), Table.ScrollHint.PositionAtCenter)


class _SplitDialog(Dialog):
    def __init__(self, parent: QWidget, marked: MarkedText) -> None:
        self._text, self._length = MarkedTextView(marked, "Text to split"), len(marked.text)
        self._second_part = label(role="muted")
        super().__init__(
            parent,
            "Split the line",
            label("Put the cursor where the second line begins."),
            self._text,
            self._second_part,
            STRETCH,
            action="Split",
        )
        self.resize(640, 240)
        self._text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._text.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._text.cursorPositionChanged.connect(self._preview)
        cursor = self._text.textCursor()
        # Qt counts in UTF-16 units.
        cursor.setPosition(len(marked.text[: cuts_in(marked.text, [1, 1])[0]].encode("utf-16-le")) // 2)
        self._text.setTextCursor(cursor)
        self._text.setFocus()
        self._preview()

    @property
    def cut(self) -> int:
        cursor = self._text.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        return len(cursor.selectedText())

    def _preview(self) -> None:
        self._second_part.setText(f"Second line: {self._text.toPlainText()[self.cut :].strip()}")
        self.action_button.setEnabled(0 < self.cut < self._length)
