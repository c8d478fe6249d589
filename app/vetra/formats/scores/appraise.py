"""Appraise's `ExportSystemScoresToCSV`: no heading, seven fixed columns, and more by type of task."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from vetra.assessment.score_rows import LeftOut, Numbering, ScoreRow, ScoreSheet
from vetra.formats.scores import cells
from vetra.formats.scores.cells import NotAScore
from vetra.formats.tables import Row

_FIXED_COLUMNS = 7
_ITEM_TYPES = ("TGT", "CHK", "BAD", "REF")
_ROWS_TO_RECOGNISE = 20


def is_appraise_export(rows: Sequence[Row]) -> bool:
    return any(_is_result(_in_usual_order(row.cells)) for row in rows[:_ROWS_TO_RECOGNISE])


def read_appraise_export(name: str, rows: Sequence[Row]) -> ScoreSheet:
    read, left_out = [], []
    for row in rows:
        try:
            read.append(_read_row(row))
        except NotAScore as reason:
            left_out.append(LeftOut(row.number, str(reason)))
    if not any(row.address.doc for row in read):
        return ScoreSheet(name, "Appraise, segment level", read, left_out, (Numbering.FROM_1,))
    layout = "Appraise, ESA" if any(row.spans for row in read) else "Appraise, document level"
    usual = (Numbering.IN_DOCUMENT_FROM_0,) if any(row.address.chunk_start for row in read) else ()
    return ScoreSheet(name, layout, _timed_by_pace(read), left_out, usual)


def _in_usual_order(row: list[str]) -> list[str]:
    """`Data` tasks have a domain and an address after the user, and a rank after the score."""
    is_data_task = len(row) > _FIXED_COLUMNS + 2 and row[5] in _ITEM_TYPES and row[3] not in _ITEM_TYPES
    return [row[0], *row[3:9], *row[10:]] if is_data_task else row


def _is_result(row: Sequence[str]) -> bool:
    """Tables with headings may have the type in the same column, but then no languages follow it."""
    return (
        len(row) >= _FIXED_COLUMNS and row[3].upper() in _ITEM_TYPES and (row[4][:2] + row[5][:2]).isalpha()
    )


def _read_row(row: Row) -> ScoreRow:
    if not _is_result(values := _in_usual_order(row.cells)):
        raise NotAScore("not an Appraise result")
    rater, system, item, item_type, source_lang, lang, score, *rest = values
    doc = spans = ""
    # Eleven columns may be any of three layouts. Only documents have True or False.
    if len(rest) > 1 and (whole_document := rest[1].lower()) in ("true", "false"):
        if whole_document == "true":
            raise NotAScore("score of a whole document")
        doc, spans, rest = rest[0], "".join(rest[2:3]), rest[2:]
    address, kind = cells.address_and_kind(item, doc, system, item_type)
    started, ended, *_ = [*(time for cell in rest if (time := cells.number(cell)) is not None), None, None]
    return ScoreRow(
        row.number,
        address,
        cells.score(score),
        rater,
        system,
        kind,
        cells.language(source_lang),
        cells.language(lang),
        spans=cells.error_spans(spans) if spans.startswith("[") else (),
        seconds=None if started is None or ended is None else ended - started,
        ended=ended,
    )


def _timed_by_pace(rows: list[ScoreRow]) -> list[ScoreRow]:
    """On a document's page the clock starts at the first click, after the reading. So time between rows."""
    ends = defaultdict(set)
    for row in rows:
        if row.ended is not None:
            ends[row.rater].add(row.ended)
    paces: dict[tuple[str, float | None], float] = {}
    for rater, times in ends.items():
        paces |= {(rater, end): end - before for before, end in pairwise(sorted(times))}
    return [row._replace(seconds=paces.get((row.rater, row.ended), row.seconds)) for row in rows]
