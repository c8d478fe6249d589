"""Embeddings, in a file of their own beside the project: they are large, and can be made again."""

from collections.abc import Collection, Mapping
from pathlib import Path

from sqlalchemy import Column, LargeBinary, MetaData, Table, Text, select

from vetra_db.database import Database
from vetra_db.queries.measures import put
from vetra_db.rows import among

_embedding = Table(
    "embedding",
    MetaData(),
    Column("digest", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)


class EmbeddingFile:
    def __init__(self, path: Path) -> None:
        path.touch()
        self._database = Database(path)
        with self._database.writing() as connection:
            _embedding.create(connection, checkfirst=True)

    def present(self, digests: Collection[str]) -> set[str]:
        with self._database.reading() as connection:
            return set(
                connection.scalars(select(_embedding.c.digest).where(among(_embedding.c.digest, digests)))
            )

    def read(self, digests: Collection[str]) -> dict[str, bytes]:
        with self._database.reading() as connection:
            rows = connection.execute(select(_embedding).where(among(_embedding.c.digest, digests)))
            return {row.digest: row.data for row in rows}

    def write(self, data: Mapping[str, bytes]) -> None:
        with self._database.writing() as connection:
            put(connection, _embedding, digest=list(data), data=list(data.values()))

    def close(self) -> None:
        self._database.close()
