"""Finding repairs that stand in another segment's row: pasted one row off, or in a column sorted alone."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeVar

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from vetra.repairs.values import SentRow

Key = TypeVar("Key")

# Similarities from 0 to 100. Unrelated sentences of one language reach about 45.
_UNLIKE = 60
_CLEARLY_CLOSER = 20
_SAME_SOURCE = 75
_SHORTEST_TELLING = 12
_REACH = 100  # rows above and below
_EDGE = 10
_FEWEST_FOR_A_PATTERN = 3
_SHARE_FOR_A_PATTERN = 0.1


def misplaced_repairs(
    repairs: Mapping[Key, str], sent: Mapping[Key, SentRow], name: Callable[[Key], str]
) -> dict[Key, str]:
    """The rows whose repair seems meant for another row, each with a remark. `sent` is in row order."""
    unlike = {key: own for key, text in repairs.items() if (own := ratio(text, sent[key].text)) < _UNLIKE}
    if not unlike:
        return {}
    keys, texts = list(sent), [row.text for row in sent.values()]
    by_edge: dict[str, list[int]] = defaultdict(list)
    for place, text in enumerate(texts):
        for edge in _edges(text):
            by_edge[edge].append(place)
    found = {}
    for place, key in enumerate(keys):
        if key not in unlike or len(text := repairs[key]) < _SHORTEST_TELLING:
            continue
        # Rows nearby, and far ones that begin or end alike: this spares comparing every row with every other.
        places = [*range(max(0, place - _REACH), min(len(keys), place + _REACH))]
        places += [other for edge in _edges(text) for other in by_edge[edge][:_REACH]]
        least = max(_UNLIKE, unlike[key] + _CLEARLY_CLOSER)
        if best := extractOne(text, [texts[other] for other in places], scorer=ratio, score_cutoff=least):
            other = keys[places[best[2]]]
            if ratio(sent[key].source, sent[other].source) < _SAME_SOURCE:
                found[key] = f"This reads like the repair of {name(other)}. The rows may have slipped."
    if len(found) >= max(_FEWEST_FOR_A_PATTERN, len(unlike) * _SHARE_FOR_A_PATTERN):
        return dict.fromkeys(unlike, "This is unlike the text sent, among rows that have slipped.") | found
    return found


def _edges(text: str) -> tuple[str, str]:
    return text[:_EDGE], text[-_EDGE:]
