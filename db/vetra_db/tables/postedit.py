"""Post-edit screening and rulings."""

from sqlalchemy import JSON, Column, Integer, Text

from vetra_db.tables.base import belongs_to, table
from vetra_db.tables.texts import delivery, version

# One for each delivery that has engine output. Places count from 0.
screening = table(
    "screening",
    belongs_to(delivery),
    Column("summary", JSON, nullable=False),
    Column("telling_places", JSON, nullable=False),
    Column("unedited_places", JSON, nullable=False),
)

# What she made of a flag. A version has one at most.
mt_ruling = table(
    "mt_ruling",
    belongs_to(version),
    Column("ruling", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("made_at", Integer, nullable=False),
)
