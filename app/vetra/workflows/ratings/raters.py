"""Who rated, how well, and whose ratings count."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from vetra.assessment.raters import Judgement, RaterProfile, profiles
from vetra.assessment.ratings import Kind
from vetra.errors import VetraError
from vetra.model import Delivery
from vetra.text import folded
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra.workflows.ratings.rescoring import rescore
from vetra.workflows.texts import all_deliveries
from vetra_db.queries.ratings import deliveries_rated, segments_rated_by
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.ratings import rater, rating


@dataclass(frozen=True)
class RaterStanding:
    id: int
    name: str
    source_lang: str
    lang: str
    unnamed: bool
    excluded: bool
    deliveries: list[str]
    profile: RaterProfile


def list_raters(project: Project, delivery: Delivery | None = None) -> list[RaterStanding]:
    """Everyone who rated this delivery, or any, measured on all of their work in that language pair."""
    with project.reading() as connection:
        names = {each.id: each.name for each in all_deliveries(connection)}
        rated = defaultdict(list)
        for rater_id, delivery_id in deliveries_rated(connection):
            rated[rater_id].append(names[delivery_id])
        wanted = {each for each in rated if not delivery or delivery.name in rated[each]}
        everyone = fetch(connection, rater)
        measured: dict[int, RaterProfile] = {}
        for pair in {(row.source_lang, row.lang) for row in everyone if row.id in wanted}:
            panel = [row for row in everyone if (row.source_lang, row.lang) == pair]
            judgements = _judgements(connection, [row.id for row in panel])
            measured |= profiles(judgements, {row.id for row in panel if row.excluded})
    return [
        RaterStanding(
            row.id,
            row.name,
            row.source_lang,
            row.lang,
            row.unnamed,
            row.excluded,
            sorted(rated[row.id]),
            measured[row.id],
        )
        for row in sorted(everyone, key=lambda row: (row.lang, folded(row.name)))
        if row.id in wanted
    ]


def _judgements(connection: Connection, rater_ids: Collection[int]) -> list[Judgement]:
    names = ["rater_id", "item", "version_id", "kind", "score", "seconds"]
    rows = list(zip(*fetch_columns(connection, rating, names, rater_id=rater_ids), strict=True))
    # A degraded copy has no version, but it has its original's name.
    versions = {(rater_id, item): version_id for rater_id, item, version_id, *_ in rows if version_id}
    return [
        Judgement(rater_id, version_id or versions.get((rater_id, item), item), Kind(kind), score, seconds)
        for rater_id, item, version_id, kind, score, seconds in rows
    ]


def rated_segment_ids(project: Project, rater_ids: Collection[int]) -> list[int]:
    with project.reading() as connection:
        return sorted(segments_rated_by(connection, rater_ids))


def rater_ids_named(project: Project, names: Collection[str], lang: str | None = None) -> list[int]:
    with project.reading() as connection:
        everyone = fetch(connection, rater, **({"lang": lang} if lang else {}))
    known = {folded(row.name) for row in everyone}
    if unknown := [f'"{name}"' for name in names if folded(name) not in known]:
        raise VetraError(f"No rater is named {listed(unknown)}. `vetra raters` lists them.")
    return [row.id for row in everyone if folded(row.name) in map(folded, names)]


def set_excluded(project: Project, rater_ids: Collection[int], *, excluded: bool) -> None:
    """An excluded rater's ratings are kept, and count for nothing."""
    with project.change("") as change:
        ids, names = fetch_columns(change.connection, rater, ["id", "name"], id=rater_ids)
        change.description = f"{'Exclude' if excluded else 'Include'} {listed(list(dict.fromkeys(names)), 2)}"
        change.update(rater, ids, excluded=[excluded] * len(ids))
        rescore(change, segments_rated_by(change.connection, ids))
