"""The reviewer's own corrections."""

from collections.abc import Sequence
from itertools import pairwise

from vetra.errors import VetraError
from vetra.formats.inline import without_tags
from vetra.model import Origin, Segment
from vetra.progress import Progress, unwatched
from vetra.workflows.project import Project
from vetra.workflows.segments import describe_segments, load_segments, segment_pages
from vetra.workflows.versioning import NewVersion, add_versions


def correct(project: Project, typed: dict[int, str], progress: Progress = unwatched) -> int:
    """Give segments the text typed for them, inline tags included. Returns how many that changed."""
    with project.change("") as change:
        versions = []
        for segment in load_segments(change.connection, list(typed)):
            text, tags = without_tags(typed[segment.id], segment.source_tags + segment.target_tags)
            if (text, tags) != (segment.target, segment.target_tags):
                versions.append(NewVersion(segment.id, text, tags, Origin.CORRECTED, change.author))
        if versions:
            segment_ids = [version.segment_id for version in versions]
            change.description = f"Correct {describe_segments(change.connection, segment_ids)}"
            add_versions(change, versions, progress)
        return len(versions)


def replace_text(
    project: Project, segment_ids: Sequence[int], old: str, new: str, progress: Progress = unwatched
) -> int:
    """One correction for many segments. Returns how many changed."""
    if not old:
        raise VetraError("Give the text to replace.")
    with project.reading() as connection:
        typed = {
            segment.id: _replaced(segment, old, new)
            for page in segment_pages(connection, segment_ids)
            for segment in page
            if old in segment.target
        }
    return correct(project, typed, progress)


def _replaced(segment: Segment, old: str, new: str) -> str:
    """In the wording between the tags, never in a tag."""
    cuts = [0, *(tag.offset for tag in segment.target_tags), len(segment.target)]
    codes = [*(tag.code for tag in segment.target_tags), ""]
    return "".join(
        segment.target[start:end].replace(old, new) + code
        for (start, end), code in zip(pairwise(cuts), codes, strict=True)
    )
