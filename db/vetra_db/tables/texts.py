"""Sources, deliveries, the versions of their segments, and engine outputs."""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, LargeBinary, Text

from vetra_db.tables.base import belongs_to, table

source_set = table(
    "source_set",
    Column("digest", Text, nullable=False, unique=True),
    Column("file_name", Text),
    Column("lang", Text, nullable=False),
    Column("script", Text, nullable=False),
    Column("size", Integer, nullable=False),
)

# `search_text` is the case-folded text, left out where SQLite's own ASCII folding gives the same.
source_line = table(
    "source_line",
    belongs_to(source_set),
    Column("line", Integer, nullable=False),
    Column("doc", Text),
    Column("tags", JSON(none_as_null=True)),
    Column("text", Text, nullable=False),
    Column("search_text", Text),
)

# A delivered file, compressed. A release is made from it, so that untouched lines keep their bytes.
original = table(
    "original",
    Column("digest", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# A delivery's segments have consecutive ids in line order.
delivery = table(
    "delivery",
    belongs_to(source_set),
    belongs_to(original),
    Column("name", Text, nullable=False, unique=True),
    Column("vendor", Text, nullable=False),
    Column("lang", Text, nullable=False),
    Column("script", Text, nullable=False),
    Column("first_segment_id", Integer, nullable=False),
    Column("digest", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("read_options", JSON, nullable=False),
    Column("realigned", Boolean, nullable=False),
    Column("imported_at", Integer, nullable=False),
)

# Narrow on purpose: the window sorts and filters a million of these. The columns from `version_id` on
# sum up the current version, and start afresh with the next.
segment = table(
    "segment",
    belongs_to(delivery),
    Column("source_line_id", Integer, nullable=False),
    Column("key", Text),
    Column("translator", Text),
    Column("version_id", Integer, nullable=False),
    Column("marks", Integer, nullable=False),
    Column("da", Float),
    Column("da_z", Float),
    Column("raters", Integer),
    Column("closeness", Float),
    Column("closest_engine", Text),
    Column("post_edit_probability", Float),
    Column("post_edit_engine", Text),
)

version = table(
    "version",
    belongs_to(segment),
    Column("origin", Text, nullable=False),
    Column("round", Integer),
    Column("author", Text),
    Column("made_at", Integer),
    Column("tags", JSON(none_as_null=True)),
    Column("text", Text, nullable=False),
    Column("search_text", Text),
)

engine_output = table(
    "engine_output",
    belongs_to(source_set),
    Column("name", Text, nullable=False),
    Column("lang", Text, nullable=False),
)

# Only the lines that the engine covers.
engine_line = table(
    "engine_line",
    belongs_to(engine_output),
    Column("line", Integer, nullable=False),
    Column("text", Text, nullable=False),
)
