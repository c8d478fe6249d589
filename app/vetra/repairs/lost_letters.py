"""Keeping the letters of a file that comes back as text. What was sent shows how they should read."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from vetra.errors import VetraError
from vetra.formats.decoding import ENCODINGS
from vetra.repairs.cells import is_copy

# GB 18030 holds every letter, and so would fit every delivery. Excel writes only its part GBK.
_CODE_PAGES = [each.replace("gb18030", "gbk") for each in ENCODINGS if not each.startswith("utf")]
_WORDS_TO_LOOK_FOR = 50


def code_page_of(data: bytes, sent: Iterable[str], delivery: Iterable[str]) -> str:
    """The one in which the file has the words that were sent. Of several, the best for the delivery."""
    telling = (word for text in sent for word in re.findall(r"\w+", text) if not word.isascii())
    words, letters = list(islice(telling, _WORDS_TO_LOOK_FOR)), Counter("".join(delivery))

    def fit(page: str) -> tuple[int, int]:
        found = sum(_holds(page, word) and word.encode(page) in data for word in words)
        return found, sum(count for each, count in letters.items() if _holds(page, each))

    return max(_CODE_PAGES, key=fit)


def is_garbled(cell: str, sent: str, code_page: str | None = None) -> bool:
    """Whether a text came back with its letters lost to an encoding, and not changed by a person."""
    if not cell or cell == sent or sent.isascii():
        return False
    only_letters = same_but_for_encoding(cell, sent)
    if code_page and not is_copy(cell, sent) and (only_letters or not _holds(code_page, sent)):
        return True
    if only_letters:
        return any(got in "?\ufffd" and got != was for got, was in zip(cell, sent, strict=True))
    return cell == sent.encode().decode("cp1252", errors="replace")


def same_but_for_encoding(cell: str, sent: str) -> bool:
    """Whether the two differ at most in letters that a code page may lose or change."""
    return len(cell) == len(sent) and all(
        got == was or not was.isascii() for got, was in zip(cell, sent, strict=True)
    )


def lost_letters(place: str) -> VetraError:
    return VetraError(
        f"{place}: the text came back with other letters than it had. "
        'Ask for the file as .xlsx, "CSV UTF-8" or UTF-8 text, or name its encoding.'
    )


def _holds(code_page: str, text: str) -> bool:
    return text.encode(code_page, "replace").decode(code_page) == text
