"""Optional numeric columns: metrics, predictions and scores from elsewhere."""

from sqlalchemy import Boolean, Column, Float, Integer, Text, UniqueConstraint

from vetra_db.tables.base import table

measure = table(
    "measure",
    Column("key", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("signature", Text, nullable=False),
    Column("higher_is_better", Boolean, nullable=False),
    Column("decimals", Integer, nullable=False),
)

# No foreign keys: computed values are kept outside the history, and must not stand in the way of an undo.
measure_value = table(
    "measure_value",
    Column("measure_id", Integer, nullable=False),
    Column("version_id", Integer, nullable=False),
    Column("value", Float, nullable=False),
    UniqueConstraint("measure_id", "version_id"),
)
