import json
import subprocess
import sys

import openpyxl
import pytest

from tests.building import contents, deliver
from vetra.workflows.texts import list_deliveries


@pytest.fixture
def path(project):
    deliver(project, ["One.", "Two."], ["Eins.", "Zwei."], engines={"Engine A": ["Eins.", "Zwo."]})
    return project.path


def column(vetra, path, name):
    return [json.loads(line)[name] for line in vetra("segments", path, "--json").stdout.splitlines()]


def test_bands_follow_the_thresholds(vetra, path, tmp_path):
    (tmp_path / "scores.csv").write_text("line,score\n1,30\n2,60\n")
    vetra("add-scores", path, tmp_path / "scores.csv")
    assert column(vetra, path, "band") == ["suspect", "ok"]
    vetra("settings", path, "defective_below=40", "suspect-below=70")
    assert column(vetra, path, "band") == ["defective", "suspect"]


@pytest.mark.parametrize(
    "assignment", ["defective_below=60", "suspect_below=101", "suspect_below=nan", "colour=red"]
)
def test_impossible_settings_are_refused(vetra, path, assignment):
    vetra("settings", path, assignment, status=1)
    assert json.loads(vetra("settings", path, "--json").stdout)["suspect_below"] == 50


def test_the_history_keeps_what_was_undone(vetra, path, tmp_path):
    vetra("edit-delivery", path, "--name", "=1+1")
    vetra("undo", path)
    vetra("decide", path, "accept", 1)
    vetra("redo", path, status=1)
    vetra("history", path, "--out", tmp_path / "history.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "history.xlsx").active
    assert [row[3] for row in sheet.values][1:] == [
        "Import de",
        "Edit the details of de (undone)",
        "Undo: Edit the details of de",
        "Accept line 1 of de",
    ]
    assert sheet["C2"].value == "tester"


def test_another_language_takes_the_engines_away(vetra, project, path):
    vetra("edit-delivery", path, "--lang", "Dutch", "--vendor", "Vendor South")
    assert [(each.lang, each.vendor) for each in list_deliveries(project)] == [("nl", "Vendor South")]
    assert column(vetra, path, "closest_engine") == [None, None]


def test_removals_can_be_undone(vetra, project, path):
    before = contents(project)
    vetra("remove", path, "--delivery", "de", "--engine", "Engine A")
    assert column(vetra, path, "closeness") == [None, None]
    vetra("remove", path, "--delivery", "de")
    assert not contents(project)["original"] and not list_deliveries(project)
    vetra("undo", path)
    vetra("undo", path)
    assert contents(project) == before


def test_help_loads_nothing_heavy():
    script = "import sys, vetra_ui.launch, vetra.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"PySide6", "numpy", "sqlalchemy", "pandas"} & set(loaded)
