"""From the rows of a score file to ratings of versions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from vetra.assessment.attribution import Subject, attribute, names_deliveries
from vetra.assessment.line_finder import Line, LineFinder
from vetra.assessment.numbering import lines_of, work_out_numbering
from vetra.assessment.questions import Answers, Question
from vetra.assessment.ratings import Kind
from vetra.assessment.score_rows import Address, Numbering, ScoreRow, ScoreSheet
from vetra.assessment.tickets import request_code, ticket, with_ticket
from vetra.errors import VetraError
from vetra.model import Delivery, Version
from vetra.progress import Progress
from vetra.repairs.lost_letters import same_but_for_encoding
from vetra.workflows.ratings.rated_versions import Located, rated_versions
from vetra.workflows.ratings.requests import RequestedItem, requested_items
from vetra.workflows.ratings.storing import NewRating, Rater
from vetra.workflows.texts import all_deliveries, source_of, versions
from vetra_db.rows import Connection, fetch_columns, fetch_one
from vetra_db.tables.ratings import rating_request
from vetra_db.tables.texts import engine_output, segment

_DEGRADED = "control item (degraded); kept to test the rater"
_OTHER_SYSTEM = "another system; kept for the raters' z-scores"


class Site(NamedTuple):
    delivery: Delivery
    segment_id: int
    is_current: bool  # whether the version that was rated still is
    basis: str  # how the line was found


class Placed(NamedTuple):
    """What became of one score."""

    sheet: str
    row: int
    rating: NewRating | None
    reason: str = ""  # why it is no rating of a delivery
    site: Site | None = None
    lost_item: str = ""  # the name of an item for which no line was found


@dataclass(frozen=True)
class Placer:
    connection: Connection
    file_name: str
    answers: Answers
    progress: Progress

    def place(self, sheets: Sequence[ScoreSheet]) -> Iterator[Placed]:
        deliveries = all_deliveries(self.connection)
        by_code: dict[tuple[str, int], list[ScoreRow]] = defaultdict(list)
        by_subject: dict[tuple[Subject, int], list[ScoreRow]] = defaultdict(list)
        sheets_are_systems = names_deliveries([sheet.name for sheet in sheets], deliveries)
        for number, sheet in enumerate(sheets):
            columns_are_systems = names_deliveries(sheet.score_columns, deliveries)
            for row in sheet.rows:
                if code := request_code(row):
                    by_code[code, number].append(row)
                    continue
                if columns_are_systems:
                    row = row._replace(system=row.rater, rater="")
                elif sheets_are_systems and not row.system:
                    row = row._replace(system=sheet.name)
                by_subject[Subject(row.system, row.source_lang, row.lang), number].append(row)
        for (code, number), rows in by_code.items():
            yield from self._place_requested(code, sheets[number], rows)
        if by_code:
            for (_, number), rows in by_subject.items():
                yield from (Placed(sheets[number].name, row.row, None, "ID is not Vetra's") for row in rows)
        else:
            yield from self._place_subjects(sheets, by_subject, deliveries)

    def _place_subjects(
        self,
        sheets: Sequence[ScoreSheet],
        groups: dict[tuple[Subject, int], list[ScoreRow]],
        deliveries: Sequence[Delivery],
    ) -> Iterator[Placed]:
        subjects = list(dict.fromkeys(subject for subject, _ in groups))
        (engines,) = fetch_columns(self.connection, engine_output, ["name"])
        owners = attribute(subjects, deliveries, engines, self.file_name, self.answers)
        in_pair: dict[tuple[str, str], list[Delivery]] = defaultdict(list)
        for subject, delivery in owners.items():
            in_pair[subject.pair].append(delivery)
        # In a campaign all systems share one numbering, so their rows help to work it out.
        evidence: dict[tuple[str, str], set[Address]] = defaultdict(set)
        for (subject, _), rows in groups.items():
            if subject.lang and subject not in owners and len(in_pair[subject.pair]) == 1:
                evidence[subject.pair] |= {
                    row.address for row in rows if row.ended and not row.address.target
                }

        for done, ((subject, number), rows) in enumerate(groups.items()):
            self.progress(f"Matching {self.file_name}", done, len(groups))
            sheet, neighbours = sheets[number], in_pair[subject.pair]
            if subject in owners:
                yield from self._place_in_delivery(owners[subject], sheet, rows, evidence[subject.pair])
            elif len({Rater.of(delivery, "") for delivery in neighbours}) == 1:
                for row in rows:
                    reason = _DEGRADED if row.kind == Kind.DEGRADED else _OTHER_SYSTEM
                    yield Placed(sheet.name, row.row, self._unplaced(row, sheet, neighbours[0]), reason)
            else:
                reason = "another system" if neighbours else "another language"
                yield from (Placed(sheet.name, row.row, None, reason) for row in rows)

    def _place_in_delivery(
        self, delivery: Delivery, sheet: ScoreSheet, rows: Sequence[ScoreRow], evidence: set[Address]
    ) -> Iterator[Placed]:
        real = [row for row in rows if row.kind != Kind.DEGRADED]
        for row in rows:
            if row.kind == Kind.DEGRADED:
                yield Placed(sheet.name, row.row, self._unplaced(row, sheet, delivery), _DEGRADED)
        if not real:
            return
        history = _versions_by_line(self.connection, delivery)
        finder = _finder(self.connection, delivery, history)
        numbering, basis = self._numbering(delivery, real, finder, sheet, evidence)
        located = []
        for row, line in zip(real, lines_of(real, finder, numbering), strict=True):
            unplaced = self._unplaced(row, sheet, delivery)
            if isinstance(line, str):
                yield Placed(sheet.name, row.row, None, line, lost_item=unplaced.item)
            else:
                located.append(Located(unplaced, history[line]))
        chosen = rated_versions(self.connection, located, self.answers.rated)
        for (new, own), version in zip(located, chosen, strict=True):
            site = Site(delivery, version.segment_id, version is own[-1], basis)
            yield Placed(sheet.name, new.given.row, new._replace(version_id=version.id), site=site)

    def _numbering(
        self,
        delivery: Delivery,
        rows: Sequence[ScoreRow],
        finder: LineFinder,
        sheet: ScoreSheet,
        evidence: set[Address],
    ) -> tuple[Numbering, str]:
        try:
            numbering, basis = (
                (Numbering(self.answers.ids), "as you said")
                if self.answers.ids
                else work_out_numbering(rows, finder, sheet.usual_numberings, sorted(evidence))
            )
        except Question as question:
            raise question.about(f"for {delivery.name},") from question
        except VetraError as error:
            raise VetraError(f"for {delivery.name}, {error}") from error
        return numbering, f"{numbering.meaning} ({basis})"

    def _place_requested(self, code: str, sheet: ScoreSheet, rows: Sequence[ScoreRow]) -> Iterator[Placed]:
        request = fetch_one(self.connection, rating_request, code=code)
        items = requested_items(self.connection, request.id) if request else []
        if not request or not items:
            reason = "not sent from this project, or the sending was undone"
            yield from (Placed(sheet.name, row.row, None, reason) for row in rows)
            return
        tickets = [ticket(code, item.position) for item in items]
        finder = LineFinder(
            [Line(key, "", item.source, [item.text]) for key, item in zip(tickets, items, strict=True)]
        )
        by_ticket = dict(zip(tickets, items, strict=True))
        rows = [_with_letters_as_sent(with_ticket(row, code), by_ticket) for row in rows]
        for row, line in zip(rows, lines_of(rows, finder, Numbering.SEGMENT_ID), strict=True):
            if isinstance(line, str):
                yield Placed(sheet.name, row.row, None, line)
                continue
            item = items[line]
            rating = NewRating(self._rater(row, sheet, item.delivery), tickets[line], row, None, request.id)
            if row.kind == Kind.DEGRADED:
                yield Placed(sheet.name, row.row, rating, _DEGRADED)
            else:
                site = Site(item.delivery, item.segment_id, item.is_current, "the IDs that Vetra sent")
                yield Placed(sheet.name, row.row, rating._replace(version_id=item.version_id), site=site)

    def _unplaced(self, row: ScoreRow, sheet: ScoreSheet, delivery: Delivery) -> NewRating:
        address = row.address
        names = (
            row.system or delivery.id,
            address.doc,
            address.chunk_start or "",
            address.item or address.target or address.source,
        )
        return NewRating(self._rater(row, sheet, delivery), "\t".join(map(str, names)), row)

    def _rater(self, row: ScoreRow, sheet: ScoreSheet, delivery: Delivery) -> Rater:
        if name := row.rater or self.answers.rater:
            return Rater.of(delivery, name)
        title = ", ".join(filter(None, [PurePath(self.file_name).stem, sheet.name]))
        return Rater.of(delivery, title, unnamed=True)


def _with_letters_as_sent(row: ScoreRow, items: dict[str, RequestedItem]) -> ScoreRow:
    """A save as CSV may spoil the letters of the texts, which does the score no harm."""
    if not (item := items.get(row.address.item.upper())):
        return row
    source, target = (
        sent if same_but_for_encoding(cell, sent.strip()) else cell
        for cell, sent in [(row.address.source, item.source), (row.address.target, item.text)]
    )
    return row._replace(address=row.address._replace(source=source, target=target))


def _versions_by_line(connection: Connection, delivery: Delivery) -> list[list[Version]]:
    lines: list[list[Version]] = [[] for _ in delivery.segment_ids]
    for version in versions(connection, segment_id=delivery.segment_ids):
        lines[version.segment_id - delivery.first_segment_id].append(version)
    return lines


def _finder(connection: Connection, delivery: Delivery, history: Sequence[Sequence[Version]]) -> LineFinder:
    source = source_of(connection, delivery.source_set_id)
    (keys,) = fetch_columns(connection, segment, ["key"], delivery_id=delivery.id)
    return LineFinder(
        [
            Line(key or "", doc or "", text, [version.text for version in own])
            for key, doc, text, own in zip(keys, source.docs, source.texts, history, strict=True)
        ]
    )
