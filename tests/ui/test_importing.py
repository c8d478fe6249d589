import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.building import deliver
from vetra.formats.tables import read_sheets
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.texts import delivery_texts

SOURCE = "The museum opens at 9.\nTickets cost 12 euros.\nRoom 3 is closed until 2031.\n"
SPANISH = "El museo abre a las 9.\nLas entradas cuestan 12 euros al año.\nLa sala 3 cierra hasta 2031.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def choose(dialog, name):
    dialog.file_list.choose_first(lambda planned: planned.file.name == name)


def test_she_corrects_each_guess_and_imports(driver, project, folder):
    (folder / "original.txt").write_text(SOURCE)
    (folder / "first.txt").write_bytes(SPANISH.encode("cp1252"))
    (folder / "news.es.txt").write_text(SPANISH.replace("\n", "\n\n", 1), "utf-8")
    (folder / "table.csv").write_text("Good night,Bonne nuit,Gute Nacht\n")
    (folder / "broken.xlsx").write_bytes(b"PK\3\4")
    driver.open(project)
    driver.choose("Import…")
    dialog = driver.dialog
    assert not dialog.action_button.isEnabled()
    driver.drop(folder, onto=dialog)

    choose(dialog, "original.txt")
    dialog.details.role.setCurrentText("Source")
    choose(dialog, "first.txt")
    dialog.details.encoding.setCurrentIndex(dialog.details.encoding.findData("cp1252"))
    dialog.details.lang.setFocus()
    QTest.keyClicks(dialog.details.lang, "Spanish (Mexico)")
    QTest.keyClick(dialog.details.lang, Qt.Key.Key_Return)
    driver.settle()
    assert dialog.sample.segments.rows[1][:2] == (SPANISH.split("\n")[1], SOURCE.split("\n")[1])

    choose(dialog, "table.csv")
    assert "not clear which" in dialog.message.text()
    for box, role in zip(dialog.sample.column_roles, ["Source", "Ignored", "Translation"], strict=True):
        box.setCurrentText(role)
    box.activated.emit(box.currentIndex())
    driver.settle()

    choose(dialog, "news.es.txt")
    assert "has 4 lines, but original.txt has 3" in dialog.message.text()
    driver.click("Realign")
    driver.dialog.action_button.click()
    driver.settle()

    dialog.file_list.selectAll()
    QTest.keyClicks(dialog.details.vendor, "North")
    driver.click("Import")
    assert "broken.xlsx is damaged" in " ".join(
        each.text() for each in driver.dialog.findChildren(type(dialog.message))
    )
    with project.reading() as connection:
        found = {each.name: delivery_texts(connection, each) for each in driver.session.deliveries}
    assert {
        name: (each.delivery.vendor, each.delivery.lang, each.targets) for name, each in found.items()
    } == {
        "first": ("North", "es-MX", SPANISH.splitlines()),
        "news.es": ("North", "es", SPANISH.splitlines()),
        "table": ("North", "und", ["Gute Nacht"]),
    }


def test_a_mistyped_language_keeps_the_dialog_open(driver, project, folder):
    (folder / "table.csv").write_text("Source,Target\nOne,Eins\n")
    driver.open(project)
    driver.drop(folder)
    QTest.keyClicks(driver.dialog.details.lang, "Germna")
    driver.click("Import")
    assert driver.dialog.details.lang.text() == "Germna"
    assert driver.session.deliveries == []


def test_the_view_in_review_is_what_gets_exported(driver, project, tmp_path, monkeypatch):
    deliver(project, SOURCE.splitlines(), SPANISH.splitlines(), lang="es")
    out = tmp_path / "view.xlsx"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(out), ""))
    driver.open(project)
    driver.session.review(SegmentQuery(search="museo"))
    driver.settle()
    driver.choose("Export this view")
    _, row = read_sheets(out.name, out.read_bytes())[0].rows
    assert "El museo abre a las 9." in row.cells
