"""The workbook in which a colleague rates translations blind. It comes back as a table of scores."""

from collections.abc import Sequence
from typing import NamedTuple

from vetra.formats.workbook import Notes, SheetColumn, Table, write_workbook
from vetra.languages import dominant_script, is_right_to_left, language_name

_INSTRUCTIONS = [
    ("1. Read", "Read the source and the translation. The context shows what stands before and after them."),
    (
        "2. Score",
        "In the yellow Score column, say how well the translation carries the meaning of the source, "
        "from 0 (not at all) to 100 (perfectly). Use the whole scale.",
    ),
    ("3. Comment", "If you like, say what is wrong."),
    ("4. Sign", "Type your name in the first row of the Rater column, unless it is there already."),
    (
        "5. Return",
        "Save the file and send it back. Leave the ID, Source and Translation columns as they are.",
    ),
]
_SCALE = [
    ("0", "Nonsense, or nearly all of the meaning is lost."),
    ("33", "Some of the meaning is kept, but important parts are missing or wrong."),
    ("66", "Most of the meaning is kept, with small slips."),
    ("100", "The meaning is complete and exact."),
]


class RatingRow(NamedTuple):
    ticket: str
    source: str
    translation: str
    before: str  # the source's neighbours in its document
    after: str


def write_rating_workbook(rows: Sequence[RatingRow], source_lang: str, lang: str, rater: str) -> bytes:
    """It names no vendor and shows no earlier score."""
    source_rtl = is_right_to_left(dominant_script([row.source for row in rows]))
    target_rtl = is_right_to_left(dominant_script([row.translation for row in rows]))
    columns = [
        SheetColumn("ID", 17, quiet=True),
        SheetColumn("Context before", 32, right_to_left=source_rtl, quiet=True),
        SheetColumn("Source", 48, right_to_left=source_rtl),
        SheetColumn("Translation", 48, right_to_left=target_rtl),
        SheetColumn("Score (0-100)", 16, number_format="General", editable=True),
        SheetColumn("Comment", 28, editable=True),
        SheetColumn("Rater", 14, editable=True),
        SheetColumn("Context after", 32, right_to_left=source_rtl, quiet=True),
    ]
    cells = [
        (row.ticket, row.before, row.source, row.translation, None, None, rater, row.after) for row in rows
    ]
    title = f"Rating: {' to '.join(map(language_name, filter(None, (source_lang, lang))))}"
    notes = Notes("Instructions", title, [("What to do", _INSTRUCTIONS), ("The scale", _SCALE)])
    return write_workbook([Table("Ratings", columns, cells, title), notes])
