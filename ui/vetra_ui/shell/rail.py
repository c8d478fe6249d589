"""The strip of buttons that leads from screen to screen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QToolButton

from vetra_ui.parts import Screen
from vetra_ui.theme import icon
from vetra_ui.widgets.basics import STRETCH, column

_ICON_SIZE = 22
_ROOM_AROUND_A_BUTTON = 23


class Rail(QFrame):
    def __init__(self, kinds: Sequence[type[Screen]], show_screen: Callable[[str], None]) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.buttons = {kind: _button(kind, show_screen) for kind in kinds}
        self.setLayout(layout := column(*self.buttons.values(), STRETCH, spacing=2, margin=6))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text on a low screen, the icons give way."""
        needed = len(self.buttons) * (_ICON_SIZE + self.fontMetrics().height() + _ROOM_AROUND_A_BUTTON)
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonTextUnderIcon if needed <= self.height() else styles.ToolButtonTextOnly
        for each in self.buttons.values():
            each.setToolButtonStyle(style)


def _button(kind: type[Screen], show_screen: Callable[[str], None]) -> QToolButton:
    made = QToolButton()
    made.setText(kind.title)
    made.setIcon(icon(kind.icon, "rail_text"))
    made.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
    made.setCheckable(True)
    made.setAutoExclusive(True)
    made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    made.clicked.connect(lambda: show_screen(kind.title))
    return made
