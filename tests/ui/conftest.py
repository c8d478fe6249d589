import gc

import pytest
from PySide6.QtCore import QSettings

from tests.ui.driving import Driver
from vetra_ui.shell.main_window import MainWindow
from vetra_ui.theme import apply_theme


@pytest.fixture(scope="session")
def themed_application(qapp):
    qapp.setStyle("Fusion")
    apply_theme()
    return qapp


@pytest.fixture(autouse=True)
def own_preferences(tmp_path):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "preferences"))


@pytest.fixture
def driver(own_preferences, themed_application, qtbot):
    """A real main window on its welcome page."""
    gc.disable()  # as in the program: a collection on a worker thread could destroy a widget there
    window = MainWindow()
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    yield Driver(window, qtbot)
    window.close()
    gc.enable()
    gc.collect(0)
