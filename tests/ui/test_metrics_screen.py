import pytest
from PySide6.QtWidgets import QComboBox, QFileDialog, QLabel

from tests.building import deliver
from vetra.workflows.measures import list_measures
from vetra_ui.widgets.table import Table

SOURCES = [f"The cat sleeps in room {number} tonight" for number in range(6)]
TARGETS = [f"Die Katze schläft heute in Zimmer {number}" for number in range(6)]
ENGINE = [" ".join(text.split()[: 2 + number]) for number, text in enumerate(TARGETS)]


@pytest.fixture
def show(driver, project):
    deliver(project, SOURCES, TARGETS, docs=list("aaabbb"), engines={"MT": ENGINE, "Other": SOURCES})

    def run(title):
        if not driver.session:
            driver.open(project)
        screen = driver.show("Metrics")
        page = next(page for page in screen.pages if page.title == title)
        screen.tabs.setCurrentWidget(page)
        driver.settle()
        return page

    return run


def visible_text(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def test_compare_rank_and_save(driver, show, tmp_path, monkeypatch):
    page = show("Compare")
    assert {row.metric.id: row.score for row in page.scores.rows}["ter"] == pytest.approx(100 * 15 / 42)
    page.documents.selectRow(1)
    page.documents.setFocus()
    driver.press("Return")
    assert driver.session.view.doc == "b"

    page = show("Reference bias")
    assert [row.system for row in page.findChild(Table).rows] == ["MT", "Other"]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "ranks.xlsx"), ""))
    driver.click("Save as Excel")
    assert (tmp_path / "ranks.xlsx").exists()

    driver.session.choose_delivery(None)
    assert "Choose one delivery" in visible_text(page)


def test_columns_are_added_imported_correlated_and_removed(
    driver, show, vetra, project, tmp_path, monkeypatch
):
    (tmp_path / "da.csv").write_text(
        "line,score\n" + "".join(f"{line},{15 * line}\n" for line in range(1, 7))
    )
    vetra("add-scores", project.path, tmp_path / "da.csv")
    page = show("Columns")
    driver.click("Add a metric column")
    driver.click("Add")
    (tmp_path / "out.txt").write_text("1\n2\n3\n4\n5\n6\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "out.txt"), ""))
    driver.click("Import COMET")
    driver.dialog.findChild(QComboBox).setEditText("BLEURT")
    driver.click("Import")
    assert [row.title for row in page.table.rows] == ["chrF vs MT", "BLEURT"]

    trust = show("Agreement with DA")
    assert {row.title: row.in_words for row in trust.table.rows}["BLEURT"] == "strong"
    assert "DA score" in visible_text(trust.scatter)

    show("Columns").table.selectRow(0)
    driver.click("Remove")
    assert [measure.title for measure in list_measures(project)] == ["BLEURT"]


def test_effort_is_shown_and_exported(driver, show, vetra, project, tmp_path, monkeypatch):
    vetra("correct", project.path, "1", "Die Katze ruht heute in Zimmer 0")
    page = show("Edit effort")
    assert [tuple(row.effort) for row in page.vendors.rows if row.kind == "correction"] == [(1, 7)]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "qe"))
    for _ in range(2):
        driver.click("Export a data set")
        driver.click("Export")
    assert "already has a data set" in visible_text(driver.dialog)
    driver.click("Replace")
    assert (tmp_path / "qe" / "post-editing" / "en-de" / "train.hter").read_text() == "0.142857\n"


def test_a_large_delivery_is_computed_only_when_asked(driver, show, monkeypatch):
    monkeypatch.setattr("vetra_ui.metrics.page._MOST_SEGMENTS_UNASKED", 5)
    page = show("Compare")
    assert not page.scores.rows
    assert "6 segments" in visible_text(page)
