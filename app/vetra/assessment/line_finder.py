"""Finding the line that a score's address points to, under one meaning of its id."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from vetra.assessment.score_rows import Address, Numbering
from vetra.text import folded

_FIRST_IDS = {Numbering.FROM_1: 1, Numbering.FROM_0: 0, Numbering.FROM_2: 2, Numbering.FROM_MINUS_1: -1}
_FIRST_IDS_IN_DOCUMENT = {Numbering.IN_DOCUMENT_FROM_1: 1, Numbering.IN_DOCUMENT_FROM_0: 0}
_REMEMBERED_IDS = 20_000  # each is read once for every numbering tried
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.'’\s]\d{3})+")
_WHOLE_NUMBER = re.compile(r"#?(-?\d{1,12})([.,]0*)?")


class Line(NamedTuple):
    """A delivery's segment, as far as a score file can refer to it."""

    key: str
    doc: str
    source: str
    texts: Sequence[str]  # each version, oldest first


def comparable(text: str) -> str:
    return " ".join(folded(text).split())


@lru_cache(maxsize=_REMEMBERED_IDS)
def whole_number(text: str) -> int | None:
    """A number as a spreadsheet may show it: 12, 12.0 or 1,204."""
    if _THOUSANDS.fullmatch(text):
        text = "".join(filter(str.isdecimal, text))
    number = _WHOLE_NUMBER.fullmatch(text)
    return int(number[1]) if number else None


class LineFinder:
    """Lines are counted from 0 here."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines

    @property
    def numberings(self) -> list[Numbering]:
        """Those that can point to any of these lines."""
        lacking = [
            *([] if self._by_doc else _FIRST_IDS_IN_DOCUMENT),
            *([] if self._by_key else [Numbering.SEGMENT_ID]),
        ]
        return [each for each in Numbering if each not in lacking]

    def find(self, address: Address, numbering: Numbering) -> Sequence[int]:
        """The lines that the id points to, if the address's document and text agree with them."""
        lines = self._pointed_to(address, numbering)
        if not (address.doc or address.source or address.target):
            return lines
        return [line for line in lines if not self._conflict(address, line)]

    def why_not_found(self, address: Address, numbering: Numbering) -> str:
        if pointed_to := self._pointed_to(address, numbering):
            return self._conflict(address, pointed_to[0])
        return "text is not in the delivery" if numbering == Numbering.TEXT else "no such line or ID"

    def knows_document(self, name: str) -> bool:
        return bool(name) and comparable(name) in self._by_doc

    def _pointed_to(self, address: Address, numbering: Numbering) -> Sequence[int]:
        if numbering == Numbering.TEXT:
            return self._with_text(address)
        if numbering == Numbering.SEGMENT_ID:
            return self._by_key.get(_key(address.item), ())
        if (number := whole_number(address.item)) is None:
            return ()
        among: Sequence[int]
        if numbering in _FIRST_IDS:
            among, place = range(len(self.lines)), number - _FIRST_IDS[numbering]
        else:
            among = self._by_doc.get(comparable(address.doc), ())
            place = number - _FIRST_IDS_IN_DOCUMENT[numbering] + max(0, address.chunk_start - 1)
        return [among[place]] if 0 <= place < len(among) else ()

    def _with_text(self, address: Address) -> Sequence[int]:
        """Under a heading such as "Text" or "Sentence" there may be either side."""
        if address.source and not address.target:
            return self._by_source.get(comparable(address.source), ())
        if not address.target and whole_number(address.item) is not None:
            return ()
        text = comparable(address.target or address.item)
        return self._by_target.get(text) or self._by_source.get(text, ())

    def _conflict(self, address: Address, number: int) -> str:
        line = self.lines[number]
        if self.knows_document(address.doc) and comparable(address.doc) != _document_name(line.doc):
            return "its line is in another document"
        if address.source and comparable(address.source) != comparable(line.source):
            return "source differs from the delivery's"
        sides = line.texts if address.source else [*line.texts, line.source]
        if address.target and comparable(address.target) not in map(comparable, sides):
            return "translation differs from the delivery's"
        return ""

    @cached_property
    def _by_doc(self) -> dict[Hashable, list[int]]:
        return _index([_document_name(line.doc)] for line in self.lines)

    @cached_property
    def _by_key(self) -> dict[Hashable, list[int]]:
        return _index([_key(line.key)] for line in self.lines)

    @cached_property
    def _by_source(self) -> dict[Hashable, list[int]]:
        return _index([comparable(line.source)] for line in self.lines)

    @cached_property
    def _by_target(self) -> dict[Hashable, list[int]]:
        return _index(set(map(comparable, line.texts)) for line in self.lines)


def _document_name(doc: str) -> str:
    # WMT's document lists put the domain first.
    return comparable(doc.rpartition("\t")[2])


def _key(text: str) -> str:
    # Excel turns 007 into 7.
    return str(int(text)) if text.isdecimal() and len(text) < 16 else comparable(text)


def _index(keys_of_lines: Iterable[Iterable[str]]) -> dict[Hashable, list[int]]:
    index: dict[Hashable, list[int]] = defaultdict(list)
    for number, keys in enumerate(keys_of_lines):
        for key in filter(None, keys):
            index[key].append(number)
    return index
