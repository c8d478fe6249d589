"""The reviewer's decisions and the project's settings."""

from sqlalchemy import JSON, Column, Integer, Text

from vetra_db.tables.base import belongs_to, table
from vetra_db.tables.texts import version

# Rows are only ever added; a version's last one holds.
decision = table(
    "decision",
    belongs_to(version),
    Column("verdict", Text, nullable=False),
    Column("category", Text),
    Column("severity", Text),
    Column("note", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("made_at", Integer, nullable=False),
)

setting = table(
    "setting",
    Column("name", Text, nullable=False, unique=True),
    Column("value", JSON, nullable=False),
)
