"""Which column of a score table holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from vetra.assessment.score_rows import Numbering
from vetra.errors import VetraError
from vetra.formats.scores.cells import number
from vetra.formats.tables import Row
from vetra.languages import parse_language
from vetra.text import folded

_ROWS_ABOVE_HEADING = 30
_SAMPLE_ROWS = 500

# Headings in lower case, without spaces, punctuation or anything in brackets.
_HEADINGS = {
    "line": "line lines lineno linenr linenum linenumber lineid",
    "segment": "segment seg segmentid segid segmentno segno segmentnumber sid sentence sentenceid sentid "
    "sentenceno sentencenumber no nr num number",
    "id": "id key stringid unitid transunitid identifier",
    "item": "item itemid itemno index idx row rowno rownumber",
    "score": "score scores da dascore dascores rating ratings rawscr raw rawscore grade points adequacy "
    "directassessment",
    "mean": "mean average avg damean meanda meanscore averagescore avgscore",
    "z": "z zscore zscores zscr daz",
    "z_mean": "zmean",
    "people": "n raters ratercount numberofraters",
    "rater": "rater raterid ratername ratedby annotator annotatorid user userid username worker workerid "
    "judge evaluator assessor reviewer name",
    "system": "system systemid systemname sys sysid delivery deliveryname targetid",
    "vendor": "vendor supplier file filename",
    "source_lang": "sourcelanguage sourcelang srclang inputsrc",
    "lang": "language lang locale targetlanguage targetlang trglang tgtlang inputtrg",
    "type": "type itemtype",
    "doc": "doc docid document documentid",
    "whole_document": "isdocscore iscompletedocument",
    "source": "source src sourcetext sourcesegment original",
    "target": "target tgt trg targettext targetsegment translation currenttranslation text",
    "spans": "spans errorspans",
    "comment": "comment comments note notes remark remarks",
    "started": "start starttime",
    "ended": "end endtime",
    "seconds": "seconds duration durationinseconds",
    "other": "median min max sd std stdev stddev sum total count words wordcount length characters chars "
    "time date round batch page diff difference range confidence",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
# The columns that may say which segment is meant, best first, and what each one usually means.
_ID_ROLES = {
    "line": (Numbering.FROM_1,),
    "segment": (Numbering.FROM_1, Numbering.SEGMENT_ID),
    "id": (Numbering.SEGMENT_ID,),
    "item": (),
}
_BRACKETS_OR_PUNCTUATION = re.compile(r"[(\[].*|0\s*[-–]\s*100|[\W_]")


@dataclass(frozen=True)
class Columns:
    first_row: int  # the place, in the list of rows, of the first one below the heading
    places: dict[str, int]
    scores: dict[int, str]  # each column of scores, with its rater's name where it has one
    usual_numberings: tuple[Numbering, ...] = ()
    headings: list[str] = field(default_factory=list)


def find_columns(rows: Sequence[Row]) -> Columns | None:
    ranked = [(_heading_rank(row.cells), -place) for place, row in enumerate(rows[:_ROWS_ABOVE_HEADING])]
    rank, place = max(ranked)
    return _under_headings(rows, -place) if rank else _without_headings(rows)


def _role(heading: str) -> str | None:
    return "segment" if heading == "#" else _ROLES.get(_BRACKETS_OR_PUNCTUATION.sub("", folded(heading[:80])))


def _heading_rank(cells: Sequence[str]) -> tuple[int, ...]:
    """Empty for a row that cannot be the heading. A note above the table may look a little like one."""
    roles = {_role(cell) for cell in cells} - {None}
    filled = sum(map(bool, cells))
    if filled < 2 or not roles & {*_ID_ROLES, "source", "target", "score"}:
        return ()
    return ("score" in roles and len(roles) > 1), len(roles), filled


def _under_headings(rows: Sequence[Row], place: int) -> Columns | None:
    headings, body = rows[place].cells, rows[place + 1 : place + 1 + _SAMPLE_ROWS]
    roles = [_role(heading) for heading in headings]
    places = {role: column for column, role in reversed(list(enumerate(roles))) if role}
    if "vendor" in places:
        places.setdefault("system", places["vendor"])
    id_role = next((role for role in _ID_ROLES if role in places), None)
    if id_role:
        places["item"] = places[id_role]
    else:
        places = _text_columns(headings, roles) | places
    scores = _score_columns(headings, roles, body)
    if not scores and "z" in places:
        raise z_scores_only()
    if not scores or not places.keys() & {"item", "source", "target"}:
        return None
    # Appraise's own heading is "itemID", beside "itemType", and without documents it means the line.
    appraise = "type" in places and "doc" not in places
    usual = (Numbering.FROM_1,) if appraise else _ID_ROLES.get(id_role or "", ())
    return Columns(place + 1, places, scores, usual, headings)


def z_scores_only() -> VetraError:
    return VetraError(
        "it holds z-scores only, and the bands need scores from 0 to 100. Load the file with the raw scores; "
        "Vetra works out the z-scores."
    )


def _text_columns(headings: Sequence[str], roles: Sequence[str | None]) -> dict[str, int]:
    """Columns headed "English" and "German"."""
    named = [
        column
        for column, heading in enumerate(headings)
        if not roles[column] and len(heading) != 3 and parse_language(heading)
    ]
    return dict(zip(("source", "target")[-len(named) :], named, strict=True)) if 0 < len(named) < 3 else {}


def _score_columns(
    headings: Sequence[str], roles: Sequence[str | None], body: Sequence[Row]
) -> dict[int, str]:
    headed = [column for column, role in enumerate(roles) if role == "score"]
    if len(headed) == 1:
        return {headed[0]: ""}
    # "Rater (Anna)" and "Rater (Ben)" are columns of scores, where one "Rater" is a column of names.
    possible = (None, "rater") if roles.count("rater") > 1 else (None,)
    per_rater = headed or [
        column
        for column, role in enumerate(roles)
        if role in possible and headings[column] and _is_numeric(body, column)
    ]
    names = [headings[column] for column in per_rater]
    if per_rater:
        return {
            column: name if names.count(name) == 1 else f"{name} {count}"
            for count, (column, name) in enumerate(zip(per_rater, names, strict=True), 1)
        }
    return {roles.index("mean"): ""} if "mean" in roles else {}


def _is_numeric(rows: Sequence[Row], column: int) -> bool:
    values = [number(row.cells[column]) for row in rows if any(map(str.isdecimal, row.cells[column]))]
    return sum(value is not None and 0 <= value <= 100 for value in values) > len(values) / 2


def _without_headings(rows: Sequence[Row]) -> Columns | None:
    """Line and score, with or without a rater's name. Any other order would be a guess."""
    first = next((place for place, row in enumerate(rows) if _holds_a_number_after_its_id(row)), None)
    if first is None:
        return None
    body = rows[first : first + _SAMPLE_ROWS]
    used = [column for column in range(1, len(body[0].cells)) if any(row.cells[column] for row in body)]
    numeric = [column for column in used if _is_numeric(body, column)]
    names = [column for column in used if column not in numeric]
    unknown_heading = first > 0 and all(rows[first - 1].cells[column] for column in [0, *used])
    if unknown_heading or len(numeric) != 1 or len(names) > 1:
        return None
    places = {"item": 0, "rater": names[0]} if names else {"item": 0}
    return Columns(first, places, {numeric[0]: ""}, (Numbering.FROM_1, Numbering.SEGMENT_ID))


def _holds_a_number_after_its_id(row: Row) -> bool:
    return any(map(str.isdecimal, row.cells[0])) and any(number(cell) is not None for cell in row.cells[1:])
