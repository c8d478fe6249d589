import os
import subprocess
import sys

import openpyxl
import pytest

from tests.building import contents, deliver
from vetra.workflows.history import entries
from vetra.workflows.project import Project

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the harness forks once for each kill")

SOURCES = [f"Shelf {number} holds the spare parts." for number in range(200)]
TARGETS = [f"Regal {number} enthält die Ersatzteile." for number in range(200)]


def outline(path):
    """What must be the same for two runs of one command, whose times differ."""
    with Project(path) as project:
        with project.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        rows = contents(project)
        return {name: len(each) for name, each in rows.items()}, rows["segment"], len(entries(project))


def assert_whole_or_absent(project, folder, *command, config):
    project.close()
    folder.mkdir()
    harness = [sys.executable, "-m", "tests.killing", project.path, folder, *command]
    subprocess.run(harness, check=True, cwd=config.rootpath, stdout=subprocess.DEVNULL)
    absent, whole = outline(project.path), outline(folder / "whole.vetra")
    *interrupted, committed = map(outline, sorted(folder.glob("killed-*.vetra")))
    assert absent != whole == committed
    assert absent in interrupted and all(each in (absent, whole) for each in interrupted)


def test_a_killed_import_is_whole_or_absent(project, tmp_path, pytestconfig):
    for name, lines in {"source.en": SOURCES, "first.de": TARGETS, "second.de": TARGETS[::-1]}.items():
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    command = ["import", tmp_path / "first.de", tmp_path / "second.de", "--source", tmp_path / "source.en"]
    assert_whole_or_absent(project, tmp_path / "copies", *command, config=pytestconfig)


def test_a_killed_return_is_whole_or_absent(project, tmp_path, vetra, pytestconfig):
    deliver(project, SOURCES, TARGETS)
    vetra("decide", project.path, "repair", *range(1, 101))
    vetra("export-repairs", project.path, "--out", tmp_path / "out")
    (path,) = (tmp_path / "out").rglob("*.xlsx")
    book = openpyxl.load_workbook(path)
    headings, *rows = book.worksheets[0].rows
    answer = [cell.value for cell in headings].index("Repaired translation")
    for number, row in enumerate(rows):
        row[answer].value = f"In Regal {number} liegen die Ersatzteile."
    book.save(path)
    assert_whole_or_absent(project, tmp_path / "copies", "import-repairs", path, config=pytestconfig)
