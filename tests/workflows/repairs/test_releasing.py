import json
from hashlib import sha256

import pytest
from openpyxl import Workbook, load_workbook

from tests.vendor import DELIVERED, RIGHT, SOURCES, Vendor
from vetra.errors import VetraError
from vetra.formats.reading import read_file
from vetra.formats.values import ReadOptions
from vetra.model import Decision
from vetra.review_terms import Verdict
from vetra.workflows.decisions import decide
from vetra.workflows.repairs.releasing import ReleaseOptions, release
from vetra.workflows.repairs.returning import read_returns
from vetra.workflows.texts import list_deliveries

FORCED = ReleaseOptions(force=True)


@pytest.fixture
def repair_line(project, send, take_back, tmp_path):
    def run(delivery, line, text):
        decide(project, [delivery.segment_ids[line - 1]], Decision(Verdict.REPAIR))
        take_back(Vendor(send()[0]).repair(line, text).save(tmp_path / "back.xlsx"))

    return run


def test_open_repairs_are_listed_and_hold_the_release_up(project, delivery, send, take_back, tmp_path):
    take_back(Vendor(*send()).repair(1).repair(2).comment(3, "No.").save(tmp_path / "back.xlsx"))
    with pytest.raises(VetraError) as refusal:
        release(project, tmp_path / "final", ReleaseOptions())
    for line in ["repair not checked: lines 1 and 2", "disputed: line 3", "in the next batch: lines 5 and 6"]:
        assert line in str(refusal.value)
    assert not (tmp_path / "final").exists()

    decide(project, delivery.segment_ids, Decision(Verdict.ACCEPT))
    release(project, tmp_path / "final", ReleaseOptions())
    assert (tmp_path / "final/de.txt").read_text("utf-8").splitlines() == RIGHT[:2] + DELIVERED[2:]
    log = load_workbook(tmp_path / "final/changes.xlsx")
    assert list(log["Changes"].values)[1][:7] == (
        *("de", 1, SOURCES[0], DELIVERED[0], RIGHT[0]),
        *("Vendor North (round 1)", "Defective: scored 10 of 100."),
    )
    assert list(log["Disputes"].values)[1][-2:] == ("No.", "Accepted")


def test_untouched_lines_keep_their_bytes_and_a_repair_stays_on_one_line(
    project, vetra, repair_line, tmp_path
):
    (tmp_path / "en.txt").write_text("One.\nTwo.\nThree.\n")
    (tmp_path / "de.txt").write_bytes("\ufeffEins.  \r\nDrei.\r\nDrei\x85.".encode())
    vetra("import", project.path, tmp_path / "de.txt", "--source", tmp_path / "en.txt")
    repair_line(*list_deliveries(project), 2, "Zwei,\nja\u2028zwei.")
    vetra("release", project.path, "--out", tmp_path / "final", "--force", "--with-source", "--manifest")
    assert (tmp_path / "final/de.txt").read_bytes() == "\ufeffEins.  \r\nZwei, ja zwei.\r\nDrei\x85.".encode()
    files = json.loads((tmp_path / "final/manifest.json").read_text("utf-8"))["files"]
    assert [each["path"] for each in files] == ["de.txt", "source.en.txt", "changes.xlsx"]
    assert all(
        sha256((tmp_path / "final" / f["path"]).read_bytes()).hexdigest() == f["sha256"] for f in files
    )
    assert "already exists" in vetra("release", project.path, "--out", tmp_path, "--force", status=1).output


def test_a_table_with_two_languages_is_released_as_one_file(project, vetra, repair_line, tmp_path):
    book = Workbook()
    for row in [["English", "German", "French"], ["Yes, gladly.", "Nein, gern.", "Non, volontiers."]]:
        book.active.append(row)
    book.save(tmp_path / "all.xlsx")
    vetra("import", project.path, tmp_path / "all.xlsx")
    german, french = list_deliveries(project)
    repair_line(german, 1, "Ja, gern.")
    repair_line(french, 1, "Oui, volontiers.")
    release(project, tmp_path / "final", ReleaseOptions((german.id,), force=True))
    assert list(load_workbook(tmp_path / "final/all.xlsx").active.values)[1][1:] == (
        "Ja, gern.",
        "Oui, volontiers.",
    )


def test_tags_go_out_as_codes_and_return_into_the_original_xliff(project, vetra, repair_line, tmp_path):
    xliff = (
        '<xliff version="1.2"><file original="a" source-language="en" target-language="de"><body>'
        '<trans-unit id="1"><source>Press <g id="7">Stop</g> now.</source>'
        '<target>Jetzt <g id="7">Start</g> wählen.</target></trans-unit></body></file></xliff>'
    )
    (tmp_path / "ui.xlf").write_text(xliff, "utf-8")
    vetra("import", project.path, tmp_path / "ui.xlf")
    decide(project, [1], Decision(Verdict.REPAIR))
    vetra("export-repairs", project.path, "--out", tmp_path / "out")
    vendor = Vendor(*(tmp_path / "out").iterdir())
    vendor.repair(1, vendor.cell(1, "Current translation").value.replace("Start", "Stopp"))
    vetra("import-repairs", project.path, vendor.save(tmp_path / "back.xlsx"))
    release(project, tmp_path / "final", FORCED)
    assert '<target>Jetzt <g id="7">Stopp</g> wählen.</target>' in (tmp_path / "final/ui.xlf").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(("kind", "name"), [("text", "de.txt"), ("tmx", "de.tmx"), ("xliff", "de.xlf")])
def test_any_delivery_can_be_released_in_another_format(project, delivery, repair_line, tmp_path, kind, name):
    repair_line(delivery, 1, RIGHT[0])
    release(project, tmp_path / "final", ReleaseOptions(format=kind, force=True))
    (translation,) = read_file(name, (tmp_path / "final" / name).read_bytes(), ReadOptions()).translations
    assert [unit.target for unit in translation.units] == RIGHT[:1] + DELIVERED[1:]


def test_files_of_one_name_keep_it_in_a_folder_each(project, vetra, tmp_path):
    (tmp_path / "en.txt").write_text("Hello.\n")
    for vendor, text in [("North", "Hallo.\n"), ("South", "Servus.\n")]:
        (tmp_path / "de.txt").write_text(text)
        vetra(
            "import", project.path, tmp_path / "de.txt", "--source", tmp_path / "en.txt", "--vendor", vendor
        )
    release(project, tmp_path / "final", FORCED)
    assert sorted(path.read_text() for path in tmp_path.glob("final/*/de.txt")) == ["Hallo.\n", "Servus.\n"]


def test_repairing_one_line_of_a_real_file_changes_exactly_that_line(
    project, vetra, repair_line, shared_data, tmp_path
):
    source, delivered = (
        next((shared_data / "ntrex").rglob(f"*-{end}.txt")) for end in ("src.eng", "ref.bos")
    )
    vetra("import", project.path, delivered, "--source", source)
    repair_line(*list_deliveries(project), 1000, "Popravljena rečenica.")
    release(project, tmp_path / "final", FORCED)
    expected = delivered.read_bytes().split(b"\r\n")
    expected[999] = "Popravljena rečenica.".encode()
    assert (tmp_path / "final" / delivered.name).read_bytes() == b"\r\n".join(expected)
    assert read_returns(project, [tmp_path / "final" / delivered.name]).counts["repaired"] == 0
