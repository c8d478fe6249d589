import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMenu

from tests.building import deliver
from vetra.alignment.steps import Realignment, Step
from vetra_ui.checks.findings_section import FindingsSection
from vetra_ui.realign.dialog import RealignDialog

SOURCES = ["It costs 580 yen.", "Your account is ready.", "Good morning.", "We met in 2011."]
TARGETS = ["Es kostet 280 Yen.", "Ihr <Account ist bereit.", "", "Wir trafen uns 2012."]


@pytest.fixture
def window(driver, project):
    deliver(project, SOURCES, TARGETS)
    driver.open(project)
    return driver


def counts(window):
    found = window.session.index.counts(window.session.chosen_delivery.segment_ids)
    return found["errors"], found["warnings"]


def words(widget):
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]


def test_intake_sums_up_dismisses_a_kind_and_leads_to_review(window):
    screen = window.show("Intake")
    assert "1 line is empty or untranslated." in words(screen)
    assert [(tally.check, tally.lines) for tally in screen.table.rows] == [
        ("empty", (3,)),
        ("numbers", (1, 4)),
    ]
    screen.table.selectRow(1)
    window.click("Dismiss all")
    assert counts(window) == (1, 0)
    window.click("Restore")
    window.click("Review these")
    assert (window.screen.title, window.session.view.segment_ids) == ("Review", (1, 4))


def test_findings_are_dismissed_in_review_by_key_and_by_menu(window):
    section = window.show("Review").findChild(FindingsSection)
    assert "The source has 580 where the translation has 280." in words(section)
    window.press("X")
    assert counts(window) == (1, 1)
    window.click("Restore", section)
    assert counts(window) == (1, 2)
    section.findChild(QMenu).actions()[0].trigger()
    window.settle()
    assert counts(window) == (1, 0)


def test_checks_rules_and_glossaries_are_set_up_in_one_dialog(window, tmp_path):
    window.choose("Checks, rules")
    setup = window.dialog
    setup.checks.selectRow([kind.id for kind in setup.checks.rows].index("numbers"))
    window.click("Turn on or off")
    assert counts(window) == (1, 0)

    setup.tabs.setCurrentIndex(1)
    window.click("Add a rule")
    editor = window.dialog
    editor.name.setText("Currency")
    editor.pattern.setText("(Yen")
    window.click("Save")
    assert "not a regular expression" in editor.outcome.text()
    editor.pattern.setText("Yen")
    window.qtbot.waitUntil(lambda: editor.outcome.text() == "It would flag 1 line of de.")
    window.click("Save")
    assert (counts(window), [rule.name for rule in setup.rules.rows]) == ((1, 1), ["Currency"])

    termbase = tmp_path / "terms.tbx"
    termbase.write_text(
        '<martif><termEntry><langSet xml:lang="en"><tig><term>account</term></tig></langSet>'
        '<langSet xml:lang="de"><tig><term>Konto</term></tig></langSet></termEntry></martif>'
    )
    window.drop(termbase)
    assert counts(window) == (1, 2)
    setup.tabs.setCurrentIndex(2)
    setup.glossaries.selectRow(0)
    window.click("Remove")
    assert counts(window) == (1, 1)


def test_a_realignment_is_adjusted_side_by_side(driver):
    delivered = ["Titel", "Eins 😀. Zwei.", "Drei", "und mehr."]
    fix = Realignment(
        ["One.", "Two.", "Three and more.", "Four."], delivered, (Step(1, "merge"), Step(4, "gap"))
    )
    dialog = RealignDialog(fix, "de.txt", "en", "de", driver.window)
    dialog.open()
    driver.click("Take back")
    assert (dialog.status.text(), dialog.action_button.isEnabled()) == (
        "The translation has 1 line too many. Drop or merge.",
        False,
    )
    driver.click("Drop")
    dialog.table.selectRow(3)
    driver.click("Merge up")
    dialog.table.selectRow(1)
    driver.click("Split")
    QTest.keyClick(driver.dialog.focusWidget(), Qt.Key.Key_Left)
    driver.click("Split")
    assert [row.text for row in dialog.fix.rows] == ["Eins 😀.", "Zwei.", "Drei und mehr.", ""]
    assert (dialog.fix.set_aside, dialog.action_button.isEnabled()) == ({0: "Titel"}, True)
    assert Step(1, "split", 7) in dialog.fix.steps
    driver.click("Back to the proposal")
    assert dialog.fix == fix
