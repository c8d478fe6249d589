"""The columns of the tables of evidence."""

from vetra.marks import Mark
from vetra.postedit.groups import Group
from vetra.postedit.verdict import EngineFigures
from vetra.workflows.postedit.evidence import Example
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import MarkedText, highlighted
from vetra_ui.widgets.painting import Pill

LEGEND = "Underlined wording is shared with this text alone: not with the source, nor with another engine."


def marked_target(example: Example) -> MarkedText:
    return MarkedText.target_of(example.segment, highlighted(example.inherited, "machine"))


def _engine_text(example: Example) -> MarkedText:
    delivery = example.segment.delivery
    return MarkedText(example.engine_text, delivery.lang, delivery.script)


def _state(example: Example) -> list[Pill]:
    marks = example.segment.marks
    if Mark.MT_CONFIRMED in marks:
        return [Pill("Confirmed", "bad")]
    return [Pill("Open", "machine")] if Mark.POST_EDITED in marks else [Pill("No flag", "muted")]


EXAMPLES: list[TableColumn[Example]] = [
    TableColumn("Line", lambda each: each.segment.line, 5, ","),
    TableColumn("Delivered", marked_target),
    TableColumn("Compared with", _engine_text),
]
EXAMPLE_STATE: TableColumn[Example] = TableColumn("Flag", _state, 9)

ENGINES: list[TableColumn[EngineFigures]] = [
    TableColumn("Compared with", lambda each: each.name),
    TableColumn("Lines", lambda each: each.covered, 5, ",", help="Lines that it has a text for"),
    TableColumn("Alike", lambda each: each.likeness, 4, ".0%", help="Letters in common, on average"),
    TableColumn(
        "Same", lambda each: each.identical, 5, ",", help="Lines that are the same, punctuation aside"
    ),
    TableColumn("Flags", lambda each: each.flagged, 5, ",", help="Segments that screening traces to it"),
]

GROUP_STATE: list[TableColumn[Group]] = [
    TableColumn("Open flags", lambda each: each.open_flags, 6, ","),
    TableColumn("Confirmed", lambda each: each.confirmed, 6, ","),
    TableColumn("Marked MT", lambda each: each.declared, 6, ",", help="By the file itself"),
]


def group_columns(heading: str) -> list[TableColumn[Group]]:
    return [
        TableColumn(heading, lambda each: each.name, sort_key=lambda each: each.places[0]),
        TableColumn("Segments", lambda each: each.size, 6, ","),
        TableColumn("Share", lambda each: each.share, 6, ".0%", help="Estimated, of the segments checked"),
    ]
