"""The workbook in which a vendor repairs translations."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from vetra.formats.workbook import Marked, Notes, SheetColumn, Table, write_workbook
from vetra.repairs.row_ids import RowId
from vetra.repairs.values import Request
from vetra.wording import counted, listed


@dataclass(frozen=True)
class Cover:
    """What identifies a batch to the people who handle it."""

    code: str
    vendor: str
    source_language: str
    language: str
    round: int
    sent: date
    due: date
    source_right_to_left: bool
    right_to_left: bool

    @property
    def title(self) -> str:
        return " · ".join(filter(None, [self.vendor, self.language, f"round {self.round}"]))


_STEPS = [
    ("1. Read", 'Each row of the sheet "Repairs" is a segment that needs another look. "Reason" says why.'),
    (
        "2. Repair",
        'Type the whole corrected segment in the yellow column "Repaired translation". '
        "Translate from the source, and follow the project's terms on machine translation.",
    ),
    (
        "3. Or disagree",
        'If the translation is right as it stands, leave "Repaired translation" empty and say why in '
        '"Vendor comment". A comment beside a repair is welcome too.',
    ),
    ("4. Send it back", "Save the workbook as .xlsx and return it. Rows left blank will come to you again."),
]
_NOTES = [
    ("Red, underlined words", "The places that a rater or a check pointed at. The fault may reach further."),
    ("Scores", "Bilingual raters score how well the meaning carried over, from 0 to 100."),
    ("Tags", "Codes such as <g1>, </g1> and <x2/> stand for formatting. Keep each one in your repair."),
    ("Context", "The source sentences before and after the segment. They are not to be translated."),
    (
        "Locked cells",
        "Only the yellow cells can be changed. To sort the rows, unprotect the sheet, which has no password, "
        "and sort all columns together. Leave the IDs as they are.",
    ),
]


def write_repair_workbook(cover: Cover, requests: Mapping[int, Request]) -> bytes:
    """`requests` are keyed by their number in the batch."""
    columns = [
        SheetColumn("ID", 16, quiet=True),
        SheetColumn("Place", 12, quiet=True),
        SheetColumn("Source", 38, right_to_left=cover.source_right_to_left),
        SheetColumn("Current translation", 38, right_to_left=cover.right_to_left),
        SheetColumn("Reason", 27),
        SheetColumn("Repaired translation", 38, right_to_left=cover.right_to_left, editable=True),
        SheetColumn("Vendor comment", 20, editable=True),
        SheetColumn("Context", 36, right_to_left=cover.source_right_to_left, quiet=True),
    ]
    files = list(dict.fromkeys(each.file_name for each in requests.values()))
    rows = (
        (
            str(RowId(cover.code, number)),
            "\n".join(
                filter(None, [each.file_name if len(files) > 1 else "", f"Line {each.line}", each.doc])
            ),
            each.source,
            Marked(each.text, each.spans) if each.spans else each.text,
            each.reason,
            None,
            None,
            each.context,
        )
        for number, each in requests.items()
    )
    facts = [
        ("Vendor", cover.vendor),
        ("Languages", f"{cover.source_language} into {cover.language}"),
        ("Delivered as", listed(files)),
        ("Round", str(cover.round)),
        ("To repair", counted(len(requests), "segment")),
        ("Sent", cover.sent.isoformat()),
        ("Due", cover.due.isoformat()),
        ("Batch", cover.code),
    ]
    sections = [
        ("This batch", [fact for fact in facts if fact[1]]),
        ("What to do", _STEPS),
        ("Good to know", _NOTES),
    ]
    return write_workbook(
        [
            Table("Repairs", columns, rows, f"Translation repairs · {cover.title}"),
            Notes("Instructions", "Translation repairs", sections),
        ]
    )
