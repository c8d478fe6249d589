import sys
import time

import pytest
from PySide6.QtCore import QObject, QUrl
from PySide6.QtWidgets import QFileDialog, QListWidget, QMessageBox, QTextBrowser

from tests.building import deliver
from vetra.errors import VetraError
from vetra.workflows.stored_settings import read_settings
from vetra_db.tables.review import setting
from vetra_ui import system_libraries
from vetra_ui.shell.main_window import MainWindow
from vetra_ui.theme import colour
from vetra_ui.widgets.table import Table


def endless_work(project, progress):
    with project.change("Endless") as change:
        change.insert_row(setting, name="repair_days", value=1)
        while True:
            progress("Working", 1, 2)
            time.sleep(0.01)


def test_cancelled_work_leaves_nothing(driver, project, qtbot):
    driver.open(project)
    with qtbot.waitSignal(
        driver.session.run.progressed, timeout=60_000, check_params_cb=lambda what, *_: what == "Working"
    ):
        driver.session.run.job("Starting", endless_work)
    driver.click("Cancel")
    assert (driver.window.statusBar().currentMessage(), read_settings(project).repair_days) == (
        "Cancelled.",
        7,
    )


def test_she_is_asked_before_work_is_lost_by_closing(driver, project):
    driver.open(project)
    driver.session.run.job("Starting", endless_work)
    assert not driver.window.close()
    driver.dialog.reject()
    assert driver.session.run.has_jobs
    driver.window.close()
    driver.click("Stop the work")
    assert (driver.window.isVisible(), read_settings(project).repair_days) == (False, 7)


def test_a_name_with_a_dot_gets_its_extension(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Job v1.2"), ""))
    driver.choose("New project")
    assert driver.session.project.path.name == "Job v1.2.vetra"


def test_a_link_in_the_manual_leads_to_its_page_and_heading(driver):
    driver.choose("User guide")
    page = driver.dialog.findChild(QTextBrowser)
    page.anchorClicked.emit(QUrl("projects.md#settings"))
    assert driver.dialog.findChild(QListWidget).currentItem().text() == "Projects"
    assert page.textCursor().block().text() == "Settings"


def test_a_second_window_on_a_project_is_refused_until_the_first_closes(driver, project, qtbot):
    driver.open(project)
    qtbot.addWidget(second := MainWindow())
    assert second.open_project(project.path) is None
    assert "already open in another window" in second.findChild(QMessageBox).text()
    driver.choose("Close the project")
    assert second.open_project(project.path)
    second.close()


def test_a_file_that_is_no_project_leaves_the_open_one_open(driver, project, tmp_path):
    driver.open(project)
    (tmp_path / "notes.vetra").write_text("<b>Notes</b>")
    driver.drop(tmp_path / "notes.vetra")
    assert "is not a Vetra project" in driver.dialog.text()
    assert driver.session.project.path == project.path


def test_the_welcome_page_offers_recent_projects(driver, project):
    driver.open(project)
    driver.choose("Close the project")
    driver.click("test")
    assert driver.session.project.path == project.path


def test_changes_made_on_the_command_line_show(driver, project):
    driver.open(project)
    deliver(project, ["One."], ["Eins."])
    driver.session.look_for_outside_changes()
    driver.settle()
    assert driver.show("Review").grid.current().segment.target == "Eins."


def test_settings_are_checked_and_saved(driver, project):
    driver.open(project)
    driver.choose("Settings")
    driver.dialog.editors["defective_below"].setValue(60)
    driver.click("Save")
    driver.dialog.editors["suspect_below"].setValue(70)
    driver.click("Save")
    assert (read_settings(project).defective_below, driver.dialogs()) == (60, [])
    driver.choose("History")
    assert driver.dialog.findChild(Table).rows[0].description.startswith("Set defective below to 60")


def test_no_two_commands_share_a_shortcut(driver, project):
    driver.open(project)
    driver.choose("Keyboard shortcuts")
    keys = [keys for _, _, keys in driver.dialog.findChild(Table).rows]
    assert "A" in keys and len(keys) == len(set(keys))


def test_the_theme_can_be_changed(driver):
    driver.choose("Dark")
    dark = colour("window").lightness()
    driver.choose("Light")
    assert dark < 64 < colour("window").lightness()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems need no packages")
def test_a_missing_library_is_named_by_its_package(monkeypatch):
    monkeypatch.setitem(system_libraries.QT_LIBRARIES, "libnot-there.so.1", "libnot-there1")
    with pytest.raises(VetraError, match=r"apt install libnot-there1$"):
        system_libraries.require_screen()


def test_this_pyside_keeps_its_references_to_none(qapp):
    # 6.12.0 lost one on every call, and the program aborted once they ran out.
    thing, before = QObject(), sys.getrefcount(None)
    for _ in range(1000):
        thing.setObjectName("thing")
    assert sys.getrefcount(None) > before - 100
