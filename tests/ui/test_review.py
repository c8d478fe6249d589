import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.building import deliver, set_means
from vetra.marks import Mark
from vetra.model import Origin
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.correcting import correct
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.versioning import NewVersion, add_versions
from vetra_ui.review.sections import ContextSection, EnginesSection, PastSection
from vetra_ui.widgets.marked_text import MarkedTextView

SOURCES = ["The door is open.", "The window is shut.", "The light is on.", "The dog is asleep."]
TARGETS = ["Die Tür ist offen.", "", "Das Licht ist\xa0an.", "Der Hund schläft."]


@pytest.fixture
def review(driver, project):
    deliver(
        project,
        SOURCES,
        TARGETS,
        docs="aabb",
        engines={"Engine A": ["Die Tür steht offen.", None, None, None]},
    )
    driver.open(project)
    return driver.show("Review")


def shown(review):
    return [
        review.grid.segments.row_at(position).segment for position in range(len(review.grid.segments.ids))
    ]


def texts_in(review, kind):
    return [
        view.toPlainText() for view in review.findChild(kind).findChildren(MarkedTextView) if view.isVisible()
    ]


def test_one_key_decides_and_moves_on_and_undo_takes_it_back(driver, review):
    driver.press("A")
    assert Mark.ACCEPTED in shown(review)[0].marks
    assert (review.grid.current().segment.line, review.filters.chips["accepted"].text()) == (2, "Accepted  1")
    driver.press("Ctrl+Z")
    assert Mark.ACCEPTED not in shown(review)[0].marks
    driver.press("Ctrl+Y")
    assert Mark.ACCEPTED in shown(review)[0].marks


def test_a_selection_is_marked_for_repair_with_its_reason(driver, review, project):
    driver.press("Ctrl+A")
    driver.press("R")
    driver.dialog.category.setCurrentText("Style")
    QTest.keyClicks(driver.dialog.note, "Too stiff")
    driver.click("Mark for repair")
    with project.reading() as connection:
        decisions = decisions_by_version(connection, [segment.version_id for segment in shown(review)])
    assert [(each.category, each.severity, each.note) for (each,) in decisions.values()] == [
        ("Style", "major", "Too stiff")
    ] * 4


def test_a_decided_row_stays_in_a_filtered_view(driver, review):
    driver.click("Next batch")
    driver.press("A")
    assert [segment.line for segment in shown(review)] == [2]
    assert review.filters.chips["to-repair"].text() == "Next batch  0"


def test_next_goes_to_what_needs_her(driver, review):
    driver.press("N")
    assert review.detail.heading.text() == "Line 2 · Unscored"


def test_a_correction_keeps_what_she_did_not_touch(driver, review):
    review.grid.go_to(2)
    driver.press("E")
    QTest.keyClicks(driver.dialog.editor, "!")
    QTest.keyClick(driver.dialog.editor, Qt.Key.Key_Return)
    driver.settle()
    assert shown(review)[2].target == "Das Licht ist\xa0an.!"
    assert len(texts_in(review, PastSection)) == 2


def test_a_selection_is_corrected_by_replacing(driver, review):
    driver.press("Ctrl+A")
    driver.press("E")
    driver.dialog.old.setText(".")
    driver.dialog.new.setText("!")
    driver.click("Replace")
    assert [segment.target for segment in shown(review)] == [text.replace(".", "!") for text in TARGETS]


def test_typing_a_search_decides_nothing(driver, review, qtbot):
    driver.press("Ctrl+F")
    QTest.keyClicks(review.tools.search, "tur")
    review.tools.search.clear()
    QTest.keyClicks(review.tools.search, "hund")
    qtbot.waitUntil(lambda: len(review.grid.segments.ids) == 1)
    assert (shown(review)[0].line, driver.session.index.state.to_undo) == (4, "Import de")


def test_a_click_on_a_heading_sorts(driver, review):
    header = review.grid.horizontalHeader()
    place = header.rect().center()
    place.setX(header.sectionViewportPosition(1) + 20)
    QTest.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=place)
    driver.settle()
    assert [segment.source for segment in shown(review)] == sorted(SOURCES)


def test_the_detail_pane_has_the_engines_and_the_document(driver, review):
    assert texts_in(review, EnginesSection) == ["Die Tür steht offen.", TARGETS[0]]
    assert texts_in(review, ContextSection) == [SOURCES[1], TARGETS[1]]
    driver.press("D")
    assert [segment.line for segment in shown(review)] == [1, 2]
    driver.click("Only: a")
    assert len(shown(review)) == 4


def test_undoing_the_import_empties_the_window(driver, review):
    driver.press("Ctrl+Z")
    assert driver.screen is None
    driver.press("Ctrl+Y")
    assert [segment.target for segment in shown(driver.screen)] == TARGETS


def score(project, segment_id, mean):
    with project.change("Score") as change:
        set_means(change, [segment_id], [mean])


def test_a_filtered_view_takes_in_what_comes_to_match(driver, review, project):
    third = shown(review)[2].id
    driver.click("Next batch")
    driver.session.run.change(lambda project: score(project, third, 10))
    driver.settle()
    assert [segment.line for segment in shown(review)] == [2, 3]


def test_rows_that_ceased_to_match_while_she_was_away_are_gone(driver, review):
    driver.click("Next batch")
    second = shown(review)[0].id
    driver.show("Board")
    driver.session.run.change(lambda project: correct(project, {second: "Das Fenster ist zu."}))
    driver.settle()
    assert shown(driver.show("Review")) == []


def test_a_text_that_she_has_not_seen_is_not_accepted(driver, review, project):
    first = shown(review)[0].id
    with project.change("Repair") as change:
        add_versions(change, [NewVersion(first, "Die Tür ist zu.", (), Origin.REPAIRED, "Vendor North", 1)])
    review.accept()
    driver.settle()
    assert "line 1 of de has just changed" in driver.dialog.text()
    assert Mark.ACCEPTED not in shown(review)[0].marks


def test_her_own_correction_can_be_accepted_before_it_shows(driver, review):
    correct(driver.session.project, {shown(review)[0].id: "Die Tür ist auf."})
    review.accept()
    driver.settle()
    assert Mark.ACCEPTED in shown(review)[0].marks


def test_the_order_of_a_removed_column_is_dropped(driver, review):
    driver.session.review(SegmentQuery(sort="removed"))
    driver.settle()
    assert (driver.dialogs(), driver.session.view.sort, len(shown(review))) == ([], None, 4)
