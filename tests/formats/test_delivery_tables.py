from io import BytesIO

import openpyxl
import pytest

from tests.formats.delivered import delimited, excel, word
from vetra.errors import VetraError
from vetra.formats.reading import read_file
from vetra.formats.rewriting import rewrite
from vetra.formats.tables import read_sheets
from vetra.formats.values import ReadOptions

PAIRS = [
    ["Good morning, Anna.", "Guten Morgen, Anna."],
    ["It costs 4.50; pay now.", "Es kostet 4,50; zahle gleich."],
]


def read(rows, name="news.xlsx", **options):
    return read_file(name, excel(Sheet1=rows), ReadOptions(**options))


def pairs_of(translation):
    return [[unit.source, unit.target] for unit in translation.units]


@pytest.mark.parametrize(
    ("headings", "languages"),
    [
        (["SOURCE TEXT", " target text "], (None, None)),
        (["English", "de-DE"], ("en", "de-DE")),
        (["English", "Deutsch"], ("en", "de")),
        (["Source (en-US)", "Translation（German）"], ("en-US", "de")),
        (["text_en", "text_de"], ("en", "de")),
        (["EN", "ID"], ("en", "id")),
        (["EN", "MT"], ("en", "mt")),
        (["ST", "TT"], (None, None)),
        (["Text", "German translation"], (None, "de")),
        (["Ausgangstext", "Zieltext"], (None, None)),
        (["Source language", "Target language"], (None, None)),
        (["Source (do not edit)", "Target (max 30 characters)"], (None, None)),
    ],
)
def test_headings_as_people_write_them(headings, languages):
    (translation,) = read([headings, *PAIRS]).translations
    assert pairs_of(translation) == PAIRS
    assert (translation.source_lang, translation.lang) == languages


@pytest.mark.parametrize(
    "rows",
    [
        [["Delivery of May"], [], ["Source", "Target"], PAIRS[0], [], PAIRS[1]],
        [["Vendor:", "North"], ["Source language", "English"], ["Source", "Target"], *PAIRS],
        [["Source", "Target"], PAIRS[0], ["Source", "Target"], PAIRS[1]],
        [["Target", "Source"], *(pair[::-1] for pair in PAIRS)],
        [
            ["", "Reference", "Source", "Target", "Revised translation"],
            ["", "A1", *PAIRS[0]],
            ["", "A2", *PAIRS[1]],
        ],
        [["Nr.", "Von", "Nach"], [1, *PAIRS[0]], [2, *PAIRS[1]]],
        [["Delivery of May"], [1, *PAIRS[0]], [2, *PAIRS[1]]],
        PAIRS,
    ],
)
def test_layouts_give_the_clean_result(rows):
    (translation,) = read(rows).translations
    assert pairs_of(translation) == PAIRS


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(separator, encoding):
    rows = [*PAIRS, ["The bridge is closed for cars.", "Die Brücke ist für Autos gesperrt."]]
    data = delimited([["Source", "Target"], *rows], separator, encoding)
    assert pairs_of(read_file("news.csv", data, ReadOptions()).translations[0]) == rows


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ('a\tb\n"Open\tone\nclose\ttwo"\n', [['"Open', "one"], ["close", 'two"']]),
        ('a\tb\n"Whole"\tsay "hi"\n', [['"Whole"', 'say "hi"']]),
        ('a\tb\n"x\ny"\t"""z"""\n', [["x\ny", '"z"']]),
        ('a, b\none, "two, three"\n', [["one", "two, three"]]),
        ("a;b\r1;2,5\r", [["1", "2,5"]]),
    ],
)
def test_quotation_marks_are_syntax_only_where_the_file_uses_them_so(text, cells):
    (sheet,) = read_sheets("table.csv", text.encode())
    assert [row.cells for row in sheet.rows[1:]] == cells


def test_rows_that_are_not_segments_are_listed():
    parsed = read([["Title"], ["ID", "Source", "Target"], ["Chapter 1"], [1, *PAIRS[0]]])
    assert [(row.place, row.reason) for row in parsed.skipped] == [
        ("Sheet1, row 1", "a title above the table"),
        ("Sheet1, row 3", "no source and no translation"),
    ]


def test_a_month_is_not_a_heading():
    rows = [["April", "April"], ["May", "Mai"], ["June", "Juni"]]
    parsed = read(rows)
    assert pairs_of(parsed.translations[0]) == rows
    assert "No headings were recognised" in parsed.warnings[0]


def test_ids_documents_translators_engines_and_scores_are_kept():
    headings = ["ID", "File name", "Translator", "Source", "MT", "Post-edit", "DA", "Comment"]
    rows = [[7, "a.docx", "T1", "One", "Ein", "Eins", "41,5", "ok"], [8, "", "T2", "Two", "", "Zwei"]]
    engine, delivery = read([headings, *rows]).translations
    assert [(u.key, u.doc, u.translator, u.scores) for u in delivery.units] == [
        ("7", "a.docx", "T1", (41.5,)),
        ("8", "a.docx", "T2", ()),
    ]
    assert (engine.by_engine, engine.label, [unit.target for unit in engine.units]) == (
        True,
        "MT",
        ["Ein", ""],
    )


def test_one_column_a_language_and_lang_picks_one():
    rows = [["French", "English", "German"], ["Bonjour", "Hello", "Hallo"]]
    assert [(t.label, t.units[0].source) for t in read(rows, source_lang="en").translations] == [
        ("fr", "Hello"),
        ("de", "Hello"),
    ]
    assert [t.units[0].target for t in read(rows, source_lang="en", lang="de").translations] == ["Hallo"]
    with pytest.raises(VetraError, match="holds French and German, but no Czech"):
        read(rows, source_lang="en", lang="cs")


