import json

import pytest

from tests.building import deliver
from vetra.formats.tables import read_sheets

SOURCES = [f"The cat sleeps in room {number} tonight" for number in range(6)]
TARGETS = [f"Die Katze schläft heute in Zimmer {number}" for number in range(6)]
ENGINE = [" ".join(text.split()[: 2 + number]) for number, text in enumerate(TARGETS)]


@pytest.fixture
def run(vetra, project):
    deliver(project, SOURCES, TARGETS, docs=list("aaabbb"), engines={"MT": ENGINE, "Other": SOURCES})
    return lambda command, *options, **expected: vetra(command, project.path, *options, **expected)


def test_compare_a_delivery_and_its_documents(run):
    options = ("--against", "mt", "--metric", "ter")
    assert json.loads(run("compare", *options, "--json").stdout)["ter"]["score"] == pytest.approx(
        100 * 15 / 42
    )
    assert " ".join(run("compare", *options, "--documents").stdout.split()[3:]) == "a 3 57.1 b 3 14.3"


def test_columns_reach_the_segments_and_the_correlations(run, tmp_path):
    run("add-column", "--against", "MT", "--metric", "ter")
    (tmp_path / "bleurt.txt").write_text("6\n5\n4\n3\n2\n1\n")
    assert "BLEURT for 6 segments" in run("import-column", tmp_path / "bleurt.txt").stdout
    assert json.loads(run("segments", "--json").stdout.splitlines()[-1])["measures"]["ter:engine:MT"] == 0
    (tmp_path / "da.csv").write_text(
        "line,score\n" + "".join(f"{line},{15 * line}\n" for line in range(1, 7))
    )
    run("add-scores", tmp_path / "da.csv")
    assert json.loads(run("correlations", "--json").stdout)["ter:engine:MT"]["pearson"] == pytest.approx(-1)
    assert "the wrong way round" in run("correlations").stdout
    assert "TER vs MT" not in run("columns", "--remove", "ter:engine:MT", "--json").stdout
    assert "imported:bleurt.txt" in run("columns").stdout


def test_rank_engines(run):
    (ranking, *_) = json.loads(run("rank-engines", "--metric", "chrf", "--json").stdout)["rankings"]
    assert [(each["system"], each["rank"]) for each in ranking["standings"]] == [("MT", 1), ("Other", 2)]
    assert "seed:12345" in run("rank-engines").stdout


def test_effort_and_its_export(run, tmp_path):
    assert "nothing to export" in run("export-qe", "--out", tmp_path / "qe", status=1).stderr
    run("correct", "1", "Die Katze ruht heute in Zimmer 0")
    edit = json.loads(run("effort", "--segments", "--json").stdout.splitlines()[0])
    assert (edit["kind"], edit["tags"].split().index("BAD")) == ("correction", 5)
    assert "0.143" in run("effort").stdout
    assert json.loads(run("effort", "--json").stdout)["vendors"][0]["effort"] == {"edits": 1, "words": 7}
    assert "Wrote 1 repair" in run("export-qe", "--out", tmp_path / "qe").stdout


@pytest.mark.parametrize(
    ("command", "sheets", "cell"),
    [
        (["compare", "--against", "MT"], ["Scores", "Documents"], "MT against de"),
        (["rank-engines"], ["Rankings"], "de"),
        (["effort"], ["Vendors", "Edits"], "Vendor North"),
    ],
)
def test_figures_are_saved_with_their_signature(run, tmp_path, command, sheets, cell):
    run("correct", "1", "Die Katze ruht")
    run(*command, "--out", path := tmp_path / "figures.xlsx")
    saved = read_sheets(path.name, path.read_bytes())
    assert [sheet.name for sheet in saved] == sheets
    assert saved[0].rows[1].cells[0] == cell
    assert "case:" in saved[0].rows[1].cells[-1]
    assert "already exists" in run(*command, "--out", path, status=1).stderr
