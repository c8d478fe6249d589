"""The schema, one module a subject. A change here needs a migration."""

from vetra_db.tables import (
    batches,
    estimation,
    findings,
    history,
    measures,
    postedit,
    ratings,
    review,
    signoff,
    texts,
)
from vetra_db.tables.base import metadata

__all__ = [
    "batches",
    "estimation",
    "findings",
    "history",
    "measures",
    "metadata",
    "postedit",
    "ratings",
    "review",
    "signoff",
    "texts",
]
