"""Findings in a project, mostly through the command line."""

import json

import pytest

from tests.building import deliver
from tests.checks.texts import parallel_text
from vetra.alignment.steps import Realignment, Step
from vetra.workflows.checks.realigning import record_realignment

SOURCES = ["It costs 580 yen.", "Your account is ready.", "Good morning.", "We met in 2011."]
TARGETS = ["Es kostet 280 Yen.", "Ihr Account ist bereit.", "", "Wir trafen uns 2012."]
AT_FIRST = [(1, "numbers"), (3, "empty"), (4, "numbers")]


@pytest.fixture
def run(project, vetra):
    deliver(project, SOURCES, TARGETS)
    return lambda command, *arguments, **more: vetra(command, project.path, *arguments, **more).output


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def findings(run, *options):
    return [(each["line"], each["check"]) for each in objects(run("findings", "--json", *options))]


def flagged(run):
    return [each["line"] for each in objects(run("segments", "--flagged", "--json"))]


def test_checks_run_at_import_and_on_each_new_version(run):
    assert (findings(run), flagged(run)) == (AT_FIRST, [1, 3, 4])
    run("correct", 1, "Es kostet 580 Yen.")
    run("correct", 2, "Ihr Konto (ist bereit.")
    assert (findings(run), flagged(run)) == ([(2, "brackets"), (3, "empty"), (4, "numbers")], [2, 3, 4])


def test_a_dismissal_lasts_as_long_as_the_text(run):
    run("dismiss", "numbers", "--line", 1)
    run("correct", 3, "Guten Morgen.")
    run("checks", "--off", "numbers")
    run("checks", "--on", "numbers")
    assert (flagged(run), findings(run, "--dismissed")) == ([4], [(1, "numbers")])
    run("correct", 1, "Das kostet 280 Yen.")
    assert flagged(run) == [1, 4]


def test_a_dismissal_can_be_undone_or_restored(run):
    for taking_back in (["undo"], ["dismiss", "empty", "--line", 3, "--restore"]):
        run("dismiss", "empty", "--line", 3)
        assert flagged(run) == [1, 4]
        run(*taking_back)
        assert flagged(run) == [1, 3, 4]


def test_dismissing_a_kind_covers_later_warnings_but_no_later_errors(run):
    assert "2 findings" in run("dismiss", "Numbers", "--all")
    run("dismiss", "empty", "--all")
    run("correct", 1, "Das kostet 380 Yen.")
    run("correct", 2, ".")
    assert findings(run) == [(2, "empty")]
    run("dismiss", "numbers", "--all", "--restore")
    assert flagged(run) == [1, 2, 4]


def test_a_check_that_is_off_for_a_language_stays_off_for_its_later_deliveries(project, run):
    run("checks", "--off", "numbers", "--lang", "German")
    deliver(project, SOURCES, TARGETS, name="at", lang="de-AT")
    deliver(project, SOURCES, TARGETS, name="lb", lang="lb")
    assert findings(run, "--delivery", "de") == findings(run, "--delivery", "at") == [(3, "empty")]
    assert findings(run, "--delivery", "lb") == AT_FIRST
    assert "is off for German" in run("checks", "--on", "numbers", "--lang", "de-AT", status=1)
    run("checks", "--on", "numbers")
    assert findings(run, "--delivery", "at") == AT_FIRST


def test_rules_come_change_and_go(run):
    assert "1 finding" in run("add-rule", "No loans", "--forbid", "Account", "--severity", "error")
    assert findings(run, "--check", "No loans") == [(2, "rule:No loans")]
    assert "already" in run("add-rule", "No loans", "--forbid", "Yen", status=1)
    run("add-rule", "No loans", "--forbid", "Account", "--lang", "fr", "--replace")
    assert flagged(run) == [1, 3, 4]
    run("undo")
    run("remove-rule", "No loans")
    assert findings(run) == AT_FIRST


