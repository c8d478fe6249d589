"""Finding repairs that stand in another segment's row: pasted one row off, or in a column sorted alone."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeVar

from rapidfuzz.fuzz import ratio

from vetra.repairs.values import SentRow

Key = TypeVar("Key")

# Similarities from 0 to 100. Unrelated sentences of one language reach about 45.
_UNLIKE = 60
_ALIKE = 75
_SHORTEST_TELLING = 12
_EDGE = 10
_MOST_CANDIDATES = 20
_FEWEST_FOR_A_PATTERN = 3


def misplaced_repairs(
    repairs: Mapping[Key, str], sent: Mapping[Key, SentRow], name: Callable[[Key], str]
) -> dict[Key, str]:
    """The rows whose repair seems meant for another row, each with a remark. `sent` is in row order."""
    unlike = {key: text for key, text in repairs.items() if ratio(text, sent[key].text) < _UNLIKE}
    if not unlike:
        return {}
    keys = list(sent)
    places = {key: place for place, key in enumerate(keys)}
    by_edge: dict[str, list[Key]] = defaultdict(list)
    for key, row in sent.items():
        for edge in _edges(row.text):
            by_edge[edge].append(key)
    found = {}
    for key, text in unlike.items():
        # Few repairs change both ends of a sentence, which spares comparing every row with every other.
        candidates = [other for edge in _edges(text) for other in by_edge[edge][:_MOST_CANDIDATES]]
        candidates += keys[max(0, places[key] - 1) : places[key] + 2]
        for other in candidates:
            if _is_meant_for(text, sent[other], sent[key]):
                found[key] = f"This reads like the repair of {name(other)}. The rows may have slipped."
                break
    if len(found) >= max(_FEWEST_FOR_A_PATTERN, len(unlike) / 3):
        return dict.fromkeys(unlike, "This is unlike the text sent, among rows that have slipped.") | found
    return found


def _edges(text: str) -> tuple[str, str]:
    return text[:_EDGE], text[-_EDGE:]


def _is_meant_for(text: str, other: SentRow, own: SentRow) -> bool:
    return (
        len(text) >= _SHORTEST_TELLING
        and ratio(text, other.text) >= _ALIKE
        and ratio(own.source, other.source) < _ALIKE
    )
