"""On Linux, Qt aborts where a library is missing. This finds out first, and names the package."""

import ctypes
import os
import sys

from vetra.errors import VetraError

# Library: the Debian and Ubuntu package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def require_qt() -> None:
    _require(QT_LIBRARIES)


def require_screen() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    _require(QT_LIBRARIES | X11_LIBRARIES if platform == "xcb" else QT_LIBRARIES)
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise VetraError(
            "There is no screen to open the window on. Run Vetra on a desktop, or see vetra --help."
        )


def missing_packages(libraries: dict[str, str] = QT_LIBRARIES) -> list[str]:
    return [package for name, package in libraries.items() if sys.platform == "linux" and not _loads(name)]


def _require(libraries: dict[str, str]) -> None:
    if missing := missing_packages(libraries):
        raise VetraError(
            "Qt needs system libraries that this computer lacks. On Debian or Ubuntu, install them with:\n"
            f"  sudo apt install {' '.join(missing)}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
