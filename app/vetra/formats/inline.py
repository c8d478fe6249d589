"""Inline tags as a person sees and types them, in a workbook or an editor."""

import re
from collections.abc import Iterable, Sequence

from vetra.text import Tag


def with_tags(text: str, tags: Sequence[Tag]) -> str:
    pieces, start = [], 0
    for offset, code in tags:
        pieces += [text[start:offset], code]
        start = offset
    return "".join([*pieces, text[start:]])


def without_tags(marked: str, known: Iterable[Tag]) -> tuple[str, tuple[Tag, ...]]:
    """The inverse of `with_tags`. Give the source's and the target's tags: any other markup is wording."""
    codes = sorted({tag.code for tag in known}, key=len, reverse=True)
    if not codes:
        return marked, ()
    pattern = re.compile("|".join(map(re.escape, codes)))
    tags, removed = [], 0
    for match in pattern.finditer(marked):
        tags.append(Tag(match.start() - removed, match[0]))
        removed += len(match[0])
    return pattern.sub("", marked), tuple(tags)
