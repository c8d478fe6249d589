"""The IDs in a repair workbook, such as `KQXBDFT-153-TM`: a batch's code, a row's number and check letters.

An ID is enough by itself to find its row, so it survives a save as CSV. The random code keeps it from meaning
anything in another batch or project, and the check letters keep a typing slip or Excel's fill handle from
turning it into a neighbour's. Without vowels, no part of it reads as a date, a number or a word.
"""

import re
import secrets
from typing import NamedTuple
from zlib import crc32

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 7
_SHAPE = re.compile(rf"\W*([{_LETTERS}]{{{_CODE_LENGTH}}})\W(\d{{1,7}})\W([{_LETTERS}]{{2}})\W*")


class RowId(NamedTuple):
    batch_code: str
    number: int

    def __str__(self) -> str:
        return f"{self.batch_code}-{self.number}-{self.check_letters()}"

    def check_letters(self) -> str:
        # 397 is prime, so a wrong digit or two swapped digits always change the remainder.
        first, second = divmod((crc32(self.batch_code.encode()) + self.number) % 397, len(_LETTERS))
        return _LETTERS[first] + _LETTERS[second]


def new_batch_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def parse_row_id(text: str) -> RowId | None:
    if not (match := _SHAPE.fullmatch(text.upper())):
        return None
    row_id = RowId(match[1], int(match[2]))
    return row_id if row_id.check_letters() == match[3] else None
