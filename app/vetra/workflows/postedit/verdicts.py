"""The stored verdicts on post-editing."""

from dataclasses import replace
from typing import Any

from vetra.postedit.verdict import EngineFigures, Summary
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.postedit import screening


def verdicts_by_delivery(connection: Connection) -> dict[int, Summary]:
    """A delivery without engine output has no entry: `Summary()` says that it was not checked."""
    delivery_ids, summaries = fetch_columns(connection, screening, ["delivery_id", "summary"])
    return dict(zip(delivery_ids, map(as_summary, summaries), strict=True))


def as_summary(stored: dict[str, Any]) -> Summary:
    return replace(Summary(**stored), engines=tuple(EngineFigures(*each) for each in stored["engines"]))
