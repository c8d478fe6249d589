"""The sets of synonyms that METEOR may match."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from vetra.text import composed


class Synonyms(NamedTuple):
    text: str  # one set a line, with tabs between the words: cheap to store and to hand to another process

    @classmethod
    def of(cls, sets: Iterable[Iterable[str]]) -> "Synonyms":
        """In one order and case, so that the same synonyms always have the same fingerprint."""
        lines = {"\t".join(sorted({composed(word).lower() for word in words})) for words in sets}
        return cls("\n".join(sorted(lines)))

    @property
    def sets(self) -> list[list[str]]:
        return [line.split("\t") for line in self.text.split("\n")]

    @property
    def fingerprint(self) -> str:
        return sha256(self.text.encode()).hexdigest()[:8]
