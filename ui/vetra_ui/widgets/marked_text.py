"""A segment's text in its own font and direction, with stretches marked and inline tags as chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextOption
from PySide6.QtWidgets import QTextEdit

from vetra.languages import is_right_to_left
from vetra.model import Segment, Tags
from vetra.text import WRITTEN_TAG, Span
from vetra_ui.fonts import font_for
from vetra_ui.theme import colour

# Control characters get a sign of their own, one for one, so that offsets hold.
_VISIBLE = {code: 0x2400 + code for code in range(0x20)} | dict.fromkeys(range(0x7F, 0xA0), 0xFFFD)
_VISIBLE |= {ord("\t"): ord(" "), ord("\n"): ord("↵"), 0x2028: ord("↵"), 0x2029: ord("↵")}


class Highlight(NamedTuple):
    span: Span
    meaning: str  # bad, warning, good, machine or accent


@dataclass(frozen=True)
class MarkedText:
    text: str
    lang: str
    script: str
    tags: Tags = ()
    highlights: tuple[Highlight, ...] = ()

    @classmethod
    def source_of(cls, segment: Segment, highlights: Sequence[Highlight] = ()) -> "MarkedText":
        delivery = segment.delivery
        return cls(
            segment.source, delivery.source_lang, delivery.source_script, segment.source_tags, (*highlights,)
        )

    @classmethod
    def target_of(cls, segment: Segment, highlights: Sequence[Highlight] = ()) -> "MarkedText":
        delivery = segment.delivery
        return cls(segment.target, delivery.lang, delivery.script, segment.target_tags, (*highlights,))

    def pieces(self) -> list[tuple[str, str | None]]:
        """The text to show, cut wherever its look changes, each piece with its meaning or `tag`."""
        text = self.text.translate(_VISIBLE)
        written = highlighted([Span(*tag.span()) for tag in WRITTEN_TAG.finditer(text)], "tag")
        highlights = self.highlights + written
        edges = {edge for each in highlights for edge in each.span} | {tag.offset for tag in self.tags}
        cuts = sorted({0, len(text)} | {min(edge, len(text)) for edge in edges})
        pieces: list[tuple[str, str | None]] = []
        for start, end in pairwise([*cuts, len(text) + 1]):
            # Isolated, so that a tag reads left to right inside right-to-left text.
            pieces += [(f"\u2066{tag.code}\u2069", "tag") for tag in self.tags if start <= tag.offset < end]
            covering = (each.meaning for each in highlights if each.span.start <= start < each.span.end)
            pieces.append((text[start:end], next(covering, None)))
        return [piece for piece in pieces if piece[0]]

    def option(self) -> QTextOption:
        right_to_left = is_right_to_left(self.script)
        side = Qt.AlignmentFlag.AlignRight if right_to_left else Qt.AlignmentFlag.AlignLeft
        option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if right_to_left else Qt.LayoutDirection.LeftToRight
        )
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        return option


def highlighted(spans: Sequence[Span], meaning: str) -> tuple[Highlight, ...]:
    return tuple(Highlight(span, meaning) for span in spans)


def look_of(meaning: str | None) -> QTextCharFormat:
    look = QTextCharFormat()
    if meaning == "tag":
        look.setBackground(colour("muted_wash"))
        look.setForeground(colour("muted"))
    elif meaning:
        # Underlined as well, since colour is never the only signal.
        look.setBackground(colour(f"{meaning}_wash"))
        look.setFontUnderline(True)
        look.setUnderlineColor(colour(meaning))
    return look


def set_up_editor(editor: QTextEdit, marked: MarkedText) -> None:
    """Give an editor the font and direction of this text."""
    option, block = marked.option(), QTextBlockFormat()
    block.setLayoutDirection(option.textDirection())
    block.setAlignment(option.alignment())
    editor.document().setDefaultFont(font_for(marked.lang, marked.script))
    editor.document().setDefaultTextOption(option)
    editor.textCursor().setBlockFormat(block)


class MarkedTextView(QTextEdit):
    """The whole text, as tall as it needs to be. It can be selected and copied."""

    def __init__(self, marked: MarkedText | None = None, name: str = "Text") -> None:
        super().__init__(readOnly=True)
        self.setProperty("role", "flat")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        if marked:
            self.show_text(marked)

    def show_text(self, marked: MarkedText) -> None:
        self.clear()
        set_up_editor(self, marked)
        cursor = self.textCursor()
        for text, meaning in marked.pieces():
            cursor.insertText(text, look_of(meaning))

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(round(size.height()) + 2)
