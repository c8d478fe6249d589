"""Who did what and when, and how to take it back."""

from sqlalchemy import JSON, Column, Integer, LargeBinary, Text

from vetra_db.tables.base import belongs_to, table

entry = table(
    "history",
    Column("description", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("made_at", Integer, nullable=False),
    Column("state", Text, nullable=False, index=True),
    Column("tables", JSON, nullable=False),
    Column("segment_runs", JSON, nullable=False),
)

# The steps that reverse an entry: they undo one that is done, and redo one that is undone.
step = table(
    "history_step",
    belongs_to(entry),
    Column("payload", LargeBinary, nullable=False),
)
