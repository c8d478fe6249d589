"""Starting Qt, and what holds for the whole program."""

import gc
import sys
import traceback
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLoggingCategory, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from vetra.errors import VetraError
from vetra_ui.shell.main_window import MainWindow
from vetra_ui.theme import apply_theme
from vetra_ui.widgets.dialogs import tell

_COLLECTION_INTERVAL_MS = 5_000


def prepare(application: QApplication) -> None:
    application.setApplicationName("Vetra")
    application.setDesktopFileName("vetra")
    application.setStyle("Fusion")
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    apply_theme()
    # Left to itself, the collector may run on a worker thread and destroy a widget there.
    gc.disable()
    gc.freeze()
    collector = QTimer(application, interval=_COLLECTION_INTERVAL_MS)
    collector.timeout.connect(lambda: gc.collect())
    collector.start()


def run(project: Path | None) -> None:
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = MainWindow()
    sys.excepthook = report_fault
    application.styleHints().colorSchemeChanged.connect(window.restyle)
    window.show()
    if project:
        window.open_project(project)
    application.exec()


def report_fault(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The details go to a log, never into the dialog."""
    if isinstance(error, KeyboardInterrupt):
        for window in QApplication.topLevelWidgets():
            if isinstance(window, MainWindow):
                window.close_project()
        QApplication.quit()
        return
    if isinstance(error, VetraError):
        tell(QApplication.activeWindow(), str(error))
        return
    log = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation), "faults.log")
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a", encoding="utf-8") as file:
        print(datetime.now(), "".join(traceback.format_exception(error)), file=file)
    tell(
        QApplication.activeWindow(),
        f"Vetra could not finish that, through a fault of its own. Your project is safe.\n\n"
        f"The details are in {log}",
    )
