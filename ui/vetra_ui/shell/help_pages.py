"""The manual, the list of shortcuts, and About."""

from importlib.metadata import version

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QListWidget, QMainWindow, QMenu, QMessageBox, QTextBrowser, QWidget

from vetra_resources import MANUAL
from vetra_ui.widgets.basics import row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.dialogs import Dialog, tell
from vetra_ui.widgets.table import Table

_FIRST_PAGE = "guide.md"
_WIDEST_PICTURE = 760


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Screenshots are wider than the page."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(str(MANUAL / "images" / QUrl(name).fileName()))
        width = min(image.width(), _WIDEST_PICTURE)
        image = image.scaledToWidth(
            round(width * self.devicePixelRatio()), Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(self.devicePixelRatio())
        return image

    def go_to_heading(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and block.text().lower().replace(" ", "-") == anchor:
                self.moveCursor(QTextCursor.MoveOperation.End)  # coming from below leaves it at the top
                self.setTextCursor(QTextCursor(block))
            block = block.next()


def show_manual(window: QWidget) -> None:
    mentions = _FIRST_PAGE + (MANUAL / _FIRST_PAGE).read_text("utf-8")
    pages = sorted(
        MANUAL.glob("*.md"), key=lambda path: (path.name not in mentions, mentions.find(path.name), path)
    )
    page, contents = _Page(openLinks=False), QListWidget()

    def follow(link: QUrl) -> None:
        if (path := MANUAL / link.fileName()) in pages:
            contents.setCurrentRow(pages.index(path))
        page.go_to_heading(link.fragment())

    page.setAccessibleName("Page")
    page.anchorClicked.connect(follow)
    page.document().setDocumentMargin(16)
    contents.setAccessibleName("Pages")
    contents.addItems([path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in pages])
    contents.currentRowChanged.connect(lambda position: page.setSource(QUrl.fromLocalFile(pages[position])))
    contents.setCurrentRow(0)
    contents.setFixedWidth(contents.sizeHintForColumn(0) + 24)
    dialog = Dialog(window, "User guide", row(contents, page))
    dialog.resize(1090, 700)
    dialog.show()


def show_shortcuts(window: QMainWindow) -> None:
    rows = [
        (menu.title().replace("&", ""), action.iconText(), keys)
        for menu in window.menuBar().findChildren(QMenu)
        for action in menu.actions()
        if (keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
    ]
    columns: list[TableColumn[tuple[str, str, str]]] = [
        TableColumn("Menu", lambda each: each[0], 10),
        TableColumn("Command", lambda each: each[1]),
        TableColumn("Keys", lambda each: each[2], 14),
    ]
    table = Table("Keyboard shortcuts", columns)
    table.show_rows(rows)
    dialog = Dialog(window, "Keyboard shortcuts", table)
    dialog.resize(600, 640)
    dialog.open()


def show_about(window: QWidget) -> None:
    message = f"Vetra {version('vetra')}\n\nWorks offline. Built with Qt for Python, under the LGPL."
    tell(window, message, QMessageBox.Icon.Information)
