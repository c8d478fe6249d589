"""Three rounds with a careless vendor, through the real window."""

import csv

from PySide6.QtTest import QTest

from tests.vendor import DELIVERED, RIGHT, Vendor, rated_delivery


def export(driver, folder, lines):
    driver.choose("Export repairs")
    assert [request.line for request in driver.dialog.requests.rows] == lines
    driver.dialog.folder.entry.setText(str(folder))
    driver.click("Export")
    return Vendor(*folder.iterdir())


def drop(driver, path):
    driver.drop(path)
    return {line.target.line: line.reading.outcome for _, line in driver.dialog.lines.rows if line.target}


def go_to(driver, line):
    table = driver.screen.rows.table
    table.selectRow([row.line for row in table.rows].index(line))
    table.setFocus()
    return table.current_row()


def reply(driver, line, text):
    go_to(driver, line)
    driver.press("R")
    QTest.keyClicks(driver.screen.rows.reply, text)
    driver.press("Return")


def test_three_rounds_and_a_release(driver, project, tmp_path):
    rated_delivery(project)
    driver.open(project)

    # A mess of a workbook: one real repair, one moved comma, two disputes and a lost row.
    vendor = export(driver, tmp_path / "1", [1, 2, 3, 5, 6])
    vendor.repair(1).repair(2, DELIVERED[1].replace(" nur", ", nur")).comment(3, "Fine.").repair(
        6, "OK"
    ).delete(5)
    first = vendor.make_a_mess().save(tmp_path / "FINAL (2).xlsx")
    assert drop(driver, first) == {1: "repaired", 2: "repaired", 3: "disputed", 5: "missing", 6: "disputed"}
    driver.click("Apply")
    assert driver.screen.batches.rows[0].to_check == 4
    for rating in "Rate…", "Rating sheet":
        driver.click(rating)
        driver.dialog.reject()
        driver.settle()
    assert go_to(driver, 2).state == "doubtful repair"
    reply(driver, 2, "They are sold on board.")
    reply(driver, 3, "Dogs pay nothing.")
    for line in 1, 6:
        go_to(driver, line)
        driver.press("A")
    assert driver.screen.batches.rows[0].to_check == 0

    # Last round's workbook again, and then a CSV file with a repair in the wrong column.
    vendor = export(driver, tmp_path / "2", [2, 3, 5])
    assert "Dogs pay nothing." in vendor.cell(3, "Reason").value
    drop(driver, first)
    assert not driver.dialog.action_button.isEnabled()
    driver.click("Cancel")
    with (tmp_path / "back.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(vendor.repair(2).comment(3, RIGHT[2]).sheet.values)
    assert drop(driver, tmp_path / "back.csv") == {2: "repaired", 3: "disputed", 5: "unchanged"}
    driver.dialog.lines.selectRow(1)
    driver.click("Use the held text")
    driver.click("Apply, with 2 repairs")

    # The whole file in place of the workbook, with a change that nobody asked for.
    export(driver, tmp_path / "3", [5])
    final = [right or delivered for right, delivered in zip(RIGHT, DELIVERED, strict=True)]
    final[6] = "Wir wünschen eine gute Reise."
    (tmp_path / "de.txt").write_text("\n".join(final), "utf-8")
    assert drop(driver, tmp_path / "de.txt") == {5: "repaired", 7: "repaired"}
    driver.click("Apply")
    assert go_to(driver, 7).notes == ["Nobody asked for this change."]

    driver.choose("Release")
    assert sorted(line for each in driver.dialog.still_open.rows for line in each.lines) == [2, 3, 5, 7]
    assert not driver.dialog.action_button.isEnabled()
    driver.click("Cancel")
    for position in 0, 1:
        driver.screen.batches.selectRow(position)
        driver.settle()
        driver.screen.rows.table.selectAll()
        driver.click("Accept")
    assert [batch.round for batch in driver.screen.batches.rows] == [3, 2, 1]

    driver.choose("Release")
    driver.dialog.folder.entry.setText(str(tmp_path))
    (tmp_path / "de.txt").write_text("in the way")
    driver.click("Release")
    assert (tmp_path / "de.txt").read_text() == "in the way"
    driver.click("Overwrite")
    assert (tmp_path / "de.txt").read_text("utf-8").splitlines() == final
    assert not driver.dialogs()


def test_accepting_what_waits_skips_no_row(driver, project, tmp_path):
    rated_delivery(project)
    driver.open(project)
    vendor = export(driver, tmp_path / "1", [1, 2, 3, 5, 6])
    drop(driver, vendor.repair(1).repair(2).repair(3).save(tmp_path / "back.xlsx"))
    driver.click("Apply")
    driver.screen.rows.only_to_check.setChecked(True)
    go_to(driver, 1)
    driver.press("A")
    assert driver.screen.rows.table.current_row().line == 2
