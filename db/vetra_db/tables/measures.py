"""Optional numeric columns: metrics, predictions and scores from elsewhere.

None has a foreign key: computed values are kept outside the history, and must not stand in the way of undo.
"""

from sqlalchemy import Boolean, Column, Float, Integer, LargeBinary, Text, UniqueConstraint

from vetra_db.tables.base import table

measure = table(
    "measure",
    Column("key", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("higher_is_better", Boolean, nullable=False),
    Column("decimals", Integer, nullable=False),
)

# One for each delivery, because the way of measuring follows the language.
measure_signature = table(
    "measure_signature",
    Column("measure_id", Integer, nullable=False),
    Column("delivery_id", Integer, nullable=False),
    Column("signature", Text, nullable=False),
    UniqueConstraint("measure_id", "delivery_id"),
)

measure_value = table(
    "measure_value",
    Column("measure_id", Integer, nullable=False),
    Column("version_id", Integer, nullable=False),
    Column("value", Float, nullable=False),
    # Within the delivery, for values that cannot be compared between languages.
    Column("percentile", Float),
    # The text that the version was compared with, where that can change. The value lapses when it does.
    Column("engine_line_id", Integer),
    Column("rival_version_id", Integer),
    # Version first: otherwise SQLite starts a join from here, and scans all segments for each value.
    UniqueConstraint("version_id", "measure_id"),
)

# What slow metrics counted, by a digest of the signature and both texts, so that it is never out of date.
kept_counts = table(
    "kept_counts",
    Column("digest", Text, nullable=False, unique=True),
    Column("counts", LargeBinary, nullable=False),
)

synonym_list = table(
    "synonym_list",
    Column("lang", Text, nullable=False, unique=True),
    Column("text", Text, nullable=False),
)
