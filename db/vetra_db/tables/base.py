"""What all tables have in common."""

from sqlalchemy import Column, ForeignKey, Integer, MetaData, Table
from sqlalchemy.schema import SchemaItem

# Named constraints let a later migration change them.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def table(name: str, *items: SchemaItem) -> Table:
    """A table whose ids are never used twice, so that an undone row cannot pass for a later one."""
    return Table(name, metadata, Column("id", Integer, primary_key=True), *items, sqlite_autoincrement=True)


def belongs_to(parent: Table, name: str | None = None, *, nullable: bool = False) -> Column[int]:
    """A reference to the row without which this one is deleted too."""
    return Column(name or f"{parent.name}_id", ForeignKey(parent.c.id), nullable=nullable, index=True)
