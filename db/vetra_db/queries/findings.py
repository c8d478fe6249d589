"""Findings on the text as it stands, and what the checks look up."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Integer, Select, cast, func, or_, select, true

from vetra_db.rows import Connection, Row, among, matching
from vetra_db.tables.findings import finding, glossary, term
from vetra_db.tables.texts import delivery, segment, version


def _current(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    joined = finding.outerjoin(version).outerjoin(segment, segment.c.id == version.c.segment_id)
    standing = or_(finding.c.version_id.is_(None), segment.c.version_id == finding.c.version_id)
    return query.select_from(joined).where(standing)


def current_findings(connection: Connection, **wanted: Any) -> Sequence[Row]:
    """With their `segment_id`: those of whole files first, then in line order."""
    query = _current(select(finding, version.c.segment_id)).where(*matching(finding, wanted))
    return connection.execute(query.order_by(version.c.segment_id, finding.c.id)).all()


def open_counts(connection: Connection) -> Sequence[Row]:
    """Delivery, severity, whether of the whole file, and how many."""
    groups = (finding.c.delivery_id, finding.c.severity, finding.c.version_id.is_(None))
    query = _current(select(*groups, func.count())).where(finding.c.dismissed_by.is_(None))
    return connection.execute(query.group_by(*groups)).all()


def deliveries_sharing(
    connection: Connection, delivery_id: int, source_set_id: int, texts: Mapping[int, str]
) -> Sequence[int]:
    """The other deliveries of a source that have some of these texts at these indexes; most first."""
    # Materialized, or the texts are parsed again for every delivery.
    listed = func.json_each(json.dumps(texts)).table_valued("key", "value")
    probe = select(listed).cte().prefix_with("MATERIALIZED")
    there = segment.c.id == delivery.c.first_segment_id + cast(probe.c.key, Integer)
    # As a subquery, so that SQLite looks these few texts up instead of scanning them all.
    text = (
        select(version.c.text).join_from(segment, version, version.c.id == segment.c.version_id).where(there)
    )
    query = select(delivery.c.id).join_from(delivery, probe, true())
    query = query.where(delivery.c.source_set_id == source_set_id, delivery.c.id != delivery_id)
    query = query.where(text.correlate(delivery, probe).scalar_subquery() == probe.c.value)
    return connection.scalars(
        query.group_by(delivery.c.id).order_by(func.count().desc(), delivery.c.id)
    ).all()


def term_languages(connection: Connection) -> Sequence[str]:
    return connection.scalars(select(term.c.lang).distinct()).all()


def terms_in(connection: Connection, langs: Collection[str]) -> Sequence[Row]:
    query = select(term.c.glossary_id, term.c.entry, term.c.lang, term.c.text, term.c.forbidden)
    return connection.execute(query.where(among(term.c.lang, langs)).order_by(term.c.id)).all()


def glossary_sizes(connection: Connection) -> Sequence[Row]:
    """Name, entries, forbidden terms, and the languages with commas between."""
    query = select(
        glossary.c.name,
        func.count(term.c.entry.distinct()),
        func.sum(term.c.forbidden, type_=Integer),
        func.group_concat(term.c.lang.distinct()),
    )
    return connection.execute(query.join_from(glossary, term).group_by(glossary.c.id)).all()
