"""The names under which versions go out to be rated, so that their scores find the way back."""

import re
from secrets import token_hex

from vetra.assessment.score_rows import ScoreRow

_CODE = re.compile(r"(R[0-9A-F]{10})(-\d+)?", re.IGNORECASE)


def new_request_code() -> str:
    """Random, so that a file from another project is never taken for one of this project's."""
    return f"R{token_hex(5).upper()}"


def ticket(code: str, position: int | str) -> str:
    return f"{code}-{position}"


def request_code(row: ScoreRow) -> str | None:
    """Appraise returns the code as the system, and a rating workbook in each ID."""
    if (named := _CODE.fullmatch(row.system)) or ((named := _CODE.fullmatch(row.address.item)) and named[2]):
        return named[1].upper()
    return None


def with_ticket(row: ScoreRow, code: str) -> ScoreRow:
    """Appraise's item id is the ticket's number alone."""
    item = row.address.item
    return row._replace(address=row.address._replace(item=ticket(code, item))) if item.isdecimal() else row
