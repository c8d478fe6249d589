"""What is suspicious about a repair as a repair, beyond what the checks find in any text."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import regex
from rapidfuzz.fuzz import ratio

from vetra.repairs.values import Concern
from vetra.text import composed, folded

TRIVIAL = "repair-trivial"
FROM_ENGINE = "repair-from-engine"
UNDONE = "repair-undone"
# Likeness to an engine is an accusation, which is for her to make.
FOR_THE_VENDOR = (TRIVIAL, UNDONE)
UNASKED = Concern("repair-unasked", "Nobody asked for this change.")

# A separator between digits is wording: 1,500 is not 1.500.
_NOT_WORDING = regex.compile(r"(?<!\d)[\p{P}\s]|[\p{P}\s](?!\d)")
_NOT_ASCII_WORDING = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
_AS_ENGINE = 95
_MOVED_TOWARDS_ENGINE = 10
# In shorter texts a translator and an engine often agree by chance.
_SHORTEST_TELLING = 30


class Repair(NamedTuple):
    before: str
    after: str
    meaning_at_fault: bool  # it went back for a low score or an accuracy error, not for its form
    earlier: Collection[str]  # the segment's texts before `before`
    engines: Mapping[str, str]  # each engine's translation of the segment


def concerns_about(repair: Repair) -> list[Concern]:
    found = []
    if repair.meaning_at_fault and _same_wording(repair.before, repair.after):
        message = "The meaning was at fault, but the repair changes only punctuation, spacing or capitals."
        found.append(Concern(TRIVIAL, message))
    if repair.earlier and composed(repair.after) in map(composed, repair.earlier):
        found.append(Concern(UNDONE, "The repair brings back a text that had been replaced."))
    return found + pasted_from_engine(repair.before, repair.after, repair.engines)


def pasted_from_engine(before: str, after: str, engines: Mapping[str, str]) -> list[Concern]:
    if not engines or len(after.encode()) < _SHORTEST_TELLING:
        return []
    before, after = _wording(before), _wording(after)
    outputs = {engine: _wording(text) for engine, text in engines.items()}
    engine = max(outputs, key=lambda name: ratio(after, outputs[name]))
    now, was = ratio(after, outputs[engine]), ratio(before, outputs[engine])
    if now < _AS_ENGINE or now - was < _MOVED_TOWARDS_ENGINE:
        return []
    message = f"The repair is {now:.0f}% the same as {engine}. The text before it was {was:.0f}%."
    return [Concern(FROM_ENGINE, message)]


def _same_wording(first: str, second: str) -> bool:
    # Most repairs change a plain letter or digit, which is far quicker to see.
    plain = [folded(text).encode().translate(None, _NOT_ASCII_WORDING) for text in (first, second)]
    return plain[0] == plain[1] and _wording(first) == _wording(second)


def _wording(text: str) -> str:
    return _NOT_WORDING.sub("", folded(text))
