import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel

from tests.building import deliver
from tests.postedit.inventing import invent
from vetra.formats.engine_sheet import read_sheet, write_sheet

TEXT = invent()


@pytest.fixture
def screen(driver, project):
    deliver(project, TEXT.sources, TEXT.mixed(range(40, 80)), docs=TEXT.docs, engines=TEXT.engines)
    driver.open(project)
    return driver.show("Evidence")


@pytest.fixture
def saving_as(monkeypatch, tmp_path):
    def choose(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        return tmp_path / name

    return choose


def words_on(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def count(driver, key):
    return driver.session.index.counts(driver.session.delivery.segment_ids)[key]


def test_the_strip_leads_to_its_document_where_one_key_confirms(driver, screen):
    assert "Partly post-edited from alpha" in words_on(screen)
    assert "FLORES-101 rule" in words_on(screen)
    strip = screen.view.strip
    QTest.mouseClick(strip, Qt.MouseButton.LeftButton, pos=QPoint(strip.width() * 5 // 12, 10))
    driver.settle()
    assert (driver.screen.title, driver.session.view.title) == ("Review", "doc3")
    assert "output of alpha" in words_on(driver.screen)
    driver.press("M")
    assert count(driver, "to-repair") == 1


def test_she_dismisses_a_document_confirms_the_rest_and_writes_the_report(driver, screen, saving_as):
    screen.view.tabs.setCurrentWidget(screen.view.documents)
    screen.view.documents.selectRow(2)
    driver.click("Dismiss", within=screen.on_rows)
    driver.click("Confirm all")
    assert "20 open flags" in words_on(driver.dialog)
    driver.click("Confirm")
    assert count(driver, "to-repair") == 20
    assert not screen.confirm_all.isEnabled()
    path = saving_as("report.html")
    driver.click("Evidence report")
    driver.click("Save")
    assert "Not for vendors" not in path.read_text("utf-8")


def test_from_no_engine_to_a_verdict_and_a_comparison(driver, project, saving_as):
    deliver(project, TEXT.sources, TEXT.edited["alpha"])
    deliver(project, TEXT.sources, TEXT.edited["alpha"][:60] + TEXT.honest[60:], name="second")
    driver.open(project)
    screen = driver.show("Evidence")
    assert "Not checked" in words_on(screen)
    path = saving_as("alpha.docx")
    driver.click("Get engine output")
    driver.click("Export")
    driver.click("Close")
    code = read_sheet(path.name, path.read_bytes()).code
    path.write_bytes(write_sheet(path.name, code, dict(enumerate(TEXT.engines["alpha"], 1))))
    driver.drop(path)
    driver.click("Load")
    assert "Post-edited from alpha" in words_on(screen)
    driver.click("Compare with")
    driver.click("Compare")
    assert "copied from second" in words_on(driver.dialog).lower()
