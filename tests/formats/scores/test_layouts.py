import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vetra.assessment.ratings import ErrorSpan, Kind
from vetra.errors import VetraError
from vetra.formats.scores import is_score_file, read_scores
from vetra.text import Span

ANNA = [("1", 85.5, "Anna"), ("2", 20, "Anna")]
UNNAMED = [("1", 85.5, ""), ("2", 20, "")]


def read(text, name="scores.csv"):
    (sheet,), _ = read_scores(name, text.encode())
    return sheet


def scores(text):
    return [(row.address.item, row.score, row.rater) for row in read(text).rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("line,score,rater\n1,85.5,Anna\n2,20,Anna", ANNA),
        ("Rater;Score (0-100);Line #\nAnna;85,5;1\n\n;20 %;2", ANNA),
        ("DA scores, March\nID:,4411\n\n,LINE, Score ,Annotator\n,1,85.5/100,Anna\n,2,20,Anna", ANNA),
        ("1,85.5,Anna\n2,20,Anna", ANNA),
        ("1\tAnna\t85,5\n2\tAnna\t20", ANNA),
        ("1,85.5\n2,20", UNNAMED),
        ("line,score\n1,８５．５\n2,٢٠", UNNAMED),
        ("line,mean\n1,85.5\n2,20", UNNAMED),
        ("line,score\n1,85.5,check this\nline,score\n2,20", UNNAMED),
        ("Segment,Anna,Ben,Average,Words\n1,85.5,,85.5,7\n2,20,30,25,9", [*ANNA, ("2", 30, "Ben")]),
        (
            "UserID,SystemID,SegmentID,Type,Score,StartTime,EndTime\nAnna,s,1,TGT,85.5,1,9\nAnna,s,2,CHK,20,9,12",
            ANNA,
        ),
        (
            "username,email,segmentID,score,durationInSeconds,itemType\nAnna,,1,85.5,8,TGT\nAnna,,2,20,3,TGT",
            ANNA,
        ),
        (
            "taskID,systemID,username,email,groups,segmentID,score,startTime,endTime,durationInSeconds,itemType,"
            "campaignName\n7,s,Anna,,g1;g2,1,85.5,1,9,8,TGT,c\n7,s,Anna,,g1;g2,2,20,9,12,3,TGT,c",
            ANNA,
        ),
        (
            "HITId WorkerId Input.src Input.trg Input.item hit sys_id rid type sid score time\n"
            "h\tAnna\ten\tde\tad\t1\ts\t1\tSYSTEM\t1\t85.5\t900\nh\tAnna\ten\tde\tad\t1\ts\t2\tREPEAT\t2\t20\t900",
            ANNA,
        ),
        ("SYS SID RAW.SCR Z.SCR N \ns 1 85.5 0.4 2 \ns 2 20 -1.5 1 ", UNNAMED),
    ],
)
def test_tables(text, expected):
    assert scores(text) == expected


def test_published_means_keep_their_z_scores_and_counts():
    (row,) = read("SYS SID RAW.SCR Z.SCR N \ns 1 85.5 0.4 2 \n").rows
    assert (row.z, row.people) == (0.4, 2)


def test_mlqe_pe_has_a_list_in_each_cell():
    text = "index\toriginal\ttranslation\tscores\tmean\tz_scores\tz_mean\tmodel_scores\n"
    sheet = read(text + "0\tYes.\tJa.\t[20, 35]\t27.5\t[-2.5, -1.5]\t-2\t-0.3\n", "dev.tsv")
    assert [(row.score, row.z, row.address.target) for row in sheet.rows] == [
        (20, -2.5, "Ja."),
        (35, -1.5, "Ja."),
    ]


@pytest.mark.parametrize(
    ("line", "doc"),
    [
        ("u,s,3,TGT,eng,deu,70,100.5,108.5", ""),
        ("u,s,3,TGT,eng,deu,70,100.5,108.5,2,977", ""),
        ("u,s,3,TGT,eng,deu,70,None,None,100.5,108.5", ""),
        ("u,news,address,s,3,TGT,eng,deu,70,2,100.5,108.5", ""),
        ("u,s,3,TGT,eng,deu,70,d1,False,100.5,108.5", "d1"),
        ("u,s,3,TGT,eng,deu,70,d1#5-9,FALSE,100.5,108.5,2,977", "d1"),
        ("u,s,3,TGT,eng,deu,70,d1,False,[],100.5,108.5", "d1"),
        ("u,s,3,TGT,eng,deu,70,d1,False,\"[{'start_i': 0}]\",100.5,108.5", "d1"),
    ],
)
def test_appraise_layouts(line, doc):
    (row,) = read(line + "\r\n").rows
    assert (row.rater, row.system, row.address.item, row.address.doc) == ("u", "s", "3", doc)
    assert (row.source_lang, row.lang, row.score, row.seconds, row.spans) == ("en", "de", 70, 8, ())


