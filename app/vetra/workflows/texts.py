"""Reading a project's deliveries and their texts."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

from vetra.errors import VetraError
from vetra.formats.values import ReadOptions
from vetra.languages import same_language
from vetra.model import Delivery, DeliveryTexts, Origin, Source, Tags, Version
from vetra.text import Tag
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra_db.queries import texts as queries
from vetra_db.rows import Connection, Row, fetch, fetch_columns
from vetra_db.tables import texts as tables


@dataclass(frozen=True)
class Original:
    """A delivery's file, and how to find the delivery in it again."""

    name: str
    data: bytes
    options: ReadOptions
    label: str


def as_tags(stored: Sequence[Sequence[Any]] | None) -> Tags:
    return tuple(Tag(*tag) for tag in stored) if stored else ()


def all_deliveries(connection: Connection) -> list[Delivery]:
    names = [field.name for field in fields(Delivery)]
    return [Delivery(*(getattr(row, name) for name in names)) for row in queries.deliveries(connection)]


def list_deliveries(project: Project, name: str | None = None) -> list[Delivery]:
    """All deliveries, or only the one named."""
    with project.reading() as connection:
        deliveries = all_deliveries(connection)
    return deliveries if name is None else [_named(deliveries, name)]


def require_deliveries(project: Project, name: str | None) -> list[Delivery]:
    """As `list_deliveries`, for work that needs at least one."""
    if not (deliveries := list_deliveries(project, name)):
        raise VetraError(f"{project.path.name} has no deliveries yet. Import one first.")
    return deliveries


def one_delivery(project: Project, name: str | None) -> Delivery:
    """The delivery named; the name may be left out where there is only one."""
    deliveries = require_deliveries(project, name)
    if len(deliveries) > 1:
        raise VetraError(f"Name one delivery with --delivery: {listed([each.name for each in deliveries])}.")
    return deliveries[0]


def segment_ids_at(delivery: Delivery, lines: Sequence[int]) -> list[int]:
    """For line numbers that a person typed: each once, and none outside the delivery."""
    if outside := [line for line in lines if not 1 <= line <= delivery.size]:
        raise VetraError(f"{delivery.name} has no line {outside[0]}. Its lines are 1 to {delivery.size}.")
    return [delivery.segment_ids[line - 1] for line in dict.fromkeys(lines)]


def _named(deliveries: list[Delivery], name: str) -> Delivery:
    found = [each for each in deliveries if each.name == name] or [
        each for each in deliveries if name.casefold() in (each.name.casefold(), each.file_name.casefold())
    ]
    if len(found) != 1:
        known = listed([each.name for each in deliveries]) or "none"
        raise VetraError(f'No one delivery is named "{name}". The project has {known}.')
    return found[0]


def deliveries_of(connection: Connection, segment_ids: Collection[int]) -> list[Delivery]:
    (delivery_ids,) = fetch_columns(connection, tables.segment, ["delivery_id"], id=segment_ids)
    wanted = set(delivery_ids)
    return [delivery for delivery in all_deliveries(connection) if delivery.id in wanted]


def source_of(connection: Connection, source_set_id: int) -> Source:
    names = ["text", "tags", "doc"]
    texts, tags, docs = fetch_columns(connection, tables.source_line, names, source_set_id=source_set_id)
    return Source(texts, [as_tags(each) for each in tags], docs)


def engine_outputs_for(connection: Connection, delivery: Delivery) -> list[Row]:
    """One output an engine: that for the delivery's own variant of the language, or else for another."""
    outputs = fetch(connection, tables.engine_output, source_set_id=delivery.source_set_id)
    fitting = [output for output in outputs if same_language(output.lang, delivery.lang)]
    by_name = {output.name: output for output in sorted(fitting, key=lambda each: each.lang == delivery.lang)}
    return [by_name[name] for name in sorted(by_name)]


def engine_texts(connection: Connection, delivery: Delivery) -> dict[str, list[str | None]]:
    engines: dict[str, list[str | None]] = {}
    for output in engine_outputs_for(connection, delivery):
        lines, texts = fetch_columns(
            connection, tables.engine_line, ["line", "text"], engine_output_id=output.id
        )
        engines[output.name] = list(
            map(dict(zip(lines, texts, strict=True)).get, range(1, delivery.size + 1))
        )
    return engines


def each_delivery_texts(connection: Connection, deliveries: Iterable[Delivery]) -> Iterator[DeliveryTexts]:
    """One delivery in memory at a time; neighbours with the same source share it."""
    sources: dict[int, Source] = {}
    for delivery in deliveries:
        if delivery.source_set_id not in sources:
            sources = {delivery.source_set_id: source_of(connection, delivery.source_set_id)}
        rows = queries.current_versions(connection, delivery.segment_ids)
        version_ids, targets, tags, translators, marks = map(list, zip(*rows, strict=True))
        yield DeliveryTexts(
            delivery,
            sources[delivery.source_set_id],
            version_ids,
            targets,
            [as_tags(each) for each in tags],
            translators,
            marks,
            engine_texts(connection, delivery),
        )


def delivery_texts(connection: Connection, delivery: Delivery) -> DeliveryTexts:
    return next(each_delivery_texts(connection, [delivery]))


def versions(connection: Connection, **wanted: int | str | Collection[int]) -> list[Version]:
    """Oldest first, chosen by `id`, `segment_id` or `origin`."""
    return [
        Version(
            row.id,
            row.segment_id,
            Origin(row.origin),
            row.round,
            row.author,
            row.made_at,
            row.text,
            as_tags(row.tags),
        )
        for row in fetch(connection, tables.version, **wanted)
    ]


def original_of(connection: Connection, delivery: Delivery) -> Original:
    (row,) = fetch(connection, tables.delivery, id=delivery.id)
    (file,) = fetch(connection, tables.original, id=row.original_id)
    options = {
        name: tuple(value) if isinstance(value, list) else value for name, value in row.read_options.items()
    }
    return Original(file.name, zlib.decompress(file.data), ReadOptions(**options), row.label)  # type: ignore[arg-type]
