"""Copying some deliveries into another project, and finding what was done to them there."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from sqlalchemy import ColumnElement, Table, and_, func, insert, select, true, union

from vetra_db.rows import Connection, Row, among
from vetra_db.tables import (
    batches,
    estimation,
    findings,
    measures,
    metadata,
    postedit,
    ratings,
    review,
    signoff,
    texts,
)

_ROWS_AT_ONCE = 10_000
_ABOUT_VERSIONS = (review.decision, ratings.rating, postedit.mt_ruling)


def copy_deliveries(
    source: Connection,
    target: Connection,
    delivery_ids: Collection[int],
    engine_output_ids: Collection[int],
    rater_ids: Collection[int],
) -> Iterator[tuple[int, int]]:
    """Rows keep their ids. Yields the tables done and the tables in all."""
    wanted = _with_what_belongs(_starting_points(delivery_ids, engine_output_ids, rater_ids))
    for done, (table, condition) in enumerate(wanted.items()):
        yield done, len(wanted)
        for rows in source.execute(select(table).where(condition)).partitions(_ROWS_AT_ONCE):
            target.execute(insert(table), [row._asdict() for row in rows])


def _starting_points(
    delivery_ids: Collection[int], engine_output_ids: Collection[int], rater_ids: Collection[int]
) -> dict[Table, ColumnElement[bool]]:
    """A table that is not named here, and belongs to none that is, stays behind."""
    delivery, segment = texts.delivery, texts.segment
    chosen = among(delivery.c.id, delivery_ids)
    segments = select(segment.c.id).where(among(segment.c.delivery_id, delivery_ids))
    versions = select(texts.version.c.id).where(texts.version.c.segment_id.in_(segments))
    sent = select(batches.batch_row.c.batch_id).where(batches.batch_row.c.segment_id.in_(segments))
    whole = [
        review.setting,
        findings.disabled_check,
        findings.rule,
        findings.glossary,
        ratings.rating_request,
    ]
    whole += [measures.measure, measures.synonym_list]
    by_delivery = [measures.measure_signature, estimation.estimate]
    return {
        **dict.fromkeys(whole, true()),
        **{table: among(table.c.delivery_id, delivery_ids) for table in by_delivery},
        delivery: chosen,
        texts.source_set: texts.source_set.c.id.in_(select(delivery.c.source_set_id).where(chosen)),
        texts.original: texts.original.c.id.in_(select(delivery.c.original_id).where(chosen)),
        texts.engine_output: among(texts.engine_output.c.id, engine_output_ids),
        ratings.rater: among(ratings.rater.c.id, rater_ids),
        batches.batch: batches.batch.c.id.in_(sent),
        measures.measure_value: measures.measure_value.c.version_id.in_(versions),
    }


def _with_what_belongs(starts: dict[Table, ColumnElement[bool]]) -> dict[Table, ColumnElement[bool]]:
    """Parents first. A row goes along if every row that it belongs to does."""
    wanted: dict[Table, ColumnElement[bool]] = {}
    for table in metadata.sorted_tables:
        links = [(key.parent, key.column.table) for key in table.foreign_keys]
        if table in starts:
            wanted[table] = starts[table]
        elif links and all(parent in wanted for _, parent in links):
            conditions = []
            for column, parent in links:
                goes_along = column.in_(select(parent.c.id).where(wanted[parent]))
                conditions.append(goes_along | column.is_(None) if column.nullable else goes_along)
            wanted[table] = and_(*conditions)
    return wanted


def of_versions(connection: Connection, table: Table, segment_ids: Collection[int]) -> Sequence[Row]:
    """A table's rows about any version of these segments, oldest first, each with that version's text."""
    version = texts.version
    query = select(table, version.c.segment_id, version.c.text, version.c.tags).join_from(table, version)
    return connection.execute(
        query.where(among(version.c.segment_id, segment_ids)).order_by(table.c.id)
    ).all()


def worked_on(connection: Connection, segment_ids: range, last_ids: Mapping[str, int]) -> list[int]:
    """The segments that have a dismissal, or a row past its table's last id at the hand-over."""
    version = texts.version
    within = select(version.c.segment_id).where(among(version.c.segment_id, segment_ids))
    queries = [
        within.where(version.c.id > last_ids.get(version.name, 0), version.c.made_at.is_not(None)),
        within.join(findings.finding).where(findings.finding.c.dismissed_by.is_not(None)),
        *(within.join(table).where(table.c.id > last_ids.get(table.name, 0)) for table in _ABOUT_VERSIONS),
    ]
    return sorted(connection.scalars(union(*queries)))


def record_start(connection: Connection) -> None:
    """Note what a file holds as it is handed over."""
    finding = findings.finding
    last_ids = {
        table.name: connection.scalar(select(func.max(table.c.id))) or 0
        for table in (texts.version, *_ABOUT_VERSIONS)
    }
    dismissed = connection.scalars(select(finding.c.id).where(finding.c.dismissed_by.is_not(None))).all()
    connection.execute(insert(signoff.hand_over).values(last_ids=last_ids, dismissed_ids=dismissed))
