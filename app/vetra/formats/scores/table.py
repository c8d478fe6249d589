"""Score tables with named columns: hand-made sheets, Appraise's older exports, WMT's and MLQE-PE's."""

from collections.abc import Iterator, Sequence

from vetra.assessment.score_rows import LeftOut, ScoreRow, ScoreSheet
from vetra.errors import VetraError
from vetra.formats.scores import cells
from vetra.formats.scores.cells import NotAScore
from vetra.formats.scores.columns import Columns, z_scores_only
from vetra.formats.tables import Row

_NEGATIVE_SHARE_OF_Z_SCORES = 0.2


def read_table(name: str, rows: Sequence[Row], columns: Columns) -> ScoreSheet:
    body = rows[columns.first_row :]
    _refuse_z_scores(body, columns)
    if not name:
        _refuse_split_decimals(body, columns)
    above = rows[: columns.first_row - bool(columns.headings)]
    read, left_out = [], [LeftOut(row.number, "above the table") for row in above]
    rater = ""
    for row in body:
        if row.cells == columns.headings:
            left_out.append(LeftOut(row.number, "repeated heading"))
            continue
        values = {role: row.cells[place] for role, place in columns.places.items()}
        # People type a name once, or merge its cells.
        rater = values["rater"] = values.get("rater") or rater
        for outcome in _read_row(row, values, columns):
            if isinstance(outcome, LeftOut):
                left_out.append(outcome)
            else:
                read.append(outcome)
    raters = tuple(filter(None, columns.scores.values()))
    layout = "table with a column for each rater" if raters else "table of scores"
    return ScoreSheet(name, layout, read, left_out, columns.usual_numberings, raters)


def _read_row(row: Row, values: dict[str, str], columns: Columns) -> Iterator[ScoreRow | LeftOut]:
    try:
        unscored = _describe(row.number, values)
    except NotAScore as reason:
        yield LeftOut(row.number, str(reason))
        return
    given = [(rater, cell) for place, rater in columns.scores.items() for cell in _list(row.cells[place])]
    z_scores = [cells.number(cell) for cell in _list(values.get("z", ""))]
    if len(z_scores) != len(given):
        z_scores = [cells.number(values.get("z_mean", ""))] * len(given)
    if not given:
        yield LeftOut(row.number, "no score")
    people = unscored.people if len(given) == 1 else 1
    for (rater, cell), z in zip(given, z_scores, strict=True):
        try:
            yield unscored._replace(
                score=cells.score(cell), rater=rater or unscored.rater, z=z, people=people
            )
        except NotAScore as reason:
            yield LeftOut(row.number, str(reason))


def _describe(row: int, values: dict[str, str]) -> ScoreRow:
    """Everything in a row but its score."""

    def cell(role: str) -> str:
        return values.get(role, "")

    if cell("whole_document").lower() == "true":
        raise NotAScore("score of a whole document")
    address, kind = cells.address_and_kind(cell("item"), cell("doc"), cell("system"), cell("type"))
    if not (cell("item") or cell("source") or cell("target")):
        raise NotAScore("names no segment")
    started, ended, seconds, people = (
        cells.number(cell(role)) for role in ("started", "ended", "seconds", "people")
    )
    if seconds is None and started is not None and ended is not None:
        seconds = ended - started
    return ScoreRow(
        row,
        address._replace(source=cell("source"), target=cell("target")),
        0,
        cell("rater"),
        cell("system"),
        kind,
        cells.language(cell("source_lang")),
        # A language that cannot be read must not pass for every language.
        cells.language(cell("lang")) or cell("lang"),
        people=int(people) if people and 1 < people < 10_000 else 1,
        spans=cells.error_spans(cell("spans")),
        comment=cell("comment"),
        seconds=seconds,
        ended=ended,
    )


def _list(cell: str) -> list[str]:
    """MLQE-PE has all of a segment's scores in one cell: `[20, 35, 30]`."""
    parts = cell.strip("[]").split(",") if cell.startswith("[") else [cell]
    return [part.strip() for part in parts if part.strip()]


def _refuse_z_scores(body: Sequence[Row], columns: Columns) -> None:
    values = [value for row in body for place in columns.scores if (value := cells.number(row.cells[place]))]
    negative = sum(value < 0 for value in values)
    if negative > _NEGATIVE_SHARE_OF_Z_SCORES * len(values) and max(values) < 10:
        raise z_scores_only()


def _refuse_split_decimals(body: Sequence[Row], columns: Columns) -> None:
    """In a comma-separated file, an unquoted 85,5 is two cells, and pushes the row past its headings."""
    if not columns.headings:
        return
    width = max(place for place, heading in enumerate(columns.headings) if heading) + 1
    for row in body:
        after_scores = (row.cells[place : place + 2] for place in columns.scores)
        if any(row.cells[width:]) and (split := next(filter(_are_digits, after_scores), None)):
            raise VetraError(
                f'row {row.number:,} has more cells than there are headings, so "{",".join(split)}" may be '
                "one score or two. Write decimals with a point, or give every column a heading."
            )


def _are_digits(pair: Sequence[str]) -> bool:
    return all(map(str.isdecimal, pair))
