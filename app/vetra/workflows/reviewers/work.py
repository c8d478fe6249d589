"""What reviewers have done to one delivery in one project file, by line and text."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from vetra.formats.inline import with_tags
from vetra.model import Delivery, Version
from vetra.workflows.texts import as_tags, versions
from vetra_db.queries.hand_over import of_versions
from vetra_db.rows import Connection, Row
from vetra_db.tables.findings import finding
from vetra_db.tables.postedit import mt_ruling
from vetra_db.tables.ratings import rating
from vetra_db.tables.review import decision

Place = tuple[int, str]
"""A line and a text with its tags. Ids mean nothing in another file, once both have changed."""


@dataclass(frozen=True)
class Work:
    decisions: dict[Place, list[Row]]
    ratings: dict[Place, list[Row]]
    rulings: dict[Place, list[Row]]
    findings: dict[Place, list[Row]]
    versions: dict[int, list[Version]]  # by line, oldest first

    def texts(self, line: int) -> list[str]:
        return [with_tags(each.text, each.tags) for each in self.versions[line]]

    def version_id(self, line: int, text: str) -> int | None:
        """Of the newest version that reads so."""
        return dict(zip(self.texts(line), (each.id for each in self.versions[line]), strict=True)).get(text)


def read_work(connection: Connection, delivery: Delivery, lines: Collection[int]) -> Work:
    segment_ids, before = [delivery.segment_ids[line - 1] for line in lines], delivery.first_segment_id - 1

    def by_place(table: Any) -> dict[Place, list[Row]]:
        found = defaultdict(list)
        for row in of_versions(connection, table, segment_ids):
            found[row.segment_id - before, with_tags(row.text, as_tags(row.tags))].append(row)
        return dict(found)

    by_line = defaultdict(list)
    for version in versions(connection, segment_id=segment_ids):
        by_line[version.segment_id - before].append(version)
    return Work(by_place(decision), by_place(rating), by_place(mt_ruling), by_place(finding), dict(by_line))
