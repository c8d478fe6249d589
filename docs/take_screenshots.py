"""Makes the manual's pictures from the demo. On a server: xvfb-run python docs/take_screenshots.py"""

import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QDialog

from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.demo import fill_demo
from vetra.workflows.project import Project
from vetra_resources import ROOT
from vetra_ui import preferences
from vetra_ui.application import prepare
from vetra_ui.repairs.export_dialog import export_repairs
from vetra_ui.shell.main_window import MainWindow

IMAGES = Path(__file__).absolute().parent / "images"


def save(window, name):
    """The dialog on top, or else the window, once it has been idle for a moment."""
    idle_since = time.monotonic()
    while time.monotonic() - idle_since < 0.5:
        QApplication.processEvents()
        if not window.session.run.idle:
            idle_since = time.monotonic()
    dialogs = [each for each in window.findChildren(QDialog) if each.isVisible()]
    [window, *dialogs][-1].grab().save(str(IMAGES / f"{name}.png"))
    for dialog in dialogs:
        dialog.reject()


def take_all(window):
    session = window.session
    ids = {delivery.name: delivery.id for delivery in session.deliveries}
    save(window, "board")
    for title, delivery in [("Intake", "Japanese"), ("Evidence", "German"), ("Repairs", "Arabic")]:
        session.show_screen(title, ids[delivery])
        save(window, title.lower())
    session.review(SegmentQuery(filter="flagged", sort="da"))
    save(window, "review")
    export_repairs(session)
    save(window, "export")
    window.take_files(sorted(path for path in (ROOT / "demo").iterdir() if path.suffix != ".toml"))
    save(window, "import")
    preferences.THEME.set("dark")
    window.restyle()
    session.show_screen("Vendors")
    save(window, "vendors")


def main():
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, chdir(folder):
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        preferences.THEME.set("light")
        with Project.create(Path("Demo.vetra"), "QA lead") as project:
            fill_demo(project)
        prepare(QApplication([]))
        window = MainWindow()
        window.resize(1366, 740)
        window.show()
        window.open_project(project.path)
        take_all(window)
        window.close()


if __name__ == "__main__":
    main()
