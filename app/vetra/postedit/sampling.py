"""Choosing which part of a source to have the engines translate."""

import random
from collections.abc import Sequence

from vetra.postedit.groups import places_by_name, stretches


def whole_documents(docs: Sequence[str | None], at_least: int) -> list[int]:
    """The places of enough whole documents, since evidence adds up over a document.

    The choice is always the same, so that every engine gets the same lines, and a larger sample
    includes a smaller one.
    """
    documents = list(places_by_name(docs).values())
    if not documents or max(map(len, documents)) > 2 * at_least:
        documents = list(stretches(len(docs)).values())
    random.Random(0).shuffle(documents)
    places: list[int] = []
    while documents and len(places) < at_least:
        places += documents.pop().tolist()
    return sorted(places)
