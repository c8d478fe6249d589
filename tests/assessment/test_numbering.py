import pytest

from vetra.assessment.line_finder import Line, LineFinder
from vetra.assessment.numbering import lines_of, work_out_numbering
from vetra.assessment.questions import Question
from vetra.assessment.score_rows import Address, Numbering, ScoreRow
from vetra.errors import VetraError

LINES = (Numbering.FROM_1,)


def finder(docs="aaaabbbbcc", keys=()):
    keys = keys or [""] * len(docs)
    return LineFinder(
        [
            Line(key, doc.strip(), f"source {n}", [f"target {n}"])
            for n, (doc, key) in enumerate(zip(docs, keys, strict=True), 1)
        ]
    )


def rows(*addresses):
    return [
        ScoreRow(
            row,
            Address(*map(str, each[:2]), *each[2:]) if isinstance(each, tuple) else Address(str(each)),
            50,
        )
        for row, each in enumerate(addresses, 1)
    ]


def landing(given, within, usual=()):
    lines = lines_of(given, within, work_out_numbering(given, within, usual).numbering)
    return [line + 1 if isinstance(line, int) else line for line in lines]


@pytest.mark.parametrize(
    ("ids", "usual", "lines"),
    [
        ([3, 4], LINES, [3, 4]),
        (["3.0", "#4"], LINES, [3, 4]),
        ([0, 4], LINES, [1, 5]),
        ([0, 4], (), [1, 5]),
        ([4, 10], (), [4, 10]),
        ([1, 99, "Average"], LINES, [1, "no such line or ID", "no such line or ID"]),
        ([(4, "a"), (5, "b")], (), [4, 5]),
        ([(3, "a"), (4, "b"), (9, "c")], (), [4, 5, 10]),
        ([(2, "a"), (3, "b"), (7, "c")], (), [4, 5, 9]),
        ([(5, "a"), (6, "b")], (), [4, 5]),
        ([(1, "a"), (1, "b"), (4, "b")], (), [1, 5, 8]),
        ([(0, "a"), (0, "b"), (1, "c")], (), [1, 5, 10]),
        ([(0, "b", 3), (1, "b", 3)], (Numbering.IN_DOCUMENT_FROM_0,), [7, 8]),
        ([(1, "", 0, "", "Target  3")], LINES, [3]),
        ([("", "", 0, "source 7", "")], (), [7]),
        ([("", "", 0, "", "source 7")], (), [7]),
        (["source 7", "target 2"], LINES, [7, 2]),
    ],
)
def test_ids_land_on_their_lines(ids, usual, lines):
    assert landing(rows(*ids), finder(), usual) == lines


@pytest.mark.parametrize(
    ("ids", "usual"),
    [
        ([3, 4], ()),
        ([(2, "a"), (6, "b")], ()),
        (range(2, 12), LINES),  # a spreadsheet's own row numbers, perhaps
        (range(1, 40), LINES),  # another, longer delivery
        ([(0, "elsewhere"), (1, "elsewhere")], ()),
    ],
)
def test_doubt_is_a_question(ids, usual):
    with pytest.raises(Question, match="--ids") as asked:
        landing(rows(*ids), finder(), usual)
    assert len(asked.value.choices) > 1


def test_ids_within_documents_need_the_documents():
    with pytest.raises(VetraError, match="Import the delivery with its document ids"):
        landing(rows((1, "a"), (1, "b")), finder(" " * 10))


def test_segment_ids_are_matched_as_excel_leaves_them():
    keyed = finder("aaa", ["007", "Intro.Title", "012"])
    assert landing(rows(12, "intro.title"), keyed, (Numbering.SEGMENT_ID,)) == [3, 2]


def test_numbers_that_could_be_lines_or_segment_ids_are_a_question():
    with pytest.raises(Question):
        landing(rows(1, 2), finder("aaa", ["3", "1", "2"]), (Numbering.FROM_1, Numbering.SEGMENT_ID))


def test_a_repeated_text_is_matched_in_order_or_not_at_all():
    twice = LineFinder([Line("", "", source, ["Ja"]) for source in ("Yes", "Sure")])
    yes = ("", "", 0, "", "Ja")
    assert landing(rows(yes, yes), twice) == [1, 2]
    assert landing(rows(yes), twice) == ["fits several lines; add a Line column"]
