"""From a drop of files to the vendor's workbook, through the real widgets."""

import json

import openpyxl
from PySide6.QtWidgets import QLineEdit

from vetra_ui.widgets import dialogs


def load(driver, monkeypatch, tmp_path, *paths):
    place = str(tmp_path / "job.vetra")
    monkeypatch.setattr(dialogs.QFileDialog, "getSaveFileName", lambda *_: (place, ""))
    driver.drop(*paths)
    driver.click("Import")
    while driver.dialogs():
        driver.click("Close")


def export(driver, folder):
    driver.click("Export repairs")
    driver.dialog.folder.findChild(QLineEdit).setText(str(folder))
    driver.click("Export")
    (path,) = folder.rglob("*.xlsx")
    headings, *rows = openpyxl.load_workbook(path).worksheets[0].values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def chip_counts(review, *keys):
    return [int(review.filters.chips[key].text().split()[-1]) for key in keys]


def test_load_review_and_export(driver, monkeypatch, tmp_path):
    folder = tmp_path / "delivery"
    (folder / "mt").mkdir(parents=True)
    files = {
        "source.en.txt": "We open early.\nBring a warm coat.\nThe lift is broken.\nTea is served outside.",
        "acme.de.txt": "Wir öffnen früh.\nBring einen Hut.\nDer Aufzug ist neu.\nTee gibt es draußen.",
        "mt/engine.de.txt": "Früh offen.\nBring einen Mantel.\nDer Lift ist defekt.\nTee im Freien.",
        "scores.csv": "line,score\n1,95\n2,10\n3,40\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    load(driver, monkeypatch, tmp_path, folder)
    review = driver.show("Review")
    assert chip_counts(review, "all", "defective", "suspect", "unscored") == [4, 1, 1, 1]
    driver.press("N")
    driver.press("Down")
    driver.press("A")
    driver.press("R")
    driver.dialog.note.setText("Say that it is served.")
    driver.click("Mark for repair")
    rows = export(driver, tmp_path / "out")
    assert [row["Source"] for row in rows] == ["Bring a warm coat.", "Tea is served outside."]
    assert "Say that it is served." in rows[1]["Reason"]
    assert "Mantel" not in str(rows)
    assert chip_counts(review, "to-repair", "sent") == [0, 2]


def test_a_real_delivery_gives_the_same_figures_in_the_window_and_on_the_command_line(
    driver, monkeypatch, tmp_path, shared_data, vetra
):
    load(driver, monkeypatch, tmp_path, shared_data / "wmt22-en-liv")
    review = driver.show("Review")
    (status,) = json.loads(vetra("status", tmp_path / "job.vetra", "--json").stdout)["deliveries"]
    assert chip_counts(review, "all", "defective", "suspect", "unscored") == [420, 11, 38, 126]
    assert [status[key] for key in ("segments", "defective", "suspect", "unscored")] == [420, 11, 38, 126]
    assert len(export(driver, tmp_path / "out")) == 49
