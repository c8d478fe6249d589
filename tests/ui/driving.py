"""Using the window as a person would."""

from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMenu


class Driver:
    def __init__(self, window, qtbot):
        self.window = window
        self.qtbot = qtbot

    @property
    def session(self):
        return self.window.session

    @property
    def screen(self):
        return self.window.workspace.screen_in_view

    def open(self, project):
        self.window.open_project(project.path)
        self.settle()

    def settle(self):
        """Wait until all background work, and whatever it sets off, has ended."""

        def is_idle():
            QApplication.processEvents()
            detail = self.window.workspace and getattr(self.screen, "detail", None)
            return (not self.session or self.session.run.idle) and getattr(detail, "settled", True)

        self.qtbot.waitUntil(is_idle, timeout=120_000)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def show(self, title):
        self.choose(title)
        return self.screen

    def choose(self, title):
        """Pick the menu item whose title starts so."""
        menus = self.window.menuBar().findChildren(QMenu)
        actions = [each for menu in menus for each in menu.actions() if each.text().startswith(title)]
        action = min(actions, key=lambda each: len(each.text()))
        assert action.isEnabled(), f"{action.text()} is disabled"
        action.trigger()
        self.settle()

    def press(self, keys):
        if not self.dialogs():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.settle()

    def click(self, title, within=None):
        """Click the visible button whose title starts so, in the top dialog if there is one."""
        parent = within or next(reversed(self.dialogs()), self.window)
        buttons = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
        button = next(each for each in buttons if each.text().replace("&", "").startswith(title))
        assert button.isEnabled(), f"{button.text()} is disabled"
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def drop(self, *paths, onto=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        (onto or self.window).dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))
        self.settle()

    def dialogs(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()]

    @property
    def dialog(self):
        return self.dialogs()[-1]
