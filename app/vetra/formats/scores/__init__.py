"""Score files in every layout: Appraise's exports, the published DA tables and hand-made sheets."""

from dataclasses import replace

from vetra.assessment.score_rows import ScoreSheet, describe_left_out
from vetra.assessment.tickets import request_code
from vetra.errors import VetraError
from vetra.formats.scores.appraise import is_appraise_export, read_appraise_export
from vetra.formats.scores.columns import find_columns
from vetra.formats.scores.table import read_table
from vetra.formats.tables import TABLE_SUFFIXES, Row, Sheet, read_sheets

_ROWS_TO_RECOGNISE = 200
_NO_SCORES = (
    "no table of scores was found. Put a heading above each column: Line (or ID, or Translation), "
    "Score and, if you like, Rater."
)


def read_scores(name: str, data: bytes) -> tuple[list[ScoreSheet], list[str]]:
    """The sheets that hold scores, and the names of those that do not."""
    sheets = [sheet for sheet in read_sheets(name, data) if sheet.rows]
    try:
        read = {sheet.name: None if sheet.hidden else _read_sheet(sheet) for sheet in sheets}
    except VetraError as error:
        raise VetraError(f"{name}: {error}") from error
    found = [sheet for sheet in read.values() if sheet]
    if not found:
        raise VetraError(f"{name}: {_NO_SCORES}")
    if not any(sheet.rows for sheet in found):
        why = describe_left_out(row.reason for sheet in found for row in sheet.left_out)
        raise VetraError(f"{name} holds no score{why and ': '}{why}. Fill in scores from 0 to 100.")
    passed_over = [title for title, sheet in read.items() if not sheet]
    return (found if len(found) > 1 else [replace(found[0], name="")]), passed_over


def is_score_file(name: str, data: bytes) -> bool:
    """Whether a file holds scores and is no delivery, as a table of translations with their scores is."""
    if not name.lower().endswith(TABLE_SUFFIXES):
        return False
    try:
        openings = [replace(sheet, rows=sheet.rows[:_ROWS_TO_RECOGNISE]) for sheet in read_sheets(name, data)]
        return any(_holds_only_scores(sheet) for sheet in openings if sheet.rows)
    except VetraError:
        return False


def _holds_only_scores(sheet: Sheet) -> bool:
    rows = _tidy(sheet.rows)
    if is_appraise_export(rows):
        return True
    if not (columns := find_columns(rows)):
        return False
    if any(map(request_code, read_table("", rows, columns).rows)):
        return True
    unread = set(range(len(rows[0].cells))) - {*columns.places.values(), *columns.scores}
    has_text = "target" in columns.places or columns.places.keys() & {"source", "score"} == {"source"}
    return not has_text and not any(_is_running_text(rows[columns.first_row :], column) for column in unread)


def _is_running_text(rows: list[Row], column: int) -> bool:
    """Names and labels repeat. A column whose words hardly ever do is probably a translation."""
    worded = {row.cells[column] for row in rows if any(map(str.isalpha, row.cells[column]))}
    return len(worded) > len(rows) / 2


def _read_sheet(sheet: Sheet) -> ScoreSheet | None:
    rows = _tidy(sheet.rows)
    if is_appraise_export(rows):
        return read_appraise_export(sheet.name, rows)
    columns = find_columns(rows)
    return read_table(sheet.name, rows, columns) if columns else None


def _tidy(rows: list[Row]) -> list[Row]:
    """Cells stripped, from the first column in use, and split where only spaces part them."""
    margin = next(
        place for place in range(len(rows[0].cells)) if any(row.cells[place].strip() for row in rows)
    )
    cells = [[cell.strip() for cell in row.cells[margin:]] for row in rows]
    # WMT's tables have spaces in the heading, whatever is in the rows.
    if len(cells[0]) == 1 or cells[0][0].startswith("HITId "):
        cells = [row if any(row[1:]) else row[0].split() for row in cells]
        width = max(map(len, cells))
        cells = [row + [""] * (width - len(row)) for row in cells]
    return [Row(row.number, tidied) for row, tidied in zip(rows, cells, strict=True)]
