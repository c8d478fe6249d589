"""Colours by meaning and icons, in light and dark."""

import tomllib
from functools import cache
from string import Template

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from vetra.marks import Mark
from vetra_resources import ROOT
from vetra_ui import preferences

BAND_MEANINGS = {Mark.DEFECTIVE: "bad", Mark.SUSPECT: "warning", Mark.OK: "good"}

_COLOURS = tomllib.loads((ROOT / "themes" / "colours.toml").read_text("utf-8"))
_ICONS = tomllib.loads((ROOT / "themes" / "icons.toml").read_text("utf-8"))
_Role = QPalette.ColorRole
_PALETTE = {
    "window": [_Role.Window, _Role.AlternateBase],
    "surface": [_Role.Base, _Role.Button, _Role.ToolTipBase],
    "text": [_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText],
    "muted": [_Role.PlaceholderText],
    "line": [_Role.Mid],
    "accent": [_Role.Highlight, _Role.Link, _Role.Accent],
    "on_accent": [_Role.HighlightedText],
}


@cache
def is_dark() -> bool:
    choice = preferences.THEME.get()
    return choice == "dark" or (
        choice == "system" and QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    )


@cache
def colour(meaning: str) -> QColor:
    """One of the names in colours.toml. Ask at painting time, so that a change of theme shows."""
    return QColor(_COLOURS[meaning][is_dark()])


def apply_theme() -> None:
    """Put the chosen theme and text size into effect."""
    is_dark.cache_clear()
    colour.cache_clear()
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    palette = QPalette(colour("surface"), colour("window"))
    for meaning, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(meaning))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("muted"))
    font = application.font()
    font.setPointSize(preferences.TEXT_SIZE.get())
    application.setPalette(palette)
    application.setFont(font)
    names = {meaning: colour(meaning).name() for meaning in _COLOURS}
    sheet = Template((ROOT / "themes" / "window.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(names, title_size=round(font.pointSize() * 1.5)))


def icon(name: str, meaning: str = "text") -> QIcon:
    """One of the names in icons.toml. It follows the theme and stays sharp at any scale."""
    return QIcon(_Outline(_ICONS[name], meaning))


class _Outline(QIconEngine):
    def __init__(self, path: str, meaning: str) -> None:
        super().__init__()
        self._path, self._meaning = path, meaning

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        stroke = colour("line" if mode == QIcon.Mode.Disabled else self._meaning).name()
        svg = (
            f'<svg viewBox="0 0 24 24"><path d="{self._path}" fill="none" stroke="{stroke}" '
            'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
        )
        QSvgRenderer(svg.encode()).render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> "_Outline":
        return _Outline(self._path, self._meaning)
