"""What each delivery's predictions rest on. Like the predictions, it is kept outside the history."""

from sqlalchemy import JSON, Boolean, Column, Integer, Text

from vetra_db.tables.base import table

estimate = table(
    "estimate",
    Column("delivery_id", Integer, nullable=False, unique=True),
    Column("made_at", Integer, nullable=False),
    Column("model", Text),
    Column("grasp", Text),
    Column("ratings", Integer, nullable=False),
    Column("language_ratings", Integer, nullable=False),
    Column("borrowed_ratings", Integer, nullable=False),
    Column("accuracy", JSON(none_as_null=True)),
    Column("tested_on_language", Boolean, nullable=False),
)
