"""A repair in a few words, for a line of a list."""

from rapidfuzz.distance import Indel

from vetra.wording import shortened

_MOST_EDITS = 3
_LONGEST_PIECE = 40


def edits_in_brief(before: str, after: str) -> str:
    """`[zehn → neun] [ → heute]`"""
    old, new = before.split(), after.split()
    edits, old_done, new_done = [], 0, 0
    for old_start, new_start, size in Indel.editops(old, new).as_matching_blocks():
        if (old_start, new_start) != (old_done, new_done):
            edits.append(f"[{_piece(old[old_done:old_start])} → {_piece(new[new_done:new_start])}]")
        old_done, new_done = old_start + size, new_start + size
    return " ".join(edits[:_MOST_EDITS]) + (" …" if len(edits) > _MOST_EDITS else "")


def _piece(words: list[str]) -> str:
    return shortened(" ".join(words), _LONGEST_PIECE)
