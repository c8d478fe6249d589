from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from vetra.errors import VetraError
from vetra.formats.workbook import Marked, Notes, SheetColumn, Table, write_workbook
from vetra.text import Span

AWKWARD = [
    "=1+1",
    "#N/A",
    "-5",
    "007",
    "1/2",
    "_x0041_",
    "_x000D_",
    "_x0041_x0042_",
    "_x0041\x01",
    "a\rb\x00\x84\ufffe",
    "<r>x</r>",
    " a ",
    "{=A1}",
]


def read_back(cells):
    data = write_workbook(
        [Table("Rows", [SheetColumn("Text"), SheetColumn("End")], [[c, "."] for c in cells])]
    )
    return [
        row[0]
        for row in CalamineWorkbook.from_filelike(BytesIO(data))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1:]
    ]


def test_text_that_looks_like_something_else_stays_text():
    assert read_back(AWKWARD) == AWKWARD


@given(st.text(), st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9))))
def test_marks_never_change_the_text(text, spans):
    assert read_back([text, Marked(text, [Span(*span) for span in spans])]) == [text, text]


def test_text_too_long_for_a_cell_is_refused_and_not_cut():
    with pytest.raises(VetraError, match="row 2 is longer"):
        read_back(["😀" * 16_384])


def test_an_editable_column_locks_the_others_and_direction_is_set():
    columns = [SheetColumn("Source"), SheetColumn("Repair", editable=True, right_to_left=True)]
    notes = Notes("About", "Title", [("Facts", [("Vendor", "=Acme")])])
    book = load_workbook(BytesIO(write_workbook([Table("Rows", columns, [["a", None]]), notes])))
    rows = book["Rows"]
    assert rows.protection.sheet and rows.freeze_panes == "A2"
    assert rows["A2"].protection.locked and not rows["B2"].protection.locked
    assert rows["B2"].alignment.readingOrder == 2
    assert (book["About"]["B4"].value, book["About"]["B4"].data_type) == ("=Acme", "s")
