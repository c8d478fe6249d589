"""The font for each language."""

from functools import cache
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QFontMetrics, QRawFont
from PySide6.QtWidgets import QApplication

from vetra.errors import VetraError
from vetra.languages import font_families
from vetra_ui import preferences


def font_for(lang: str, script: str) -> QFont:
    font = QApplication.font()
    font.setFamilies([*_families(lang, script), font.family()])
    return font


def can_show(text: str, lang: str, script: str) -> bool:
    """Whether this computer has a usable font for the text's letters, or at least for most of them."""
    metrics = QFontMetrics(font_for(lang, script))
    letters = {char for char in text[:200] if char.isalpha()}
    return 2 * sum(not metrics.inFontUcs4(ord(char)) for char in letters) <= len(letters)


def choose_font_file(lang: str, path: Path) -> None:
    if not _load(path):
        raise VetraError(f"{path.name} is not a font that can be used. Choose a .ttf or .otf file.")
    preferences.font_file(lang).set(str(path))
    _families.cache_clear()


@cache
def _families(lang: str, script: str) -> list[str]:
    chosen = Path(preferences.font_file(lang).get())
    installed = [family for family in font_families(lang, script) if QFontDatabase.hasFamily(family)]
    return (_load(chosen) if chosen.is_file() else []) + installed


@cache
def _load(path: Path) -> list[str]:
    """Under a name of its own, since Qt prefers a system font of the same name, even one it cannot use."""
    data = path.read_bytes()
    family = QRawFont(str(path), 12).familyName()
    for encoding in ("utf-16-be", "utf-8"):
        data = data.replace(family.encode(encoding), f"_{family[1:]}".encode(encoding)) if family else b""
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(data))
