import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel

from tests.building import deliver
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.segments import load_segments
from vetra_ui.ratings.section import RatingsSection
from vetra_ui.widgets.marked_text import MarkedTextView


@pytest.fixture
def delivery(project, driver):
    sources = [f"This is sentence {line} of the story." for line in range(1, 21)]
    targets = [f"Dies ist Satz {line} der Geschichte." for line in range(1, 21)]
    made = deliver(project, sources, targets, name="north-final", docs=["a"] * 10 + ["b"] * 10)
    driver.open(project)
    return made


@pytest.fixture
def add_scores(driver, tmp_path, monkeypatch):
    def add(**texts):
        paths = [tmp_path / f"{name}.csv" for name in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            path.write_text(text, "utf-8")
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
        driver.choose("Add scores")

    return add


def scores(project, delivery):
    with project.reading() as connection:
        segments = load_segments(connection, delivery.segment_ids)
    return {each.line: each.da for each in segments if each.da is not None}


def words_in(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def type_in(driver, *keys):
    for key in keys:
        QTest.keySequence(driver.dialog.focusWidget(), key)
        driver.settle()


def test_loading_asks_what_is_unclear_and_reports_the_rest(project, delivery, driver, add_scores):
    add_scores(unclear="item,score\n3,20\n4,high", broken="nothing here", clear="line,score\n9,70")
    question = driver.dialog
    assert not question.action_button.isEnabled()
    question.choices.selectRow([choice.answer for choice in question.choices.rows].index("from-0"))
    driver.click("Add scores")
    assert scores(project, delivery) == {4: 20, 9: 70}
    assert "broken.csv: no table of scores" in words_in(driver.dialog)
    assert "1 score added" in words_in(driver.dialog)


def test_marked_errors_show_and_excluding_a_rater_moves_the_bands(project, delivery, driver, add_scores):
    spans = '"[{""start_i"":9,""end_i"":12,""severity"":""major""}]"'
    add_scores(esa=f"line,rater,score,spans\n1,Anna,80,\n1,<b>Ben</b>,10,{spans}")
    driver.click("Close")
    driver.session.review(SegmentQuery((delivery.id,)), delivery.segment_ids[0])
    driver.settle()
    section = driver.screen.findChild(RatingsSection)
    assert "<b>Ben</b>" in words_in(section)
    assert "major: “\u2068Satz\u2069”" in words_in(section)
    (target,) = [
        view for view in driver.screen.findChildren(MarkedTextView) if view.accessibleName() == "Target"
    ]
    assert "underline" in target.toHtml()

    raters = driver.show("Raters")
    raters.table.selectRow([rater.name for rater in raters.table.rows].index("<b>Ben</b>"))
    driver.click("Exclude")
    assert scores(project, delivery) == {1: 80}
    driver.click("Show their segments")
    assert driver.session.view.segment_ids == (delivery.segment_ids[0],)


def test_a_sample_is_rated_blind_by_keyboard(project, delivery, driver):
    screen = driver.show("Spot check")
    driver.click("Draw a sample")
    driver.click("Draw")
    driver.click("Rate the sample (5 left)")
    assert "north" not in words_in(driver.dialog).lower()
    assert len(driver.dialog.document.rows) == 10

    type_in(driver, "Return")
    assert driver.dialog.progress.text() == "Segment 1 of 5"
    driver.dialog.severity.setCurrentText("major")
    type_in(driver, "1", "0", "Return")
    assert driver.session.index.counts(delivery.segment_ids)["marked"] == 1
    driver.click("Back")
    assert driver.dialog.slider.score == 10
    driver.dialog.severity.setCurrentText("none")
    type_in(driver, "1", "0", "0", "Return", "7", "Backspace", "8", "5", "Left", "Return")
    type_in(driver, "End", "Return", "PgUp", "Return", "Right", "Return")
    assert not driver.dialogs()
    assert sorted(scores(project, delivery).values()) == [51, 60, 84, 100, 100]
    assert "Accept 0 defects in 5 rated" in words_in(screen.sample)
    assert "No MQM marks" in words_in(screen.sample)


def test_the_selection_is_rated_or_sent_from_review(project, delivery, driver, tmp_path, monkeypatch):
    driver.session.review(SegmentQuery((delivery.id,)), delivery.segment_ids[2])
    driver.settle()
    driver.choose("Rate…")
    type_in(driver, "3", "0", "Return")
    assert scores(project, delivery) == {3: 30}

    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "out"))
    driver.choose("Send the delivery for rating")
    driver.dialog.what.setCurrentText("The 19 unscored")
    driver.dialog.kind.setCurrentIndex(1)
    driver.click("Choose a folder")
    (batches,) = tmp_path.glob("out/appraise-de-*/batches.json")
    assert batches.read_text("utf-8").count('"TGT"') == 19
