"""Labels, buttons and boxes. Text given to these is never read as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from vetra_ui.theme import icon

STRETCH = None
Item = QWidget | QLayout | None


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """Roles: title, heading, muted, notice, bad, warning, good, machine."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def button(text: str, clicked: Callable[[], object], role: str = "", icon_name: str = "") -> QPushButton:
    """Roles: primary, chip, link."""
    made = QPushButton(caption(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if role == "primary" else "text"))
    made.clicked.connect(lambda: clicked())
    return made


def search_box(name: str, hint: str) -> QLineEdit:
    made = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    made.setAccessibleName(name)
    made.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
    for inner, title in zip(made.findChildren(QToolButton), ("Clear", "Search"), strict=False):
        inner.setAccessibleName(title)
    return made


def caption(text: str) -> str:
    """For a button, menu or tab, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def row(*items: Item, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, 0)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margin)


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], spacing: int, margin: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def card(*items: Item) -> QFrame:
    made = QFrame()
    made.setProperty("role", "card")
    made.setLayout(column(*items, margin=12))
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setProperty("role", "flat")
    made.setWidget(panel(layout))
    return made


def refill(holder: QWidget, *items: Item, spacing: int = 6) -> None:
    """Make these the only contents of a widget, top to bottom."""
    if not (layout := holder.layout()):
        holder.setLayout(layout := column())
    while (old := layout.takeAt(0)) and (widget := old.widget()):
        widget.hide()
        widget.deleteLater()
    layout.addWidget(contents := panel(column(*items, spacing=spacing)))
    contents.show()


def empty_state(icon_name: str, title: str, advice: str, *buttons: QWidget) -> QWidget:
    """What stands where there is nothing to show: what is missing, and what to do about it."""
    picture = QLabel()
    picture.setPixmap(icon(icon_name, "muted").pixmap(56))
    lines = [picture, label(title, "title"), label(advice, "muted")]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return panel(column(STRETCH, *lines, row(STRETCH, *buttons, STRETCH), STRETCH, spacing=12, margin=40))
