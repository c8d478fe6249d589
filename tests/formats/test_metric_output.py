import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vetra.errors import VetraError
from vetra.formats.metric_output import SystemScores, read_metric_output

PRINTED = """[INFO] Encoder model frozen.
my hyp.de\tSegment 0\tscore: 0.8417
other.de\tSegment 0\tscore: -0.1000
my hyp.de\tSegment 1\tscore: 0.5000
other.de\tSegment 1\tscore: 0.2500
my hyp.de\tscore: 0.6709
"""


def read(text, name="scores.txt"):
    return read_metric_output(name, text.encode())


def test_printed_comet_output_with_two_systems():
    metric, systems, skipped = read(PRINTED)
    assert metric == "COMET"
    assert systems == [SystemScores("my hyp.de", [0.8417, 0.5]), SystemScores("other.de", [-0.1, 0.25])]
    assert [row.place for row in skipped] == ["line 1", "line 6"]


@pytest.mark.parametrize(("extra", "metric"), [({"ref": "Hallo"}, "COMET"), ({}, "COMET-src")])
def test_comet_json_brings_the_text_that_was_scored(extra, metric):
    text = json.dumps({"hyp.de": [{"src": "Hi", "mt": "Tag", "COMET": 0.7, **extra}]}, indent=4)
    assert read(text, "out.json") == (metric, [SystemScores("hyp.de", [0.7], ["Tag"])], [])


@pytest.mark.parametrize(
    "text",
    ["\ufeff0.5;\n\n#N/A;\n−1e-2;\n", "\ufeffBLEURT\r\n0,5\r\nnan\r\n-0,01\r\n\r\n", '"0.5"\nNone\n -.01 '],
)
def test_one_score_a_line_however_it_was_saved(text):
    assert read(text).systems == [SystemScores("", [0.5, None, -0.01])]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no segment scores"),
        ("hyp.de\tscore: 0.67", "holds no segment scores"),
        ("0.1\noops\n0.2", "line 2 is not a number"),
        ("a\tSegment 0\tscore: 1\na\tSegment 2\tscore: 1", "line 2: segment 2 stands where segment 1"),
        ('{"hyp": [{"mt": "x"}]}', "not JSON as COMET writes it"),
        pytest.param("[" * 100_000, "not JSON as COMET writes it", id="nested"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(VetraError, match=message):
        read(text)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_any_scores_come_back_as_python_printed_them(scores):
    assert read("".join(f"{score}\n" for score in scores)).systems[0].scores == scores


@given(
    st.recursive(
        st.none() | st.floats() | st.text("ab", max_size=2),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["mt", "COMET"]), inner),
    )
)
def test_any_json_is_read_or_refused(content):
    with suppress(VetraError):
        assert read(json.dumps(content)).systems
