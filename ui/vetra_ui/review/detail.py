"""The pane beside the grid: all about the segment under the cursor."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from vetra.languages import language_name
from vetra.marks import band_of
from vetra.model import Segment
from vetra.wording import counted, score_text
from vetra.workflows.listing import Listed
from vetra_ui.fonts import can_show
from vetra_ui.parts import DetailSection
from vetra_ui.review.columns import marked_source, marked_target
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, column, label, panel, row, scrolling
from vetra_ui.widgets.marked_text import MarkedTextView

# Long enough that holding down an arrow key does not load every segment passed.
_SETTLING_MS = 40
_NO_FONT = (
    "This computer has no usable font for this script, so the text shows as boxes. The text itself is sound. "
    "Choose a font file under Delivery › Font for this language."
)


class DetailPane(QFrame):
    def __init__(
        self, session: Session, sections: Sequence[type[DetailSection]], buttons: Sequence[QWidget]
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._segment: Segment | None = None
        self.heading, self._facts = label(role="heading"), label(role="muted")
        self._source, self._target = MarkedTextView(name="Source"), MarkedTextView(name="Target")
        self._source_language, self._target_language = label(role="muted"), label(role="muted")
        self._no_font = label(_NO_FONT, "notice")
        self.sections = [kind(session) for kind in sections]
        self._frames = [
            panel(column(_rule(), label(each.title, "heading"), each, spacing=6)) for each in self.sections
        ]
        self._parts = panel(column(*self._frames, spacing=12))
        texts = column(
            self._source_language, self._source, self._target_language, self._target, self._no_font, spacing=3
        )
        self._body = scrolling(
            column(
                column(self.heading, self._facts, spacing=2),
                texts,
                self._parts,
                STRETCH,
                spacing=12,
                margin=12,
            )
        )
        actions = row(*buttons, spacing=6)
        actions.setContentsMargins(12, 8, 12, 10)
        self.setLayout(column(self._body, _rule(), actions, spacing=0))
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._load_sections)

    @property
    def settled(self) -> bool:
        return not self._settling.isActive()

    def show_row(self, shown: Listed | None) -> None:
        before, self._segment = self._segment, shown.segment if shown else None
        self._body.setVisible(bool(shown))
        if not shown:
            return
        segment, delivery = shown.segment, shown.segment.delivery
        self.heading.setText(f"Line {segment.line} · {_score(segment)}")
        self._facts.setText(
            " · ".join(filter(None, [delivery.name, segment.doc, segment.key, segment.translator]))
        )
        self._source_language.setText(language_name(delivery.source_lang))
        self._target_language.setText(language_name(delivery.lang))
        self._source.show_text(marked_source(shown))
        self._target.show_text(marked_target(shown))
        self._no_font.setVisible(not can_show(segment.target, delivery.lang, delivery.script))
        if not before or before.id != segment.id:
            self._parts.hide()
        self._settling.start()

    def _load_sections(self) -> None:
        if segment := self._segment:
            loaders = [type(section).load for section in self.sections]
            self._session.run.query(
                self, lambda project: (segment, [load(project, segment) for load in loaders]), self._present
            )

    def _present(self, result: tuple[Segment, list[Any]]) -> None:
        segment, all_loaded = result
        if segment is not self._segment:
            return
        for section, frame, loaded in zip(self.sections, self._frames, all_loaded, strict=True):
            if loaded:
                section.present(segment, loaded)
            frame.setVisible(bool(loaded))
        self._parts.show()


def _score(segment: Segment) -> str:
    if segment.da is None:
        return "Unscored"
    z_score = "" if segment.da_z is None else f", z {segment.da_z:.2f}"
    raters = counted(segment.raters or 0, "rater")
    return f"DA {score_text(segment.da)}, {band_of(segment.marks)} ({raters}{z_score})"


def _rule() -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    line.setFixedHeight(1)
    return line