def test_rows_may_name_their_language():
    rows = [["lp", "source", "target"], ["en-de", "Hello", "Hallo"], ["en-fr", "Hello", "Salut"]]
    assert [(t.source_lang, t.lang, t.units[0].target) for t in read(rows).translations] == [
        ("en", "de", "Hallo"),
        ("en", "fr", "Salut"),
    ]


def test_sheets_are_documents_or_languages_and_notes_are_listed():
    table = [["Source", "Target"], *PAIRS]
    parsed = read_file("a.xlsx", excel(Notes=[["Due", "on Friday"]], Intro=table, Outro=table), ReadOptions())
    assert [unit.doc for unit in parsed.translations[0].units] == ["Intro", "Intro", "Outro", "Outro"]
    assert [row.place for row in parsed.skipped] == ["sheet Notes"]
    parsed = read_file("a.xlsx", excel(German=table, fr=table), ReadOptions())
    assert [(each.lang, len(each.units)) for each in parsed.translations] == [("de", 2), ("fr", 2)]


def test_unclear_columns_are_asked_about_and_her_answer_is_taken():
    rows = [["Hello there", "Salut toi", "Hallo du"]]
    with pytest.raises(VetraError, match="not clear which of Column A, Column B and Column C"):
        read(rows)
    parsed = read(rows, column_roles=("source", "ignored", "target"))
    assert pairs_of(parsed.translations[0]) == [["Hello there", "Hallo du"]]


def test_without_headings_a_status_or_a_comment_is_not_taken_for_text():
    rows = [[f"Room {n}", f"Saal {n}", "Signed off", "see above" * (n == 2)] for n in range(6)]
    assert pairs_of(read(rows).translations[0]) == [row[:2] for row in rows]


def test_a_blank_row_in_a_lone_column_keeps_its_place():
    (translation,) = read([["German"], ["Eins"], [], ["Drei"]]).translations
    assert [unit.target for unit in translation.units] == ["Eins", "", "Drei"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Source,Target\nOne,Eins\nHello, you,Hallo\n", "row 3: there are more cells than headings"),
        ('Source,Target\n"a, b",c\n"Open,Offen\nNext,Weiter\n', "row 3: a quotation mark is not closed"),
        ("Source,Target,DA\nOne,Eins,140\n", 'row 2: "140" is not a DA score'),
    ],
)
def test_a_mistyped_table_is_refused_with_the_row(text, cause):
    with pytest.raises(VetraError, match=cause):
        read_file("news.csv", text.encode(), ReadOptions())


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_memory():
    book, packed = openpyxl.Workbook(), BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "Source", "x"
    book.save(packed)
    with pytest.raises(VetraError, match="stray cells"):
        read_sheets("news.xlsx", packed.getvalue())


def test_rewriting_a_workbook_keeps_formats_formulas_and_other_sheets():
    book, packed = openpyxl.Workbook(), BytesIO()
    for row in [["Source", "Target", "Length"], ["One", "Eins", "=LEN(B2)"], ["Two", None, "=LEN(B3)"]]:
        book.active.append(row)
    book.active["B2"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("Notes")["A1"] = "Keep me"
    book.save(packed)
    data = rewrite("a.xlsx", packed.getvalue(), ReadOptions(), "", {0: ("=A1", ()), 1: ("_x0041_\x07", ())})
    sheet, notes = openpyxl.load_workbook(BytesIO(data)).worksheets
    assert (sheet["B2"].value, sheet["B2"].data_type, sheet["B2"].font.bold) == ("=A1", "s", True)
    assert (sheet["C3"].value, notes["A1"].value) == ("=LEN(B3)", "Keep me")
    assert read_sheets("a.xlsx", data)[0].rows[2].cells[1] == "_x0041_\x07"


def test_rewriting_a_csv_keeps_the_other_rows_byte_for_byte():
    data = '\ufeffsep=;\r\n"Source";"Target"\r\n\r\nOne;Ein\r\n"Two";"Zwei"'.encode()
    assert rewrite("a.csv", data, ReadOptions(), "", {0: ("Ei;ns", ())}) == data.replace(b";Ein", b';"Ei;ns"')


def test_mlqe_pe_comes_with_its_scores(shared_data):
    path = shared_data / "mlqe-pe/direct-assessments/ne-en/dev.neen.df.short.tsv"
    (translation,) = read_file(path.name, path.read_bytes(), ReadOptions()).translations
    assert len(translation.units) == 1000
    assert translation.units[55].target.startswith('"Rosario" must')
    assert translation.units[55].scores == (53, 33, 23, 9, 24, 35)


def test_a_word_table_goes_on_after_a_break():
    data = word([["English", "German"], PAIRS[0]], [PAIRS[1]])
    (translation,) = read_file("news.docx", data, ReadOptions()).translations
    assert (translation.lang, pairs_of(translation)) == ("de", PAIRS)


def test_text_that_a_script_stored_as_a_formula():
    book, saved = openpyxl.Workbook(), BytesIO()
    for row in (["Source", "Target"], ["Next", "=> Weiter"]):
        book.active.append(row)
    book.save(saved)
    (translation,) = read_file("news.xlsx", saved.getvalue(), ReadOptions()).translations
    assert pairs_of(translation) == [["Next", "=> Weiter"]]


def test_an_overlong_cell_is_refused_as_such():
    with pytest.raises(VetraError, match="row 2: a cell is longer than the limit"):
        read_file("news.csv", b"source,target\na," + b"b" * 200_000, ReadOptions())
