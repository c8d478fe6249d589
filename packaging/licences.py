"""The licences of all that went into a build."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
# Qt's wheels carry no text of the LGPL, which must go with them.
_GNU_FOLDER = Path(os.environ.get("VETRA_GNU_LICENCES", "/usr/share/common-licenses"))
_GNU_TEXTS = ("LGPL-3", "GPL-3", "LGPL-2.1")
_QT = (
    "Qt and Qt for Python are used under the GNU LGPL, version 3. They are separate shared libraries in the "
    "PySide6 and shiboken6 folders, and you may replace them. The Qt Company publishes their source code, "
    "with the notices of the libraries that Qt includes."
)


def third_party_licences(bundled: Sequence[Path]) -> str:
    sections = [("Qt", _QT), _python(), *_packages(bundled), *_system_libraries(bundled), *_gnu_texts()]
    return "".join(f"{'=' * 100}\n{title}\n{'=' * 100}\n\n{text.strip()}\n\n" for title, text in sections)


def _python() -> tuple[str, str]:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return f"Python {sys.version.split()[0]}", _read(Path(folder, "LICENSE.txt"))


def _packages(bundled: Sequence[Path]) -> Iterator[tuple[str, str]]:
    paths = set(bundled)
    for package in sorted(distributions(), key=lambda each: each.name.casefold()):
        files = [Path(str(file.locate())) for file in package.files or ()]
        if package.name != "vetra" and not paths.isdisjoint(files):
            texts = [_read(file) for file in files if _is_licence(file)]
            yield f"{package.name} {package.version}", "\n\n".join([_stated_licence(package), *texts])


def _is_licence(file: Path) -> bool:
    is_text = file.suffix not in (".py", ".pyc", ".pyi")
    return is_text and bool(_LICENCE_FILE.match(file.name) or "licenses" in file.parts)


def _stated_licence(package: Distribution) -> str:
    stated = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
    return stated.partition("\n")[0]


def _system_libraries(bundled: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """On Linux, PyInstaller takes along the system's libraries that Qt and Python link to."""
    libraries = {path.resolve() for path in bundled if path.parts[:2] in (("/", "lib"), ("/", "usr"))}
    patterns = [
        f"*/{path.name}" for path in libraries if "site-packages" not in path.parts and ".so." in path.name
    ]
    if not patterns:
        return
    if not shutil.which("dpkg-query"):
        raise SystemExit("Build on Debian or Ubuntu: the system libraries' licences are found through dpkg.")
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    for name in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        yield name, _read(Path("/usr/share/doc", name, "copyright"))


def _gnu_texts() -> Iterator[tuple[str, str]]:
    for name in _GNU_TEXTS:
        yield f"GNU {name}", _read(_GNU_FOLDER / name)


def _read(path: Path) -> str:
    if not path.is_file():
        raise SystemExit(f"The licence text {path} is missing. See docs/packaging.md.")
    return path.read_text("utf-8", errors="replace")
