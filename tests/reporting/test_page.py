from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from vetra.reporting.charts import Bar, Cell, Point, bar_chart, column_chart, scatter_plot, strip
from vetra.reporting.page import passage, render_page
from vetra.text import Span


def test_a_page_escapes_its_values_and_fetches_nothing():
    page = html.fromstring(render_page("page.html", title="<script>alert(1)</script>"))
    assert page.findtext(".//h1") == "<script>alert(1)</script>"
    assert not page.xpath("//script | //link | //*[@src]")


def test_a_passage_has_the_direction_of_its_text_and_merged_marks():
    paragraph = html.fromstring(passage("BBC <b> گزارش داد که", "fa", [Span(0, 2), Span(1, 3), Span(4, 7)]))
    assert paragraph.get("dir") == "rtl"
    assert paragraph.text_content() == "BBC <b> گزارش داد که"
    assert [mark.text for mark in paragraph] == ["BBC", "<b>"]


def test_a_mark_keeps_a_letter_with_its_vowel_sign():
    assert html.fromstring(passage("होने", "hi", [Span(1, 2)])).findtext("u") == "हो"


@given(st.text(), st.floats(0, 1))
def test_charts_are_well_formed_whatever_the_label(label, share):
    bars = [Bar(label, share, label, interval=(0, share))]
    for chart in (
        bar_chart(label, bars),
        column_chart(label, bars),
        strip(label, [Cell(label, 1, share), Cell(label, 0, None)]),
        scatter_plot(label, [Point(share, share)], label, label),
    ):
        assert etree.fromstring(str(chart)).get("role") == "img"


def test_bars_are_as_long_as_their_values():
    chart = etree.fromstring(str(bar_chart("Rates", [Bar("a", 1, "1"), Bar("b", 4, "4")])))
    short, long = (float(box.get("width")) for box in chart.iter("{*}rect"))
    assert long == 4 * short
