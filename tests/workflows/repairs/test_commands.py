import json
import re

from openpyxl import load_workbook

from tests.vendor import RIGHT, Vendor


def test_a_round_on_the_command_line(project, delivery, vetra, tmp_path):
    out = tmp_path / "out"
    assert "5 segments" in vetra("export-repairs", project.path, "--out", out, "--dry-run").output
    assert not out.exists()
    vetra("export-repairs", project.path, "--out", out, "--due", "2031-05-04")
    assert "already exists" in vetra("export-repairs", project.path, "--out", out, status=1).output

    back = Vendor(*out.iterdir()).repair(1).comment(2, RIGHT[1]).save(tmp_path / "back.xlsx")
    preview = vetra("import-repairs", project.path, back, "--dry-run").output
    assert "[zehn → neun]" in preview and "--take 2" in preview
    assert json.loads(vetra("batches", project.path, "--json").output)["batches"][0]["waiting"] == 5

    (tmp_path / "broken.xlsx").write_bytes(b"PK")
    result = vetra(
        "import-repairs", project.path, back, tmp_path / "broken.xlsx", "--take", 2, "--json", status=1
    )
    assert json.loads(result.stdout)["counts"] == {"repaired": 2, "unchanged": 3}
    assert "broken.xlsx" in result.stderr
    (batch,) = json.loads(vetra("batches", project.path, "--json").output)["batches"]
    assert (batch["due"], batch["repaired"], batch["to_check"]) == ("2031-05-04", 2, 2)
    assert "repair not checked" in vetra("batches", project.path, "--show", batch["batch"]).output


def test_raters_error_spans_are_quoted_and_marked_in_the_workbook(project, vetra, shared_data, tmp_path):
    folder = shared_data / "wmt" / "wmt24-en-cs"
    vetra(
        "import",
        project.path,
        folder / "refA.txt",
        "--source",
        folder / "source.txt",
        "--docs",
        folder / "docs.txt",
        "--lang",
        "cs",
    )
    vetra("add-scores", project.path, folder / "appraise-esa.csv", "--system", "refA")
    vetra("export-repairs", project.path, "--out", tmp_path / "out")
    sheet = load_workbook(*(tmp_path / "out").iterdir(), rich_text=True)["Repairs"]
    quoted = [
        (row[3], quote) for row in sheet.values for quote in re.findall("Major error: “(.*?)…?”", row[4])
    ]
    assert quoted
    for text, quote in quoted:
        assert quote in "".join(run.text for run in text if run.font.b)
