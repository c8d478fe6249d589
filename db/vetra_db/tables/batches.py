"""Repair batches: what was sent to a vendor, and what came back."""

from sqlalchemy import JSON, Column, Integer, Text

from vetra_db.tables.base import belongs_to, table
from vetra_db.tables.texts import segment

# `sent_at` is empty where a vendor sent changes before any were asked for.
# `unknown_rows` are the rows that came back with it under no ID that was sent.
batch = table(
    "batch",
    Column("code", Text, nullable=False, unique=True),
    Column("vendor", Text, nullable=False),
    Column("lang", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("sent_at", Integer),
    Column("due_on", Text),
    Column("returned_at", Integer),
    Column("resent_digests", JSON(none_as_null=True)),
    Column("unknown_rows", JSON(none_as_null=True)),
)

# `reason` is empty for a change that nobody asked for. The columns from `outcome` on wait for the answer.
# `decisions_before` counts the sent version's decisions at that time: a later one is the ruling.
batch_row = table(
    "batch_row",
    belongs_to(batch),
    belongs_to(segment),
    Column("number", Integer, nullable=False),
    Column("version_id", Integer, nullable=False),
    Column("reason", Text, nullable=False),
    Column("outcome", Text),
    Column("answer", Text),
    Column("comment", Text),
    Column("remark", Text),
    Column("decisions_before", Integer),
    Column("repair_version_id", Integer),
    Column("concerns", JSON(none_as_null=True)),
)
