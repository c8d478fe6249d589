"""Finding the texts that a delivery's segments are compared with."""

from collections.abc import Sequence
from dataclasses import dataclass

from vetra.errors import VetraError
from vetra.languages import same_language
from vetra.metrics.comparands import AS_DELIVERED, PREVIOUS_VERSION, Comparand
from vetra.model import Delivery
from vetra.text import untagged
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra.workflows.texts import all_deliveries, engine_outputs_for
from vetra_db.queries.metrics import current_texts, with_earlier_text
from vetra_db.rows import Connection, Row, fetch_columns, fetch_one
from vetra_db.tables import texts as tables

_EARLIER_TEXTS = {PREVIOUS_VERSION: "previous version", AS_DELIVERED: "text as delivered"}
_Found = dict[int, tuple[int | None, str]]  # by segment id: the id of the other text's row, and the text


@dataclass(frozen=True)
class Pairs:
    """The segments of a delivery for which there is another text, in line order."""

    delivery: Delivery
    segment_ids: list[int]
    version_ids: list[int]
    targets: list[str]
    others: list[str]
    other_ids: list[int | None]  # of the engine's line or the other delivery's version


def rivals_of(delivery: Delivery, deliveries: Sequence[Delivery]) -> list[Delivery]:
    """The other translations of the same source into the same language."""
    return [other for other in deliveries if _are_rivals(delivery, other)]


def _are_rivals(one: Delivery, other: Delivery | Row) -> bool:
    return (
        one.id != other.id
        and one.source_set_id == other.source_set_id
        and same_language(one.lang, other.lang)
    )


def list_comparands(project: Project, deliveries: Sequence[Delivery]) -> dict[Comparand, str]:
    """All that any of these deliveries can be compared with, and what to call it."""
    with project.reading() as connection:
        everyone = all_deliveries(connection)
        engines = {output.name for each in deliveries for output in engine_outputs_for(connection, each)}
    rivals = {rival.id: rival.name for each in deliveries for rival in rivals_of(each, everyone)}
    return {
        **{Comparand("engine", name): name for name in sorted(engines)},
        **{Comparand("delivery", str(rival_id)): name for rival_id, name in rivals.items()},
        **_EARLIER_TEXTS,
    }


def title_of(connection: Connection, comparand: Comparand) -> str | None:
    """None for a delivery that is gone."""
    if comparand.kind == "delivery":
        rival = fetch_one(connection, tables.delivery, id=int(comparand.which))
        return str(rival.name) if rival else None
    return _EARLIER_TEXTS.get(comparand, comparand.which)


def find_comparand(project: Project, deliveries: Sequence[Delivery], name: str) -> Comparand:
    """By its name, or as `engine:NAME` or `delivery:NAME` where an engine and a delivery share one."""
    titles = list_comparands(project, deliveries)
    found = [
        each
        for each, title in titles.items()
        if name.casefold() in (title.casefold(), f"{each.kind}:{title}".casefold(), each.key.casefold())
    ]
    if len(found) > 1:
        raise VetraError(f'"{name}" could mean {listed([each.key for each in found])}. Give one of those.')
    if not found:
        known = listed([title if each.which else each.key for each, title in titles.items()], most=12)
        raise VetraError(f'There is no "{name}" with the same source and language. Choose from {known}.')
    return found[0]


def pairs_of(
    connection: Connection, delivery: Delivery, comparand: Comparand, segment_ids: Sequence[int] | None = None
) -> Pairs:
    wanted = delivery.segment_ids if segment_ids is None else segment_ids
    if comparand.kind == "engine":
        others = _engine_texts(connection, delivery, comparand.which, wanted)
    elif comparand.kind == "delivery":
        others = _rival_texts(connection, delivery, comparand.which, wanted)
    else:
        others = {each: (None, text) for each, text in with_earlier_text(connection, wanted, comparand.kind)}
    found = sorted(others)
    own = {each: (version_id, text) for each, version_id, text in current_texts(connection, found)}
    return Pairs(
        delivery,
        found,
        version_ids=[own[each][0] for each in found],
        targets=[untagged(own[each][1]) for each in found],
        others=[untagged(others[each][1]) for each in found],
        other_ids=[others[each][0] for each in found],
    )


def _engine_texts(
    connection: Connection, delivery: Delivery, name: str, segment_ids: Sequence[int]
) -> _Found:
    output_ids = [output.id for output in engine_outputs_for(connection, delivery) if output.name == name]
    offset = delivery.first_segment_id - 1
    lines = [each - offset for each in segment_ids]
    rows = fetch_columns(
        connection, tables.engine_line, ["line", "id", "text"], engine_output_id=output_ids, line=lines
    )
    return {line + offset: (row_id, text) for line, row_id, text in zip(*rows, strict=True)}


def _rival_texts(
    connection: Connection, delivery: Delivery, rival_id: str, segment_ids: Sequence[int]
) -> _Found:
    rival = fetch_one(connection, tables.delivery, id=int(rival_id))
    if not rival or not _are_rivals(delivery, rival):
        return {}
    offset = rival.first_segment_id - delivery.first_segment_id
    rows = current_texts(connection, [each + offset for each in segment_ids])
    return {each - offset: (version_id, text) for each, version_id, text in rows}