def test_a_glossary_comes_is_replaced_and_goes(run, tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("Source,Target,Forbidden\naccount,Konto,Account\nyen,,\n")
    assert run("add-glossary", path).splitlines() == [
        "terms.csv: 1 entry in German and English, with 1 forbidden term.",
        "It applies to 1 delivery.",
        "Left out row 3: it has no term with a translation.",
    ]
    assert {(2, "required-term"), (2, "forbidden-term")} < set(findings(run))
    run("dismiss", "required-term", "--line", 2)
    path.write_text("en,de\nready,fertig\n")
    run("add-glossary", path)
    assert findings(run, "--check", "required-term") == [(2, "required-term")]
    run("remove-glossary", "terms.csv")
    assert findings(run) == AT_FIRST


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dismiss", "numbers", "--line", 2], "no numbers finding on line 2"),
        (["dismiss", "nonsense", "--all"], 'no check "nonsense"'),
        (["checks", "--off", "numbers", "--lang", "Elvish"], "not a language"),
        (["add-rule", "Bad", "--forbid", "("], "not a regular expression"),
        (["remove-rule", "Absent"], "no rule"),
        (["remove-glossary", "absent.csv"], "no glossary"),
    ],
)
def test_refusals(run, arguments, message):
    assert message in run(*arguments, status=1)


def test_a_text_file_is_not_blamed_for_the_tags_of_its_source(project, vetra, tmp_path):
    xliff, text, source = (tmp_path / name for name in ("tagged.xlf", "plain.txt", "source.txt"))
    xliff.write_text(
        '<xliff version="1.2"><file source-language="en" target-language="de"><body><trans-unit id="1">'
        '<source><g id="1">Stop</g></source><target>Halt</target></trans-unit></body></file></xliff>'
    )
    text.write_text("Arrêt\n", "utf-8-sig")
    source.write_text("Stop\n")
    vetra("import", project.path, xliff)
    vetra("import", project.path, text, "--source", source, "--lang", "fr")
    found = objects(vetra("findings", project.path, "--json").output)
    assert [(each["delivery"], each["check"]) for each in found] == [("tagged", "tags")]


def summary(vetra, project, name):
    (found,) = json.loads(vetra("intake", project.path, "--delivery", name, "--json").output)["deliveries"]
    return found, {answer["question"]: answer["headline"] for answer in found["answers"]}


def test_the_intake_summary(project, vetra):
    sources, targets = parallel_text(100)
    deliver(project, sources, ["", *targets[1:]], name="sound", lang="liv")
    deliver(project, sources, [*targets[:70], *[""] * 30], name="short", lang="liv")
    deliver(project, sources, targets[::-1], name="reversed", lang="liv")
    found, answers = summary(vetra, project, "sound")
    assert (found["verdict"]["headline"], found["next"]) == ("Worth rating", "Review 1 segment")
    assert list(answers.values()) == ["Nearly", "Yes", "Probably", "Not checked", "Not done"]
    found, answers = summary(vetra, project, "short")
    assert (found["verdict"]["standing"], answers["Complete"]) == ("bad", "No")
    assert "the same as in sound" in found["file_findings"][0]["message"]
    found, answers = summary(vetra, project, "reversed")
    assert (found["verdict"]["headline"], answers["Aligned"]) == ("Return the file to the vendor", "No")
    vetra("checks", project.path, "--off", "alignment")
    assert summary(vetra, project, "sound")[1]["Aligned"] == "Not checked"
    assert "Empty:" in vetra("intake", project.path).output


def test_a_realignment_keeps_the_text_that_it_set_aside(project, vetra):
    fix = Realignment(
        ["One two.", "Three."], ["Titel", "Eins", "zwei.", "Drei."], (Step(0, "drop"), Step(2, "merge"))
    )
    delivery = deliver(project, fix.sources, [row.text for row in fix.rows])
    with project.change("Realign") as change:
        record_realignment(change, delivery.id, fix)
    vetra("correct", project.path, 2, "Die Drei.")
    of_file, of_line = objects(vetra("findings", project.path, "--json").output)
    assert of_file["message"].endswith("Line 1, set aside: Titel")
    assert (of_line["line"], of_line["check"]) == (1, "realigned")


def test_align_shows_adjusts_and_writes(vetra, tmp_path):
    sources, targets = parallel_text(40)
    source, file, out = (tmp_path / name for name in ("source.txt", "file.txt", "out.txt"))
    source.write_text("\n".join(sources))
    file.write_text("\n".join([*targets[:9], "", *targets[9:]]))
    assert "Drop empty line 10" in vetra("align", source, file, "--out", out).output
    assert out.read_text().splitlines() == targets
    assert "already exists" in vetra("align", source, file, "--out", out, status=1).output
    assert (
        "Drop or merge 1 more" in vetra("align", source, file, "--leave", 10, "--out", out, status=1).output
    )
    vetra("align", source, file, "--leave", 10, "--merge", 2, "--out", out, "--overwrite")
    assert out.read_text().splitlines()[0] == f"{targets[0]} {targets[1]}"
