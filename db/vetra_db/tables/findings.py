"""Findings, and what the QA lead has told the checks."""

from sqlalchemy import JSON, Boolean, Column, Integer, Text

from vetra_db.tables.base import belongs_to, table
from vetra_db.tables.texts import delivery, version

# A finding without a version is about the file as a whole.
finding = table(
    "finding",
    belongs_to(delivery),
    belongs_to(version, nullable=True),
    Column("check_id", Text, nullable=False),
    Column("severity", Text, nullable=False),
    Column("message", Text, nullable=False),
    Column("spans", JSON, nullable=False),
    Column("source_spans", JSON, nullable=False),
    Column("dismissed_by", Text),
)

# A kind of finding that she dismissed for a whole delivery, later rounds included.
waiver = table(
    "waiver",
    belongs_to(delivery),
    Column("check_id", Text, nullable=False),
    Column("author", Text, nullable=False),
)

# Without a language, this and a rule hold for all languages.
disabled_check = table(
    "disabled_check",
    Column("check_id", Text, nullable=False),
    Column("lang", Text),
)

rule = table(
    "rule",
    Column("name", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("target_pattern", Text, nullable=False),
    Column("source_pattern", Text, nullable=False),
    Column("severity", Text, nullable=False),
    Column("lang", Text),
)

glossary = table("glossary", Column("name", Text, nullable=False, unique=True))

# The terms of one entry, in whatever language, mean the same.
term = table(
    "term",
    belongs_to(glossary),
    Column("entry", Integer, nullable=False),
    Column("lang", Text, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("forbidden", Boolean, nullable=False),
)
