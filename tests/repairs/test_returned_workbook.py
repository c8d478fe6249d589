"""A workbook goes out, a vendor mistreats it, and each row gets its outcome."""

import csv
import re
from datetime import date
from io import BytesIO, StringIO

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from vetra.errors import VetraError
from vetra.formats.lines import read_lines
from vetra.formats.repair_workbook import Cover, write_repair_workbook
from vetra.formats.returned_workbook import read_returned_workbook
from vetra.formats.workbook import SheetColumn, Table, write_workbook
from vetra.repairs.cells import is_remark
from vetra.repairs.lost_letters import is_garbled
from vetra.repairs.outcomes import read_rows
from vetra.repairs.row_ids import RowId, new_batch_code, parse_row_id
from vetra.repairs.values import Answer, Request, SentRow

CODE = "KQXBDFT"
COVER = Cover(CODE, "Acme", "English", "German", 1, date(2027, 1, 4), date(2027, 1, 11), False, False)
PAIRS = [
    ("The ferry leaves at nine.", "Die Fähre fährt um zehn Uhr ab."),
    ("Tickets are sold on board.", "Fahrkarten gibt es nur am Schalter."),
    ("Dogs travel free of charge.", "Hunde zahlen den halben Preis."),
    ("- Is the café open in winter?", "- Ist das Café im Sommer geöffnet?"),
]
REPAIRS = [
    "Die Fähre fährt um neun Uhr ab.",
    "Fahrkarten gibt es nur an Bord.",
    "Hunde zahlen gar keinen Preis.",
    "- Ist das Café im Winter geöffnet?",
]
ID, SOURCE, CURRENT, REPAIR, COMMENT = 0, 2, 3, 5, 6


def sent_rows(pairs=PAIRS):
    return {
        RowId(CODE, number): SentRow(source, text, text) for number, (source, text) in enumerate(pairs, 1)
    }


def workbook(sent):
    requests = {
        key.number: Request(0, 0, "de.txt", 1, None, row.source, row.text) for key, row in sent.items()
    }
    return write_repair_workbook(COVER, requests)


@pytest.fixture
def table():
    sheet = load_workbook(BytesIO(workbook(sent_rows())))["Repairs"]
    return [[cell or "" for cell in row] for row in sheet.values]


def saved(table):
    return write_workbook([Table("Mine", [SheetColumn(title) for title in table[0]], table[1:])])


def readings(data, sent=None, name="back.xlsx"):
    return read_rows(read_returned_workbook(name, data).rows, sent or sent_rows())


def outcomes(table):
    return [reading.outcome for reading in readings(saved(table))]


def fill(table, column, cells):
    for row, cell in zip(table[1:], cells, strict=False):
        row[column] = cell


def test_each_kind_of_answer_has_its_outcome(table):
    fill(table, REPAIR, [REPAIRS[0], PAIRS[1][1] + " "])
    table[3][COMMENT] = "The client asked for this."
    table[4][ID] = "17"
    assert outcomes(table) == ["repaired", "unchanged", "disputed", "missing", "unknown"]


@pytest.mark.parametrize(
    "mistreat",
    [
        lambda rows: [rows[0], *reversed(rows[1:])],
        lambda rows: [rows[1], rows[2], rows[0], rows[3], rows[4]],
        lambda rows: [["mine", *reversed(row)] for row in rows],
        lambda rows: [["Checked by us"] + [""] * 7, [""] * 8, *rows],
        lambda rows: [[row[ID].lower() + " ", row[REPAIR]] for row in rows],
        lambda rows: [["Key", *rows[0][1:5], "Our corrections", "Notes", "Context"], *rows[1:]],
    ],
    ids=["sorted", "heading sorted in", "columns moved", "title", "two columns left", "headings retyped"],
)
def test_repairs_follow_their_ids(table, mistreat):
    fill(table, REPAIR, REPAIRS)
    assert [(each.outcome, each.answer.text) for each in readings(saved(mistreat(table)))] == [
        ("repaired", text) for text in REPAIRS
    ]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_save_as_csv_reads_the_same(table, separator, encoding):
    fill(table, REPAIR, REPAIRS)
    file = StringIO()
    csv.writer(file, delimiter=separator).writerows(table)
    assert [each.answer.text for each in readings(file.getvalue().encode(encoding), name="b.csv")] == REPAIRS


@pytest.mark.parametrize("column", [ID, REPAIR])
def test_a_column_sorted_alone_repairs_nothing(table, column):
    fill(table, REPAIR, REPAIRS)
    fill(table, column, [row[column] for row in reversed(table[1:])])
    assert outcomes(table) == ["unknown"] * 4


def test_translations_that_only_change_places_mend_an_alignment(table):
    fill(table, REPAIR, [PAIRS[1][1], PAIRS[0][1], REPAIRS[2]])
    assert outcomes(table) == ["repaired", "repaired", "repaired", "unchanged"]


def test_a_neighbours_translation_is_held_while_the_neighbour_keeps_it(table):
    table[1][REPAIR] = PAIRS[1][1]
    assert outcomes(table)[0] == "unknown"


def test_whatever_is_typed_over_the_source_is_held(table):
    table[1][SOURCE] = "Abfahrt ist um neun."
    assert readings(saved(table))[0][:3] == (
        "unchanged",
        Answer("Abfahrt ist um neun."),
        'Typed over "Source".',
    )


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
def test_text_that_a_script_stored_as_a_formula_is_read_as_typed(table, engine):
    fill(table, REPAIR, ["=> Abfahrt um neun", "=D3", "0"])
    file = BytesIO()
    pd.DataFrame(table[1:], columns=table[0]).to_excel(file, engine=engine, startrow=2, startcol=1)
    assert [(each.outcome, each.answer.text) for each in readings(file.getvalue())[:3]] == [
        ("repaired", "=> Abfahrt um neun"),
        ("unknown", "=D3"),
        ("repaired", "0"),
    ]


