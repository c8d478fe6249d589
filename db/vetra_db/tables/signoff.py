"""Sign-offs and hand-overs."""

from sqlalchemy import JSON, Column, Integer, Text

from vetra_db.tables.base import belongs_to, table
from vetra_db.tables.texts import delivery

# `newest_version_id` stands for the text that was signed: any later change makes a newer version.
sign_off = table(
    "sign_off",
    belongs_to(delivery),
    Column("newest_version_id", Integer, nullable=False),
    Column("reason", Text, nullable=False),
    Column("overridden", JSON, nullable=False),
    Column("author", Text, nullable=False),
    Column("made_at", Integer, nullable=False),
)
