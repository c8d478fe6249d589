from PySide6.QtCore import Qt

from vetra.text import Span, Tag
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import Highlight, MarkedText, MarkedTextView
from vetra_ui.widgets.painting import lay_out
from vetra_ui.widgets.table import Table


def test_marks_stay_on_their_words_after_an_emoji_and_a_tag(themed_application):
    marked = MarkedText("😀 a word", "en", "Latn", (Tag(2, "<g1>"),), (Highlight(Span(4, 8), "bad"),))
    layout, stretches, is_cut = lay_out(marked, 400, 60)
    units = layout.text().encode("utf-16-le")
    found = {
        meaning: units[2 * start : 2 * (start + length)].decode("utf-16-le")
        for start, length, meaning in stretches
    }
    assert (found, is_cut) == ({"tag": "\u2066<g1>\u2069", "bad": "word"}, False)


def test_text_that_does_not_fit_is_known_to_be_cut(themed_application):
    assert lay_out(MarkedText("word " * 200, "en", "Latn"), 200, 60)[2]


def test_direction_comes_from_the_script_and_not_the_first_letter(themed_application):
    view = MarkedTextView(MarkedText("BBC گزارش داد", "fa", "Arab"))
    assert view.document().firstBlock().textDirection() == Qt.LayoutDirection.RightToLeft


def test_markup_stays_text(themed_application):
    markup = "<b>bold</b> &amp;"
    table = Table("Texts", [TableColumn("Text", str)])
    table.show_rows([markup])
    assert label(markup).textFormat() == Qt.TextFormat.PlainText
    assert MarkedTextView(MarkedText(markup, "en", "Latn")).toPlainText() == markup
    assert "&lt;b&gt;" in table.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole)


def test_a_table_keeps_its_order_for_new_rows_with_the_empty_last(themed_application):
    table = Table("Numbers", [TableColumn("Number", lambda row: row[0], 4, "d")])
    table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    table.show_rows([(9,), (None,), (10,)])
    assert table.rows == [(10,), (9,), (None,)]


def test_a_fault_in_a_cell_is_reported_once_and_is_no_crash(themed_application, qtbot):
    table = Table("Numbers", [TableColumn("Inverse", lambda row: 1 / row)])
    table.show_rows([0, 0, 1])
    with qtbot.captureExceptions() as faults:
        table.grab()
        qtbot.waitUntil(lambda: bool(faults))
    assert [kind for kind, _, _ in faults] == [ZeroDivisionError]


def test_tags_written_as_text_show_as_chips():
    pieces = MarkedText("{1>Bold<1} text", "en", "Latn").pieces()
    assert pieces == [("{1>", "tag"), ("Bold", None), ("<1}", "tag"), (" text", None)]
