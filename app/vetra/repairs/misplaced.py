"""Finding repairs that stand in another segment's row: pasted one row off, or in a column sorted alone."""

from collections import defaultdict
from collections.abc import Mapping

from rapidfuzz.fuzz import ratio

from vetra.repairs.row_ids import RowId
from vetra.repairs.values import SentRow

# Similarities from 0 to 100. Unrelated sentences of one language reach about 45.
_UNLIKE = 60
_ALIKE = 75
_SHORTEST_TELLING = 12
_EDGE = 10
_MOST_CANDIDATES = 20
_FEWEST_FOR_A_PATTERN = 3


def misplaced_repairs(repairs: Mapping[RowId, str], sent: Mapping[RowId, SentRow]) -> dict[RowId, str]:
    """The rows whose repair seems meant for another row, each with a remark."""
    unlike = {row_id: text for row_id, text in repairs.items() if ratio(text, sent[row_id].text) < _UNLIKE}
    if not unlike:
        return {}
    by_edge: dict[str, list[RowId]] = defaultdict(list)
    for row_id, row in sent.items():
        for edge in _edges(row.text):
            by_edge[edge].append(row_id)
    found = {}
    for row_id, text in unlike.items():
        # Few repairs change both ends of a sentence, which spares comparing every row with every other.
        candidates = [other for edge in _edges(text) for other in by_edge[edge][:_MOST_CANDIDATES]]
        candidates += [row_id._replace(number=row_id.number + step) for step in (-1, 1)]
        for other in candidates:
            if other in sent and _is_meant_for(text, sent[other], sent[row_id]):
                found[row_id] = f"This reads like the repair of {other}. The column may have slipped."
                break
    if len(found) >= max(_FEWEST_FOR_A_PATTERN, len(unlike) / 3):
        return dict.fromkeys(unlike, "This is unlike the text sent, in a column that has slipped.") | found
    return found


def _edges(text: str) -> tuple[str, str]:
    return text[:_EDGE], text[-_EDGE:]


def _is_meant_for(text: str, other: SentRow, own: SentRow) -> bool:
    return (
        len(text) >= _SHORTEST_TELLING
        and ratio(text, other.text) >= _ALIKE
        and ratio(own.source, other.source) < _ALIKE
    )
