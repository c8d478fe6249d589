"""Making the files of a release, and giving each its place."""

from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from vetra.formats.rewriting import rewrite, rewritten_name
from vetra.formats.tables import TABLE_SUFFIXES
from vetra.formats.values import Changes, Translation, Unit
from vetra.formats.writing import write_text, write_tmx, write_xliff
from vetra.model import Delivery
from vetra.saving import safe_file_name
from vetra.workflows.texts import delivery_texts, original_of, source_of
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables import texts as tables

MANIFEST = "manifest.json"
_SUFFIXES = {"text": ".txt", "tmx": ".tmx", "xliff": ".xlf"}


class ReleasedFile(NamedTuple):
    name: str
    data: bytes
    deliveries: Sequence[Delivery] = ()


def by_file(connection: Connection, deliveries: list[Delivery], kind: str) -> list[list[Delivery]]:
    ids, originals, labels = fetch_columns(connection, tables.delivery, ["id", "original_id", "label"])
    places = dict(zip(ids, zip(originals, labels, strict=True), strict=True))
    seen: Counter[tuple[int, str]] = Counter()
    groups = defaultdict(list)
    for delivery in deliveries:
        # One translation that was imported twice needs a copy of the file for each.
        place = places[delivery.id]
        seen[place] += 1
        shares_file = kind == "original" and not delivery.realigned
        groups[(place[0], seen[place]) if shares_file else delivery.id].append(delivery)
    return list(groups.values())


def delivery_file(
    connection: Connection, group: list[Delivery], changes: dict[Delivery, Changes], kind: str
) -> ReleasedFile:
    first = group[0]
    if kind != "original":
        return ReleasedFile(first.name + _SUFFIXES[kind], _converted(connection, first, kind), group)
    if first.realigned:
        is_text = not first.file_name.lower().endswith(TABLE_SUFFIXES)
        return ReleasedFile(
            first.file_name if is_text else f"{first.name}.txt", _converted(connection, first, "text"), group
        )
    originals = [original_of(connection, delivery) for delivery in group]
    name, data = originals[0].name, originals[0].data
    for delivery, original in zip(group, originals, strict=True):
        if changes[delivery]:
            # An earlier language's repairs may have outgrown the file's code page.
            options = (
                replace(original.options, encoding="utf_8") if data.startswith(BOM_UTF8) else original.options
            )
            rewritten = rewrite(name, data, options, original.label, changes[delivery])
            name, data = rewritten_name(name, data), rewritten
    return ReleasedFile(name, data, group)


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


def source_files(connection: Connection, deliveries: list[Delivery]) -> Iterator[ReleasedFile]:
    source_sets = fetch(connection, tables.source_set, id={each.source_set_id for each in deliveries})
    for number, row in enumerate(source_sets, 1):
        source = source_of(connection, row.id)
        stem = "source" if len(source_sets) == 1 else f"source-{number}"
        own = [each for each in deliveries if each.source_set_id == row.id]
        units = list(map(Unit, source.texts))
        yield ReleasedFile(f"{stem}.{row.lang}.txt", write_text(Translation(units)), own)
        if any(source.docs):
            yield ReleasedFile(
                f"{stem}.docs.txt", write_text(Translation([Unit(doc or "") for doc in source.docs])), own
            )


def in_folders(files: list[ReleasedFile]) -> dict[PurePosixPath, ReleasedFile]:
    """Files of one name, in any case, keep it and go into a folder each, named after their delivery."""
    paths = [PurePosixPath(file.name.replace("/", "_")) for file in files]
    names = [safe_file_name(path.stem) + path.suffix for path in paths]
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
