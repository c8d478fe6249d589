import json
import re

import pytest

from tests.building import contents, deliver
from tests.postedit.inventing import invent
from vetra.marks import Mark
from vetra.model import Origin
from vetra.settings import Settings
from vetra.workflows.configuring import change_settings
from vetra.workflows.marking import set_marks
from vetra.workflows.tidying import remove_engine
from vetra.workflows.versioning import NewVersion, add_versions

TEXT = invent()
# Document 3 is edited MT, and document 4 is MT as it came.
TARGETS = (
    TEXT.honest[:40]
    + [f"{line} ja" for line in TEXT.edited["alpha"][40:60]]
    + TEXT.engines["alpha"][60:80]
    + TEXT.honest[80:]
)
EDITED, UNEDITED = set(range(41, 61)), set(range(61, 81))


@pytest.fixture
def delivery(project):
    return deliver(project, TEXT.sources, TARGETS, docs=TEXT.docs, engines=TEXT.engines)


@pytest.fixture
def run(vetra, project):
    return lambda command, *arguments, **options: vetra(command, project.path, *arguments, **options).output


@pytest.fixture
def lines(run):
    def having(key):
        rows = map(json.loads, run("segments", "--json").splitlines())
        return {row["line"] for row in rows if (row["post_edit"] | row)[key]}

    return having


def repair(project, delivery, line, text):
    with project.change("Repair") as change:
        add_versions(
            change, [NewVersion(delivery.segment_ids[line - 1], text, (), Origin.REPAIRED, "Vendor", 1)]
        )


def test_import_flags_but_sends_nothing_back(delivery, run, lines):
    assert (lines("flagged"), lines("unedited"), lines("next_batch")) == (EDITED | UNEDITED, UNEDITED, set())
    found = json.loads(run("evidence", "--json"))
    assert (found["verdict"], found["engine"]) == ("partly-post-edited", "alpha")
    assert [round(document["share"]) for document in found["documents"]] == [0, 0, 1, 1, 0, 0]
    assert {each["line"] for each in found["most_telling"]} <= EDITED | UNEDITED
    assert "Partly post-edited from alpha" in run("evidence")


def test_ruling_on_many_spares_what_she_said_of_one(delivery, run, lines):
    assert run("mt-flags", "dismiss", 41) == "Dismissed 1 flag.\n"
    run("decide", "accept", 42)
    assert run("mt-flags", "confirm", "--doc", "doc3") == "Confirmed 18 flags.\n"
    run("mt-flags", "dismiss", "--all")
    assert lines("next_batch") == EDITED - {41, 42}
    run("mt-flags", "confirm", 41, 42)
    assert lines("next_batch") == EDITED
    run("mt-flags", "reopen", "--all")
    assert (lines("flagged"), lines("unedited"), lines("next_batch")) == (EDITED | UNEDITED, UNEDITED, set())


def test_a_segment_without_evidence_cannot_be_confirmed(delivery, run, lines):
    assert run("mt-flags", "confirm", 1) == "There is no flag to confirm there.\n"
    assert 'has no "doc9"' in run("mt-flags", "confirm", "--doc", "doc9", status=1)
    assert "Say which flags" in run("mt-flags", "confirm", status=1)
    assert not lines("confirmed")


def test_a_ruling_can_be_undone(project, delivery, run):
    before = contents(project)
    run("mt-flags", "confirm", "--all")
    run("undo")
    assert contents(project) == before


def test_a_ruling_outlasts_rescreening_but_not_a_repair(project, delivery, run, lines):
    run("mt-flags", "confirm", 41, 42, 43)
    run("mt-flags", "dismiss", 44)
    repair(project, delivery, 41, TEXT.honest[40])
    repair(project, delivery, 42, TEXT.engines["beta"][41])
    assert lines("confirmed") == {43}
    assert lines("flagged") == (EDITED | UNEDITED) - {41, 44}


def test_her_own_correction_is_not_held_against_the_vendor(delivery, run, lines):
    run("correct", 61, f"{TARGETS[60]} ja")
    assert 61 not in lines("flagged")


def test_where_post_editing_is_allowed_only_unedited_mt_is_flagged(project, delivery, run, lines):
    run("mt-flags", "confirm", 41, 61)
    change_settings(project, Settings(post_editing_allowed=True))
    assert (lines("flagged"), lines("next_batch")) == (UNEDITED, {61})
    change_settings(project, Settings())
    assert (lines("flagged"), lines("next_batch")) == (EDITED | UNEDITED, {41, 61})


def test_removing_the_engines_removes_the_verdict(project, delivery, run, lines):
    for name in TEXT.engines:
        remove_engine(project, delivery, name)
    assert json.loads(run("evidence", "--json"))["verdict"] == "not-checked"
    assert not lines("flagged") | lines("probability")


def test_the_files_own_marks_are_evidence_without_any_engine(project, run, lines, tmp_path):
    delivery = deliver(project, TEXT.sources, TEXT.honest)
    with project.change("Mark") as change:
        set_marks(change, delivery.segment_ids[:3], Mark.DECLARED_MT, [Mark.DECLARED_MT] * 3)
    assert "The file itself marks 3 segments" in run("evidence")
    run("mt-flags", "confirm", "--declared")
    assert lines("next_batch") == {1, 2, 3}
    run("evidence-report", "--out", tmp_path / "report.html")
    assert "3 segments of 120 began as machine translation" in (tmp_path / "report.html").read_text("utf-8")


def test_the_vendors_report_quotes_only_confirmed_segments_and_no_engine(delivery, run, tmp_path):
    def report(*options):
        run("evidence-report", "--out", tmp_path / "report.html", "--overwrite", *options)
        return re.sub("<[^>]+>", "", (tmp_path / "report.html").read_text("utf-8"))

    assert "No flag on de is confirmed" in run("evidence-report", "--out", tmp_path / "report.html", status=1)
    run("mt-flags", "confirm", 45)
    page = report()
    assert [place + 1 for place, line in enumerate(TARGETS) if line in page] == [45]
    assert sum(line in page for line in TEXT.engines["alpha"] if line not in TARGETS[44]) == 0
    assert sum(line in report("--internal") for line in TEXT.engines["alpha"][60:63]) > 0


def test_the_report_keeps_text_as_text(project, run, tmp_path):
    hostile = "<script>alert(1)</script>"
    engine = [f"{line} {hostile}" for line in TEXT.engines["alpha"]]
    deliver(project, TEXT.sources, engine, name=hostile[:8], docs=[hostile] * 120, engines={hostile: engine})
    run("evidence-report", "--out", tmp_path / "report.html", "--internal")
    assert "<script" not in (tmp_path / "report.html").read_text("utf-8")


def test_a_copied_delivery_is_told_from_an_independent_one(project, run):
    copy = [line.replace(" ", " und ", 1) for line in TEXT.honest]
    for name, targets in ("first", TEXT.honest), ("copy", copy), ("own", TEXT.engines["beta"]):
        deliver(project, TEXT.sources, targets, name=name)
    assert "Copied from first" in run("evidence", "--delivery", "copy", "--against", "first")
    assert "No evidence" in run("evidence", "--delivery", "own", "--against", "first")
    assert "another delivery" in run("evidence", "--delivery", "own", "--against", "own", status=1)