def test_esa_spans_include_their_last_character():
    spans = '[{""start_i"":0,""end_i"":3,""severity"":""minor""},{""start_i"":""missing"",""end_i"":""missing"",""severity"":""major""}]'  # noqa: E501
    (row,) = read(f'u,s,3,TGT,eng,deu,70,d1,False,"{spans}",1,2').rows
    assert row.spans == (ErrorSpan(Span(0, 4), "minor"), ErrorSpan(None, "major"))


def test_appraises_own_rows_are_each_accounted_for():
    sheet = read(
        "u,s,1,TGT,eng,deu,70,python-tutorial,False,[],1,2\n"
        "u,s,1,BAD,eng,deu,10,python-tutorial#bad,False,[],1,2\n"
        "u,s,2,TGT,eng,deu,70,d,True,[],1,2\n"
        "u,ende-tutorial1,1000001,TGT,eng,deu,0,ende-tutorial1,False,[],1,2\n"
        "u,s,3,TGT,eng,deu,70,d#dup#dup,False,[],1,2\n"
        "u,s,3,BAD,eng,deu,70,d#incomplete#bad,False,[],1,2\n"
        "u,ref.txt,4,REF,eng,deu,99,d,False,[],1,2\n"
        "u,s,5,TGT,eng,deu,170,d,False,[],1,2\n"
    )
    assert [row.kind for row in sheet.rows] == [Kind.REAL, Kind.DEGRADED]
    assert sheet.rows[0].address == sheet.rows[1].address
    assert [row.reason for row in sheet.left_out] == [
        "score of a whole document",
        "tutorial",
        "padding",
        "padding",
        "control item (reference)",
        "score is outside 0 to 100",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("line,score,rater\n1,85,5,Anna", '"85,5" may be one score or two'),
        ("line,score\n1,-0.5\n2,1.2", "z-scores only"),
        ("line,z\n1,-0.5\n2,1.2", "z-scores only"),
        ("1,80,70\n2,60,50", "Put a heading above each column"),
        ("Punkte;Zeile\n80;1\n60;2", "Put a heading above each column"),
        ("line,score\n1,good\n2,", "score is not a number"),
        ("line,score", "holds no score"),
    ],
)
def test_refusals_name_the_file_and_the_cause(text, cause):
    with pytest.raises(VetraError, match=cause) as refusal:
        read(text)
    assert "scores.csv" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "is_scores"),
    [
        ("line,score\n1,80", True),
        ("u,s,3,TGT,eng,deu,70,100.5,108.5", True),
        ("source,target,score\nYes,Ja,80", False),
        ("ID,English,German,Match\n1,Yes,Ja,80", False),
        ("1,Yes,Ja\n2,No,Nein", False),
    ],
)
def test_score_files_are_told_from_deliveries(text, is_scores):
    assert is_score_file("file.csv", text.encode()) == is_scores


def test_no_public_delivery_passes_for_a_score_file(shared_data):
    files = [*(shared_data / "formats" / "table").iterdir(), *shared_data.glob("mlqe-pe/*/en-de/dev*.tsv")]
    assert not [file.name for file in files if is_score_file(file.name, file.read_bytes())]


@given(
    st.lists(st.tuples(st.integers(1, 999), st.text("0123456789.,-e%/ x", max_size=6)), max_size=8),
    st.sampled_from(",;\t"),
)
def test_every_row_is_read_or_listed(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("line", "score"), *[(1, 50)] * 3, *rows])
    sheet = read(text.getvalue())
    assert sorted(row.row for row in [*sheet.rows, *sheet.left_out]) == list(range(2, len(rows) + 5))
    assert all(0 <= row.score <= 100 for row in sheet.rows)