def test_a_space_after_each_separator_is_no_part_of_a_repair():
    typed = f'ID, Repaired translation\n{RowId(CODE, 1)}, Um neun.\n{RowId(CODE, 2)}, "Ja, an Bord."\n'
    assert [each.answer.text for each in readings(typed.encode(), name="b.csv")[:2]] == [
        "Um neun.",
        "Ja, an Bord.",
    ]


def test_a_repair_pasted_one_row_off_is_held(table):
    table[2][REPAIR] = REPAIRS[0]
    assert outcomes(table) == ["unchanged", "unknown", "unchanged", "unchanged"]


def test_typing_over_the_current_translation_is_a_repair_and_other_columns_are_offered(table):
    table[1][CURRENT], table[2][SOURCE], table[3][COMMENT] = REPAIRS[:3]
    assert [(each.outcome, each.answer.text) for each in readings(saved(table))[:3]] == list(
        zip(["repaired", "unchanged", "disputed"], REPAIRS, strict=False)
    )


@pytest.mark.parametrize(
    ("cell", "outcome", "answer"),
    [
        (2019, "repaired", Answer("2019")),
        ("OK", "disputed", Answer("", "OK")),
        ("no change needed", "disputed", Answer("", "no change needed")),
        ("#NAME?", "unknown", Answer("#NAME?")),
        ("2027-01-02", "unknown", Answer("2027-01-02")),
        ("  ", "unchanged", Answer()),
    ],
)
def test_what_is_no_translation_is_not_taken_for_one(table, cell, outcome, answer):
    table[1][REPAIR] = cell
    assert readings(saved(table))[0][:2] == (outcome, answer)


def test_of_two_rows_with_one_id_the_filled_one_counts_unless_they_disagree(table):
    table += [[*table[1]], [*table[2]]]
    table[5][REPAIR] = REPAIRS[0]
    table[2][REPAIR], table[6][REPAIR] = REPAIRS[1], "Fahrkarten gibt es an Bord."
    assert outcomes(table)[:4] == ["repaired", "duplicate", "duplicate", "duplicate"]


def test_a_row_whose_text_changed_meanwhile_is_stale(table):
    fill(table, REPAIR, REPAIRS)
    sent = sent_rows()
    sent[RowId(CODE, 1)] = sent[RowId(CODE, 1)]._replace(current="Die Fähre legt um neun ab.")
    assert readings(saved(table), sent)[0].outcome == "stale"


@pytest.mark.parametrize(
    ("mistreat", "cause"),
    [
        (lambda rows: [row[1:] for row in rows], 'lost its "ID" column'),
        (lambda rows: rows[1:], "lost its row of headings"),
        (lambda rows: [row[:REPAIR] for row in rows], 'no column "Repaired translation"'),
        (lambda rows: [[*row, row[REPAIR]] for row in rows], "more than one column"),
    ],
)
def test_a_sheet_that_cannot_be_read_safely_is_refused_with_the_cause(table, mistreat, cause):
    with pytest.raises(VetraError, match=cause):
        outcomes(mistreat(table))


def test_letters_lost_to_an_encoding_are_noticed_but_a_mended_accent_is_not():
    assert is_garbled("P?ístav", "Přístav") and is_garbled("FÃ¤hre", "Fähre")
    assert not is_garbled("Přistav", "Přístav") and not is_garbled("Fähre?", "Fähre.")
    assert is_garbled("Si±dź", "Siądź", "cp1250") and is_garbled("Asa...", "Așa…", "cp1250")


@given(st.integers(1, 999_999), st.integers(1, 396))
def test_an_id_with_another_number_is_no_id(number, step):
    row_id = RowId(new_batch_code(), number)
    assert parse_row_id(str(row_id)) == row_id
    assert parse_row_id(str(row_id).replace(str(number), str(number + step))) is None


texts = st.lists(st.text() | st.sampled_from(["=", "_x0041", "_", "\r\n", " ", "#N/A", "'"])).map("".join)


@given(texts, texts)
def test_any_untouched_text_comes_back_unchanged(source, text):
    sent = sent_rows([(source, text)])
    assert [each[:2] for each in readings(workbook(sent), sent)] == [("unchanged", Answer())]


@given(st.text())
def test_any_repair_comes_back_exactly_as_typed(typed):
    assume(typed.strip() and not is_remark(typed, PAIRS[0][1]))
    rows = [["ID", "Repaired translation"], [str(RowId(CODE, 1)), typed]]
    assert readings(saved(rows))[0][:2] == ("repaired", Answer(typed))


def test_an_untouched_workbook_is_all_unchanged_in_every_language(shared_data):
    """Each file's first lines, and later ones with invisible characters or a start that Excel minds."""
    files = sorted((shared_data / "ntrex").glob("*-ref*.txt"))
    texts = [
        text
        for path in files
        for number, text in enumerate(read_lines(path.name, path.read_bytes(), "utf-8")[:200])
        if number < 10 or re.search(r"^[-=+@'\s]|\s$|[\x00-\x1f\x7f-\x9f\ufeff]", text)
    ]
    sent = sent_rows([("Source", text) for text in texts])
    assert len(files) == 128
    assert {each[:2] for each in readings(workbook(sent), sent)} == {("unchanged", Answer())}
