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

# Only in a file that was handed to a colleague: what it held at that time, and so is not their work.
hand_over = table(
    "hand_over",
    Column("last_ids", JSON, nullable=False),
    Column("dismissed_ids", JSON, nullable=False),
)

# A colleague's side of a conflict that she decided against, so that the next merge does not ask again.
declined = table("declined", belongs_to(delivery), Column("digest", Text, nullable=False))
