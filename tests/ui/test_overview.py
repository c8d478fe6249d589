import shutil
import subprocess

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.workflows.overview.building import rated
from vetra.model import Decision
from vetra.reporting.charts import Bar, bar_chart
from vetra.review_terms import Verdict
from vetra.workflows.decisions import decide
from vetra.workflows.overview.status import delivery_statuses
from vetra.workflows.project import Project
from vetra_ui.pdf import print_pdf


def open_cell(driver, table, row, title):
    model = table.model()
    titles = [model.headerData(place, Qt.Orientation.Horizontal) for place in range(model.columnCount())]
    table.setCurrentIndex(model.index(row, titles.index(title)))
    table.setFocus()
    driver.press("Return")


def in_review(driver):
    assert driver.screen.title == "Review"
    return driver.session.index.select(driver.session.view).tolist()


def test_every_figure_leads_to_its_segments(driver, project):
    german, spanish = rated(project, [90, 10]), rated(project, [20, 30, 90], lang="es")
    low = [german.segment_ids[1], *spanish.segment_ids[:2]]
    driver.open(project)
    board = driver.screen
    deliveries, documents, lines = board.pages
    open_cell(driver, deliveries.table, 0, "Suspect")
    assert in_review(driver) == [spanish.segment_ids[1]]

    driver.show("Board")
    deliveries.grouping.setCurrentText("By vendor")
    open_cell(driver, deliveries.table, 0, "Repairs")
    assert sorted(in_review(driver)) == low

    driver.show("Board").tabs.setCurrentWidget(documents)
    driver.settle()
    documents.grid.setFocus()
    driver.press("Right")
    driver.press("Return")
    assert in_review(driver) == list(german.segment_ids[2:])

    driver.show("Board").tabs.setCurrentWidget(lines)
    driver.settle()
    assert [each.da for each in lines.translations.rows] == [10, 30]
    open_cell(driver, lines.lines, 0, "Source")
    assert in_review(driver) == [german.segment_ids[1], spanish.segment_ids[1]]

    open_cell(driver, driver.show("Vendors").vendors, 0, "First-pass defect rate")
    assert sorted(in_review(driver)) == low


def test_groups_fold_and_sort_within_themselves(driver, project):
    rated(project, [90])
    rated(project, [10], lang="es")
    driver.open(project)
    page = driver.screen.pages[0]
    page.grouping.setCurrentText("By vendor")
    page.table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert [row.title for row in page.table.rows] == ["Vendor North", "German", "Spanish"]
    page.search.setText("SPAN")
    assert [row.title for row in page.table.rows] == ["Vendor North", "Spanish"]
    open_cell(driver, page.table, 0, "Language")
    assert [row.title for row in page.table.rows] == ["Vendor North"]


def test_the_cursor_and_the_chosen_delivery_go_together(driver, project):
    german, spanish = rated(project, [90]), rated(project, [10], lang="es")
    driver.open(project)
    page = driver.screen.pages[0]
    assert driver.session.delivery == spanish
    page.table.setFocus()
    driver.press("Shift+Down")
    assert (driver.session.delivery, page.chosen()) == (german, [spanish, german])
    driver.session.choose_delivery(spanish.id)
    assert page.chosen() == [spanish]


def test_an_override_needs_a_reason(driver, project):
    rated(project, [10])
    driver.open(project)
    driver.click("Sign off")
    assert not driver.dialog.action_button.isEnabled()
    driver.dialog.reason.setText("Agreed with the client")
    driver.click("Override")
    assert "Agreed with the client" in driver.screen.pages[0].verdict.text()
    driver.click("Withdraw")
    driver.click("Withdraw")
    assert not delivery_statuses(project)[0].sign_off


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_a_long_pdf_loses_nothing_between_its_pages(themed_application):
    sections = [
        f"<h2>head{n}x</h2><p>para{n}x</p><p>{bar_chart('', [Bar(f'bar{n}x', 1, '')])}</p>"
        f"<table>{f'<tr><td>cell{n}x</td></tr>' * (7 * n + 30)}</table>"
        for n in range(12)
    ]
    pdf = print_pdf("".join(sections))
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    for n in range(12):
        assert [text.count(f"{part}{n}x") for part in ("head", "para", "bar", "cell")] == [
            1,
            1,
            1,
            7 * n + 30,
        ]
    assert all(f"para{n}x" in page for page in text.split("\f") for n in range(12) if f"head{n}x" in page)


def test_hand_over_merge_and_report(driver, project, tmp_path, monkeypatch):
    first, path = rated(project, [10]).segment_ids[0], tmp_path / "colleague.vetra"
    for chooser in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(path), ""))
    driver.open(project)
    driver.choose("Hand over")
    driver.dialog.choices.item(0).setCheckState(Qt.CheckState.Checked)
    driver.click("Save")
    with Project(path, "colleague") as colleague:
        decide(colleague, [first], Decision(Verdict.ACCEPT))
    decide(project, [first], Decision(Verdict.REPAIR))

    driver.choose("Merge a colleague")
    driver.click("Take theirs")
    driver.click("Merge")
    assert delivery_statuses(project)[0].facts.count("accepted") == 1

    path = tmp_path / "report.pdf"
    driver.choose("Report")
    driver.click("Save")
    assert path.read_bytes().startswith(b"%PDF")
