"""Report pages as PDF. Qt shapes every script with the system's fonts, and embeds them."""

import os
import re
import sys

from PySide6.QtCore import QBuffer, QByteArray, QLoggingCategory, QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPyTextObject,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer

# Users' text is escaped, so only a chart can match.
_CHART = re.compile(r"<svg .*?</svg>", re.DOTALL)
_CSS_PIXELS_AN_INCH = 96
_MARGINS_MM = QMarginsF(15, 15, 15, 10)
_FOOTER_HEIGHT = 28
_ROOM_FOR_A_HEADING = 190


class _Charts(QPyTextObject):
    """Draws each image of the document as the chart of that number, in vectors."""

    def __init__(self) -> None:
        super().__init__()
        self._charts: list[QSvgRenderer] = []

    def image_for(self, chart: re.Match[str]) -> str:
        self._charts.append(QSvgRenderer(QByteArray(chart[0].encode())))
        return f'<img src="{len(self._charts) - 1}">'

    def intrinsicSize(self, document: QTextDocument, position: int, image: QTextFormat) -> QSizeF:
        return QSizeF(self._chart(image).defaultSize())

    def drawObject(
        self,
        painter: QPainter,
        place: QRectF | QRect,
        document: QTextDocument,
        position: int,
        image: QTextFormat,
    ) -> None:
        self._chart(image).render(painter, place)

    def _chart(self, image: QTextFormat) -> QSvgRenderer:
        return self._charts[int(image.toImageFormat().name())]


def print_pdf(page: str) -> bytes:
    """A `PdfPrinter`. It works on any thread, and without a window."""
    _load_fonts()
    output = QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setResolution(_CSS_PIXELS_AN_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
    writer.setCreator("Vetra")

    charts = _Charts()
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.documentLayout().setPaintDevice(writer)
    document.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject.value, charts)
    document.setPageSize(QSizeF(writer.width(), writer.height() - _FOOTER_HEIGHT))
    document.setHtml(_CHART.sub(charts.image_for, page))
    writer.setTitle(document.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    _keep_headings_with_what_follows(document)

    with QPainter(writer) as painter:
        for number in range(document.pageCount()):
            if number:
                writer.newPage()
            _paint_page(painter, document, number)
    return bytes(output.data().data())


def _load_fonts() -> None:
    """Fonts come with an application object, which the command line has not made."""
    if QGuiApplication.instance() is None:
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"  # a server has no display
        QLoggingCategory.setFilterRules("qt.text.font.db=false")
        QGuiApplication(["vetra"])


def _keep_headings_with_what_follows(document: QTextDocument) -> None:
    block, height = document.begin(), document.pageSize().height()
    document.pageCount()  # finishes the layout, which Qt does lazily
    while block.isValid():
        look = block.blockFormat()
        if look.headingLevel():
            top = document.documentLayout().blockBoundingRect(block).top() % height
            if top > height - _ROOM_FOR_A_HEADING:
                look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                QTextCursor(block).setBlockFormat(look)
                # Left to lay out only what changed, Qt loses the paragraphs between later tables.
                document.setPageSize(document.pageSize())
                document.pageCount()
        block = block.next()


def _paint_page(painter: QPainter, document: QTextDocument, number: int) -> None:
    width, height = document.pageSize().width(), document.pageSize().height()
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = QRectF(0, number * height, width, height)
    painter.save()
    painter.translate(0, -number * height)
    painter.setClipRect(context.clip)
    document.documentLayout().draw(painter, context)
    painter.restore()

    font = QFont()
    font.setPixelSize(10)
    painter.setFont(font)
    painter.setPen(QColor("#566170"))
    footer = QRectF(0, height, width, _FOOTER_HEIGHT)
    title = document.metaInformation(QTextDocument.MetaInformation.DocumentTitle)
    painter.drawText(footer, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(
        footer,
        Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight,
        f"{number + 1} of {document.pageCount()}",
    )
