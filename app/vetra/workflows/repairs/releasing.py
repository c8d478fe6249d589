"""Writing the deliveries' final text."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats.rewriting import rewrite, rewritten_name
from vetra.formats.values import Changes, Translation, Unit
from vetra.formats.writing import write_text, write_tmx, write_xliff
from vetra.model import Delivery, Origin
from vetra.progress import Progress, unwatched
from vetra.repairs.open_repairs import is_open, open_state
from vetra.saving import safe_file_name, save_files
from vetra.wording import counted, listed
from vetra.workflows.project import Project
from vetra.workflows.repairs.change_log import OpenRepairs, write_change_log
from vetra.workflows.texts import all_deliveries, delivery_texts, original_of, source_of, versions
from vetra_db.queries.browsing import marks as marked_segments
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables import texts as tables

CHANGE_LOG = "changes.xlsx"
MANIFEST = "manifest.json"
_SUFFIXES = {"text": ".txt", "tmx": ".tmx", "xliff": ".xlf"}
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


class _File(NamedTuple):
    name: str
    data: bytes
    deliveries: Sequence[Delivery] = ()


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
        groups, files = _by_file(connection, deliveries, options), []
        for done, group in enumerate(groups):
            progress("Releasing", done, len(groups))
            files.append(_file(connection, group, changes, options.format))
        if options.with_source:
            files += _source_files(connection, deliveries)
        changed = {each: [each.segment_ids[index] for index in sorted(changes[each])] for each in deliveries}
        files.append(_File(CHANGE_LOG, write_change_log(connection, changed, still_open)))
    placed = _placed(files)
    if options.with_manifest:
        placed[PurePosixPath(MANIFEST)] = _File(
            MANIFEST, _manifest(project.name, placed, changed, still_open)
        )
    save_files({folder / path: file.data for path, file in placed.items()}, overwrite=overwrite)
    return Release(folder, len(placed), sum(map(len, changed.values())), _count(still_open))


def _chosen(connection: Connection, options: ReleaseOptions) -> list[Delivery]:
    """A file with several languages is released whole, or it would carry the others' unrepaired text."""
    return [
        delivery
        for group in _by_file(connection, all_deliveries(connection), options)
        if not options.delivery_ids or any(each.id in options.delivery_ids for each in group)
        for delivery in group
    ]


def _by_file(
    connection: Connection, deliveries: list[Delivery], options: ReleaseOptions
) -> list[list[Delivery]]:
    ids, originals, labels = fetch_columns(connection, tables.delivery, ["id", "original_id", "label"])
    places = dict(zip(ids, zip(originals, labels, strict=True), strict=True))
    seen: Counter[tuple[int, str]] = Counter()
    groups = defaultdict(list)
    for delivery in deliveries:
        # One translation that was imported twice needs a copy of the file for each.
        place = places[delivery.id]
        seen[place] += 1
        shares_file = options.format == "original" and not delivery.realigned
        groups[(place[0], seen[place]) if shares_file else delivery.id].append(delivery)
    return list(groups.values())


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


def _file(
    connection: Connection, group: list[Delivery], changes: dict[Delivery, Changes], kind: str
) -> _File:
    first = group[0]
    if kind != "original":
        return _File(first.name + _SUFFIXES[kind], _converted(connection, first, kind), group)
    if first.realigned:
        return _File(first.file_name, _converted(connection, first, "text"), group)
    originals = [original_of(connection, delivery) for delivery in group]
    name, data = originals[0].name, originals[0].data
    for delivery, original in zip(group, originals, strict=True):
        if changes[delivery]:
            rewritten = rewrite(name, data, original.options, original.label, changes[delivery])
            name, data = rewritten_name(name, data), rewritten
    return _File(name, data, group)


def _converted(connection: Connection, delivery: Delivery, kind: str) -> bytes:
    texts = delivery_texts(connection, delivery)
    (keys,) = fetch_columns(connection, tables.segment, ["key"], id=delivery.segment_ids)
    source = texts.source
    units = [
        Unit(
            target,
            source.texts[index],
            keys[index],
            source.docs[index],
            source_tags=source.tags[index],
            target_tags=tags,
        )
        for index, (target, tags) in enumerate(zip(texts.targets, texts.target_tags, strict=True))
    ]
    translation = Translation(units, delivery.lang, delivery.source_lang)
    if kind == "xliff":
        return write_xliff(translation, delivery.name)
    return write_tmx(translation) if kind == "tmx" else write_text(translation)


def _source_files(connection: Connection, deliveries: list[Delivery]) -> Iterator[_File]:
    source_sets = fetch(connection, tables.source_set, id={each.source_set_id for each in deliveries})
    for number, row in enumerate(source_sets, 1):
        source, stem = (
            source_of(connection, row.id),
            "source" if len(source_sets) == 1 else f"source-{number}",
        )
        own = [each for each in deliveries if each.source_set_id == row.id]
        units = [Unit(text, target_tags=tags) for text, tags in zip(source.texts, source.tags, strict=True)]
        yield _File(f"{stem}.{row.lang}.txt", write_text(Translation(units)), own)
        if any(source.docs):
            yield _File(
                f"{stem}.docs.txt", write_text(Translation([Unit(doc or "") for doc in source.docs])), own
            )


def _placed(files: list[_File]) -> dict[PurePosixPath, _File]:
    """Files of one name, in any case, keep it and go into a folder each, named after their delivery."""
    names = [
        safe_file_name(PurePosixPath(file.name.replace("/", "_")).stem) + PurePosixPath(file.name).suffix
        for file in files
    ]
    uses = Counter(name.casefold() for name in [*names, MANIFEST])
    placed = {}
    for number, (name, file) in enumerate(zip(names, files, strict=True), 1):
        folder = (
            safe_file_name(file.deliveries[0].name) if file.deliveries and uses[name.casefold()] > 1 else ""
        )
        if folder:
            uses[folder.casefold()] += 1
            folder += f" ({number})" if uses[folder.casefold()] > 1 else ""
        placed[PurePosixPath(folder, name)] = file
    return placed


def _manifest(
    name: str,
    placed: dict[PurePosixPath, _File],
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
