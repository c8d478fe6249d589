from io import BytesIO

from openpyxl import Workbook

from vetra.formats.formulas import read_sheets_as_typed


def test_a_row_of_nothing_but_formulas_without_values_is_kept_as_typed():
    book, file = Workbook(), BytesIO()
    rows = [["Source", "Target"], ["=> next", "=> weiter"], [], ["Stop", "=Halt"], ["=> end", "=> Ende"]]
    for row in rows:
        book.active.append(row)
    book.save(file)
    (sheet,) = read_sheets_as_typed("typed.xlsx", file.getvalue())
    assert sheet.rows == [(number, row) for number, row in enumerate(rows, 1) if row]
