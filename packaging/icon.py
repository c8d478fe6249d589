"""The program's icon: the window's own mark on a tile of its accent colour."""

import tomllib
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from vetra_resources import ROOT

_SIDE = 256  # the most that a Windows icon holds


def draw_icon(path: Path) -> Path:
    """In the format that the extension names: .png, .ico or .icns."""
    icons, colours = (
        tomllib.loads((ROOT / "themes" / name).read_text("utf-8")) for name in ("icons.toml", "colours.toml")
    )
    svg = (
        '<svg viewBox="-5 -5 34 34">'
        f'<rect x="-4" y="-4" width="32" height="32" rx="7" fill="{colours["accent"][0]}"/>'
        f'<path d="{icons["vetra"]}" fill="none" stroke="white" stroke-width="2.6" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    image = QImage(_SIDE, _SIDE, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    if not image.save(str(path)):
        raise SystemExit(f"Qt could not write {path}.")
    return path
