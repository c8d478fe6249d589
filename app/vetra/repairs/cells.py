"""Telling what a vendor typed from what a spreadsheet did to a cell."""

import re

from rapidfuzz.fuzz import ratio

from vetra.text import composed

_EXCEL_ESCAPE = re.compile(r"_x[0-9A-Fa-f]{4}")
_NOT_KEPT = re.compile(r"^'|_x(?:00[01][0-9A-F]|FFF[EF])_|[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_ERROR_VALUE = re.compile(r"#(NAME\?|N/A|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!|#+)|Err:\d{3}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]00:00:00)?")
_CELL_REFERENCE = re.compile(r"=\$?[A-Z]{1,2}\$?\d+")
_REMARK = re.compile(
    r"\W*(|x|n/?a|ok(ay)?|none|same|done|fine|fixed|correct|unchanged|as is|see comments?"
    r"|no (changes?|errors?|issues?)( needed| required| found)?)\W*",
    re.IGNORECASE,
)
_SHORTEST_SENTENCE = 20
_RESEMBLANCE = 70


def is_copy(cell: str, sent: str) -> bool:
    """Whether a cell that was sent is untouched, whatever saving did to spaces and control codes."""
    if cell == sent or is_error_value(cell):
        return True
    # Programs disagree about text that looks like Excel's own escapes, so no difference there tells anything.
    return _essence(cell) == _essence(sent) or bool(_EXCEL_ESCAPE.search(sent))


def _essence(text: str) -> str:
    return composed(_NOT_KEPT.sub("", text))


def is_change(repair: str, sent: str) -> bool:
    """A pasted copy is no change, whatever it picked up at its ends. Taking out a stray space is one."""
    if not repair.strip():
        return False
    typed, sent = composed(repair).replace("\r\n", "\n"), composed(sent).replace("\r\n", "\n")
    return sent not in (typed, typed.strip())


def is_error_value(cell: str) -> bool:
    return bool(_ERROR_VALUE.fullmatch(cell.strip()))


def doubt_about(repair: str, sent: str) -> str:
    """Why a cell may not hold the text that the vendor meant, if it may not."""
    if is_error_value(repair):
        return "The cell holds a spreadsheet error. Text that begins with - or = was taken for a formula."
    if _CELL_REFERENCE.fullmatch(repair):
        return "The cell holds a formula that was never worked out."
    if _DATE.fullmatch(repair) and not _DATE.fullmatch(sent):
        return "The spreadsheet seems to have turned the text into a date."
    return ""


def stray_space(repair: str, sent: str) -> str:
    """Text is kept as typed, so space that she could not see is pointed out."""
    is_new = repair != repair.strip() and sent == sent.strip()
    return "The repair begins or ends with a space or a line break." if is_new else ""


def is_remark(repair: str, sent: str) -> bool:
    """Whether the repair column holds `OK`, `n/a` or a dash in place of a translation."""
    return len(sent) >= _SHORTEST_SENTENCE and bool(_REMARK.fullmatch(repair))


def resembles(cell: str, sent: str) -> bool:
    return ratio(cell, sent, score_cutoff=_RESEMBLANCE) > 0
