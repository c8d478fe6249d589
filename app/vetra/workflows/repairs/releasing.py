"""Writing the deliveries' final text."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats.values import Changes
from vetra.model import Delivery, Origin
from vetra.progress import Progress, unwatched
from vetra.repairs.open_repairs import is_open, open_state
from vetra.saving import save_files
from vetra.wording import counted, listed
from vetra.workflows.project import Project
from vetra.workflows.repairs.change_log import OpenRepairs, write_change_log
from vetra.workflows.repairs.release_files import (
    MANIFEST,
    ReleasedFile,
    by_file,
    delivery_file,
    in_folders,
    source_files,
)
from vetra.workflows.texts import all_deliveries, versions
from vetra_db.queries.browsing import marks as marked_segments
from vetra_db.rows import Connection

CHANGE_LOG = "changes.xlsx"
_MOST_LISTED = 30


@dataclass(frozen=True)
class ReleaseOptions:
    delivery_ids: tuple[int, ...] = ()  # none means all
    format: str = "original"  # or text, tmx or xliff
    with_source: bool = False  # and its document ids
    with_manifest: bool = False
    force: bool = False


class Release(NamedTuple):
    folder: Path
    files: int
    changed: int  # segments
    still_open: int

    @property
    def summary(self) -> str:
        forced = f", with {counted(self.still_open, 'open repair')}" if self.still_open else ""
        changed = counted(self.changed, "changed segment")
        return (
            f"Released {counted(self.files, 'file')} to {self.folder}{forced}. {CHANGE_LOG} lists {changed}."
        )


def open_repairs(project: Project, options: ReleaseOptions) -> list[OpenRepairs]:
    with project.reading() as connection:
        return _open_repairs(connection, _chosen(connection, options))


def release(
    project: Project,
    folder: Path,
    options: ReleaseOptions,
    *,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> Release:
    with project.reading() as connection:
        deliveries = _chosen(connection, options)
        if not deliveries:
            raise VetraError(f"{project.path.name} has no deliveries to release. Import one first.")
        still_open = _open_repairs(connection, deliveries)
        if still_open and not options.force:
            raise VetraError(_refusal(still_open))
        changes = _changes(connection, deliveries)
        groups, files = by_file(connection, deliveries, options.format), []
        for done, group in enumerate(groups):
            progress("Releasing", done, len(groups))
            files.append(delivery_file(connection, group, changes, options.format))
        if options.with_source:
            files += source_files(connection, deliveries)
        changed = {each: [each.segment_ids[index] for index in sorted(changes[each])] for each in deliveries}
        files.append(ReleasedFile(CHANGE_LOG, write_change_log(connection, changed, still_open)))
    placed = in_folders(files)
    if options.with_manifest:
        placed[PurePosixPath(MANIFEST)] = ReleasedFile(
            MANIFEST, _manifest(project.name, placed, changed, still_open)
        )
    save_files({folder / path: file.data for path, file in placed.items()}, overwrite=overwrite)
    return Release(folder, len(placed), sum(map(len, changed.values())), _count(still_open))


def _chosen(connection: Connection, options: ReleaseOptions) -> list[Delivery]:
    """A file with several languages is released whole, or it would carry the others' unrepaired text."""
    return [
        delivery
        for group in by_file(connection, all_deliveries(connection), options.format)
        if not options.delivery_ids or any(each.id in options.delivery_ids for each in group)
        for delivery in group
    ]


def _open_repairs(connection: Connection, deliveries: list[Delivery]) -> list[OpenRepairs]:
    ids, marks = marked_segments(connection, None)
    unfinished, found = is_open(marks), []
    for delivery in deliveries:
        own = unfinished & (ids >= delivery.segment_ids.start) & (ids < delivery.segment_ids.stop)
        lines = defaultdict(list)
        for segment_id, mark in zip(ids[own].tolist(), marks[own].tolist(), strict=True):
            if state := open_state(mark):
                lines[state.title].append(segment_id - delivery.first_segment_id + 1)
        found += [OpenRepairs(delivery, state, sorted(each)) for state, each in lines.items()]
    return found


def _count(still_open: Sequence[OpenRepairs]) -> int:
    return sum(len(each.lines) for each in still_open)


def _refusal(still_open: Sequence[OpenRepairs]) -> str:
    lines = [
        f"  {each.delivery.name}, {each.state}: line{'s' * (len(each.lines) > 1)} {listed(each.lines, 12)}"
        for each in still_open[:_MOST_LISTED]
    ]
    if rest := still_open[_MOST_LISTED:]:
        lines.append(f"  and {_count(rest):,} more")
    opening = f"Nothing was released, because of {counted(_count(still_open), 'open repair')}:"
    return "\n".join([opening, *lines, "Settle them first, or release as things stand (--force)."])


def _changes(connection: Connection, deliveries: list[Delivery]) -> dict[Delivery, Changes]:
    """The segments whose text is no longer as delivered."""
    revised = [
        each for origin in (Origin.REPAIRED, Origin.CORRECTED) for each in versions(connection, origin=origin)
    ]
    newest = {each.segment_id: each for each in sorted(revised, key=lambda each: each.id)}
    changed = {
        first.segment_id: (last.text, last.tags)
        for first in versions(connection, segment_id=list(newest), origin=Origin.DELIVERED.value)
        if ((last := newest[first.segment_id]).text, last.tags) != (first.text, first.tags)
    }
    return {
        delivery: {index: changed[each] for index, each in enumerate(delivery.segment_ids) if each in changed}
        for delivery in deliveries
    }


def _manifest(
    name: str,
    placed: dict[PurePosixPath, ReleasedFile],
    changed: dict[Delivery, list[int]],
    still_open: Collection[OpenRepairs],
) -> bytes:
    manifest = {
        "project": name,
        "released": datetime.now().astimezone().isoformat(timespec="seconds"),
        "deliveries": [
            {
                "name": delivery.name,
                "lang": delivery.lang,
                "source_lang": delivery.source_lang,
                "segments": delivery.size,
                "changed": len(ids),
                "open_repairs": _count([each for each in still_open if each.delivery == delivery]),
            }
            for delivery, ids in changed.items()
        ],
        "files": [
            {
                "path": str(path),
                "bytes": len(file.data),
                "sha256": sha256(file.data).hexdigest(),
                "deliveries": [each.name for each in file.deliveries],
            }
            for path, file in placed.items()
        ],
    }
    return json.dumps(manifest, ensure_ascii=False, indent=2).encode() + b"\n"
