"""What holds for all screens, tried on the demo."""

import pytest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QTabWidget,
    QTextEdit,
    QWidget,
)

from vetra.workflows.demo import fill_demo
from vetra_ui import preferences

INPUTS = (QAbstractItemView, QComboBox, QLineEdit, QTextEdit)


@pytest.fixture
def large_text(driver):
    preferences.TEXT_SIZE.set(12)
    driver.window.restyle()
    yield
    preferences.TEXT_SIZE.set(preferences.TEXT_SIZE.default)
    driver.window.restyle()


def each_page(driver):
    for title in driver.window.workspace.titles:
        tabs = driver.show(title).findChild(QTabWidget)
        for position in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(position)
            driver.settle()
            yield title


def unnamed_inputs(screen):
    return [
        each
        for each in screen.findChildren(QWidget)
        if isinstance(each, INPUTS) and each.isVisible() and not isinstance(each, QHeaderView)
        if not (each.accessibleName() or each.parent().accessibleName())
    ]


def test_every_page_paints_names_its_inputs_and_fits_a_laptop(driver, project, large_text):
    fill_demo(project)
    driver.open(project)
    for title in each_page(driver):
        driver.window.grab()
        least = driver.window.minimumSizeHint()
        assert not unnamed_inputs(driver.screen), title
        assert least.width() <= 1366 and least.height() <= 690, title
