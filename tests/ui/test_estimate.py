import numpy as np
from PySide6.QtWidgets import QLabel, QPushButton

from tests.building import deliver
from tests.estimation import tiny_model
from tests.estimation.projects import rate
from vetra.estimation import encoders
from vetra.workflows.estimation.estimating import estimate


def words_on(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def test_she_estimates_with_a_model_from_a_folder_and_reviews_the_worst_first(driver, project, tmp_path):
    folder = tiny_model.build(tmp_path / "model")
    sources, targets, da = tiny_model.mistranslated(100)
    rate(project, deliver(project, sources, targets, docs=[f"d{line // 10}" for line in range(100)]), da[:60])
    driver.open(project)
    screen = driver.show("Estimate")
    driver.click("Estimate quality")
    driver.dialog.use_encoder.setChecked(True)
    driver.dialog.model.setText("nobody/nothing")
    driver.settle()
    assert driver.dialog.action_button.text() == "Download and estimate"
    driver.dialog.model.setText(str(folder))
    driver.settle()
    driver.click("Estimate")
    assert "Cross-validated on 60 rated segments" in words_on(screen)
    assert len(screen.documents.rows) == 10
    driver.click("Review lowest predictions first")
    assert (driver.screen.title, driver.session.view.sort) == ("Review", "predicted_da")


def test_without_the_extra_the_dialog_says_how_to_add_it(driver, project, monkeypatch):
    monkeypatch.setattr(encoders, "find_spec", lambda library: None)
    deliver(project, *tiny_model.sentences(10))
    driver.open(project)
    driver.choose("Estimate quality")
    dialog = driver.dialog
    assert ".[neural]" in dialog.status.text()
    assert dialog.action_button.isEnabled()
    dialog.use_encoder.setChecked(True)
    assert not dialog.action_button.isEnabled()


def test_no_order_is_offered_when_it_is_no_better_than_chance(driver, project):
    rate(project, deliver(project, *tiny_model.sentences(80)), np.random.default_rng(0).uniform(0, 100, 80))
    estimate(project)
    driver.open(project)
    screen = driver.show("Estimate")
    assert "No better than chance" in words_on(screen)
    assert [each.text() for each in screen.findChildren(QPushButton) if each.isVisible()] == [
        "Estimate again…"
    ]
    driver.session.choose_delivery(None)
    driver.settle()
    assert [basis.orders for _, basis in screen.deliveries.rows] == [False]
