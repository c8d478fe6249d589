"""DA ratings, raters and spot checks."""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, Text, UniqueConstraint

from vetra_db.tables.base import belongs_to, table
from vetra_db.tables.texts import delivery, version

# One for each language pair that a person works in, because z-scores are taken within a pair.
# An unnamed rater stands for all who scored a file that gives no names.
rater = table(
    "rater",
    Column("name", Text, nullable=False),
    Column("source_lang", Text, nullable=False),
    Column("lang", Text, nullable=False),
    Column("unnamed", Boolean, nullable=False),
    Column("excluded", Boolean, nullable=False),
    UniqueConstraint("name", "source_lang", "lang", "unnamed"),
)

# Versions that were drawn or sent out to be rated.
rating_request = table("rating_request", Column("code", Text, nullable=False, unique=True))

requested_version = table(
    "requested_version",
    belongs_to(rating_request, "request_id"),
    belongs_to(version),
    Column("position", Integer, nullable=False),
)

# Ratings of degraded copies and of other systems have no version. They show how the rater scores.
rating = table(
    "rating",
    belongs_to(rater),
    belongs_to(version, nullable=True),
    belongs_to(rating_request, "request_id", nullable=True),
    Column("file_name", Text, nullable=False),
    Column("item", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("score", Float, nullable=False),
    Column("z", Float),
    Column("people", Integer, nullable=False),
    Column("seconds", Float),
    Column("ended", Float),
    Column("spans", JSON(none_as_null=True)),
    Column("comment", Text, nullable=False),
)

spot_check = table(
    "spot_check",
    belongs_to(delivery),
    belongs_to(rating_request, "request_id"),
    Column("seed", Integer, nullable=False),
    Column("tolerated_rate", Float, nullable=False),
    Column("most_defects", Integer),
    Column("drawn_at", Integer, nullable=False),
)
