"""Putting sources, deliveries and engine outputs into a project, each only once."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256

from vetra.errors import VetraError
from vetra.formats.inline import with_tags
from vetra.formats.values import Unit
from vetra.languages import dominant_script
from vetra.marks import Mark
from vetra.model import UNKNOWN_LANGUAGE, Origin, Source
from vetra.text import composed, folded
from vetra.workflows.texts import Original, source_of
from vetra_db.change import Change
from vetra_db.rows import Connection, Row, fetch, fetch_columns, fetch_one
from vetra_db.tables import texts as tables


@dataclass(frozen=True)
class NewDelivery:
    name: str
    vendor: str
    lang: str
    source_set_id: int
    units: Sequence[Unit]  # one for each line of the source
    original: Original
    realigned: bool = False
    named_by_user: bool = False  # so a second copy of a file is meant


def text_digest(texts: Iterable[str]) -> str:
    return sha256("\x1e".join(texts).encode()).hexdigest()


def source_digest(texts: Iterable[str]) -> str:
    """Sources that differ only in Unicode composition or outer spaces are one source."""
    return text_digest(composed(text).strip() for text in texts)


def search_texts(texts: Iterable[str]) -> list[str | None]:
    """The folded form of each text for which SQLite's ASCII folding is not enough."""
    return [
        None if text.isascii() or (form := folded(text)).encode() == text.encode().lower() else form
        for text in texts
    ]


def find_source(connection: Connection, source: Source) -> tuple[str, Row | None]:
    """A source's digest, and its set if the project has one. Two taggings of one text are two sources."""
    digest = source_digest(source.texts)
    known = fetch_one(connection, tables.source_set, digest=digest)
    if known and any(source.tags):
        tags = source_of(connection, known.id).tags
        if any(tags) and tags != source.tags:
            digest = source_digest(map(with_tags, source.texts, source.tags))
            known = fetch_one(connection, tables.source_set, digest=digest)
    return digest, known


def add_source(change: Change, source: Source, lang: str, file_name: str | None = None) -> int:
    """The id of the source set with this text, which learns the language, documents and tags it lacked."""
    digest, known = find_source(change.connection, source)
    if known:
        if known.lang == UNKNOWN_LANGUAGE:
            change.update_row(tables.source_set, known.id, lang=lang)
        _learn(change, known.id, "doc", source.docs)
        _learn(change, known.id, "tags", [tags or None for tags in source.tags])
        return int(known.id)
    size = len(source.texts)
    source_set_id = change.insert_row(
        tables.source_set,
        digest=digest,
        file_name=file_name,
        lang=lang,
        script=dominant_script(source.texts),
        size=size,
    )
    change.insert(
        tables.source_line,
        source_set_id=[source_set_id] * size,
        line=range(1, size + 1),
        doc=source.docs,
        tags=[tags or None for tags in source.tags],
        text=source.texts,
        search_text=search_texts(source.texts),
    )
    return source_set_id


def _learn(change: Change, source_set_id: int, column: str, values: Sequence[object]) -> None:
    if any(values):
        ids, had = fetch_columns(
            change.connection, tables.source_line, ["id", column], source_set_id=source_set_id
        )
        if not any(had):
            change.update(tables.source_line, ids, **{column: values})


def add_delivery(change: Change, new: NewDelivery) -> int | None:
    """The new delivery's id, or None if the project has it already. A refusal comes before any write."""
    targets = [unit.target for unit in new.units]
    name = free_name(change.connection, new)
    if name is None:
        return None
    last_line = fetch_one(change.connection, tables.source_line, source_set_id=new.source_set_id)
    assert last_line and last_line.line == len(targets)
    size, first_version_id = len(targets), change.next_id(tables.version)
    delivery_id = change.insert_row(
        tables.delivery,
        source_set_id=new.source_set_id,
        original_id=_add_original(change, new.original),
        name=name,
        vendor=new.vendor,
        lang=new.lang,
        script=dominant_script(targets),
        first_segment_id=change.next_id(tables.segment),
        digest=text_digest(targets),
        label=new.original.label,
        read_options=asdict(new.original.options),
        realigned=new.realigned,
        imported_at=change.made_at,
    )
    segment_ids = change.insert(
        tables.segment,
        delivery_id=[delivery_id] * size,
        source_line_id=range(last_line.id - size + 1, last_line.id + 1),
        key=[unit.key for unit in new.units],
        translator=[unit.translator for unit in new.units],
        version_id=range(first_version_id, first_version_id + size),
        marks=[int(Mark.DECLARED_MT) if unit.declared_mt else 0 for unit in new.units],
    )
    change.insert(
        tables.version,
        segment_id=segment_ids,
        origin=[Origin.DELIVERED.value] * size,
        tags=[unit.target_tags or None for unit in new.units],
        text=targets,
        search_text=search_texts(targets),
    )
    return delivery_id


def free_name(connection: Connection, new: NewDelivery) -> str | None:
    """None if the project has the delivery. Files of one name are told apart by vendor and language."""
    digest = text_digest(unit.target for unit in new.units)
    for twin in fetch(connection, tables.delivery, digest=digest, source_set_id=new.source_set_id):
        (file_names,) = fetch_columns(connection, tables.original, ["name"], id=twin.original_id)
        same_file = (file_names[0], twin.label) == (new.original.name, new.original.label)
        if _is_like(twin, new) and (twin.name == new.name or (same_file and not new.named_by_user)):
            return None
    details = [new.vendor, new.lang, ", ".join(filter(None, [new.vendor, new.lang]))]
    for name in [new.name, *(f"{new.name} ({detail})" for detail in details if detail)]:
        taken = fetch_one(connection, tables.delivery, name=name)
        if not taken:
            return name
        if _is_like(taken, new):
            break
    raise VetraError(
        f'{new.original.name}: the project already has a delivery "{name}" with other text. '
        "If this is the vendor's corrected file, read it back as repairs (import-repairs). "
        "Otherwise give it another name (--name)."
    )


def _is_like(known: Row, new: NewDelivery) -> bool:
    """Whether nothing that was said of them tells two deliveries apart."""
    same_lang = known.lang == new.lang or UNKNOWN_LANGUAGE in (known.lang, new.lang)
    return same_lang and (known.vendor == new.vendor or not known.vendor or not new.vendor)


def _add_original(change: Change, original: Original) -> int:
    digest = sha256(original.data).hexdigest()
    (known,) = fetch_columns(change.connection, tables.original, ["id"], digest=digest, name=original.name)
    if known:
        return int(known[0])
    return change.insert_row(
        tables.original, digest=digest, name=original.name, data=zlib.compress(original.data, 1)
    )


def add_engine_output(
    change: Change, name: str, lang: str, source_set_id: int, texts: Sequence[str | None]
) -> int:
    """Add one text or gap for each source line to what the engine has. Returns how many lines changed."""
    identity = {"source_set_id": source_set_id, "name": name, "lang": lang}
    known = fetch_one(change.connection, tables.engine_output, **identity)
    output_id = known.id if known else change.insert_row(tables.engine_output, **identity)
    had = {row.line: row for row in fetch(change.connection, tables.engine_line, engine_output_id=output_id)}
    fresh = {
        line: text
        for line, text in enumerate(texts, 1)
        if text and not text.isspace() and (line not in had or had[line].text != text)
    }
    change.delete(tables.engine_line, id=[had[line].id for line in fresh.keys() & had])
    change.insert(
        tables.engine_line,
        engine_output_id=[output_id] * len(fresh),
        line=list(fresh),
        text=list(fresh.values()),
    )
    return len(fresh)
