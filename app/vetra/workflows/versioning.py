"""Giving segments new text."""

from collections.abc import Sequence
from typing import NamedTuple

from vetra.marks import Mark
from vetra.model import Origin, Tags
from vetra.progress import Progress, unwatched
from vetra.workflows.reanalysis import analyse_text
from vetra.workflows.storing import search_texts
from vetra.workflows.texts import deliveries_of
from vetra_db.change import Change
from vetra_db.tables.texts import segment, version

_SUMMARY = [
    "da",
    "da_z",
    "raters",
    "closeness",
    "closest_engine",
    "post_edit_probability",
    "post_edit_engine",
]


class NewVersion(NamedTuple):
    segment_id: int
    text: str
    tags: Tags
    origin: Origin
    author: str
    round: int | None = None


def add_versions(change: Change, versions: Sequence[NewVersion], progress: Progress = unwatched) -> range:
    """Make these the current versions, unscored and undecided, and analyse them. Returns their ids."""
    segment_ids, texts = [new.segment_id for new in versions], [new.text for new in versions]
    version_ids = change.insert(
        version,
        segment_id=segment_ids,
        origin=[new.origin.value for new in versions],
        round=[new.round for new in versions],
        author=[new.author for new in versions],
        made_at=[change.made_at] * len(versions),
        tags=[new.tags or None for new in versions],
        text=texts,
        search_text=search_texts(texts),
    )
    marks = [int(Mark.REPAIRED if new.origin is Origin.REPAIRED else Mark.CORRECTED) for new in versions]
    blank = {name: [None] * len(versions) for name in _SUMMARY}
    change.update(segment, segment_ids, version_id=version_ids, marks=marks, **blank)
    analyse_text(change, deliveries_of(change.connection, segment_ids), progress)
    return version_ids
