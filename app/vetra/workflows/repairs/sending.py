"""Sending the next batches: one workbook for each vendor and language."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count
from pathlib import Path

from vetra.formats.repair_workbook import Cover, write_repair_workbook
from vetra.formats.workbook import fits_in_cell
from vetra.languages import is_right_to_left, language_name
from vetra.marks import Mark
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.repairs.open_repairs import TO_SEND, WITH_VENDOR
from vetra.repairs.row_ids import new_batch_code
from vetra.repairs.values import Request
from vetra.saving import safe_file_name, save_files
from vetra.wording import counted, listed
from vetra.workflows.marking import set_marks
from vetra.workflows.project import Project
from vetra.workflows.repairs.previews import require_revision, revision_of
from vetra.workflows.repairs.requests import requests_for
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import all_deliveries
from vetra_db.change import Change
from vetra_db.queries import batches as queries
from vetra_db.queries.browsing import marks as marked_segments
from vetra_db.rows import Connection, Row, fetch, fetch_columns
from vetra_db.tables.batches import batch, batch_row


@dataclass(frozen=True)
class Outgoing:
    """A workbook before it is written."""

    cover: Cover
    lang: str
    file_name: str
    deliveries: Sequence[Delivery]
    requests: dict[int, Request]  # by the row's number
    revision: int
    is_copy: bool = False  # of a batch that is already out
    too_long: Sequence[Request] = ()  # for an Excel cell, and so left out

    def due_on(self, day: date) -> "Outgoing":
        return self if self.is_copy else replace(self, cover=replace(self.cover, due=day))

    @property
    def warnings(self) -> list[str]:
        unruled = [each.line for each in self.requests.values() if each.unruled]
        too_long = [each.line for each in self.too_long]
        return [
            f"{text} {'line' if len(lines) == 1 else 'lines'} {listed(lines)}."
            for text, lines in [
                ("Going out again although you have not ruled on the dispute:", unruled),
                ("Left out, being too long for an Excel cell:", too_long),
            ]
            if lines
        ]


def next_batches(
    project: Project, delivery_ids: Collection[int] = (), *, progress: Progress = unwatched
) -> list[Outgoing]:
    """What is due to go out, from these deliveries or from all. Nothing is changed."""
    with project.reading() as connection:
        ids, marks = marked_segments(connection, None)
        due = ids[TO_SEND.matches(marks)]
        groups: dict[tuple[object, ...], dict[Delivery, list[int]]] = defaultdict(dict)
        for delivery in all_deliveries(connection):
            own = due[(due >= delivery.segment_ids.start) & (due < delivery.segment_ids.stop)]
            if len(own) and (not delivery_ids or delivery.id in delivery_ids):
                # Deliveries without a vendor's name may come from different ones, so they are kept apart.
                key = delivery.vendor or delivery.id, delivery.lang, delivery.script, delivery.source_lang
                groups[key][delivery] = own.tolist()
        earlier = queries.batches_by_delivery(connection)
        taken = {name.casefold() for name in fetch_columns(connection, batch, ["file_name"])[0]}
        batches = []
        for done, segments in enumerate(groups.values()):
            progress("Gathering repairs", done, len(groups))
            rounds = [_next_round(earlier.get(delivery.id, [])) for delivery in segments]
            batches.append(_new_batch(connection, segments, max(rounds), taken))
        return batches


def copies_of_batches(
    project: Project, batch_ids: Collection[int] | None = None, *, progress: Progress = unwatched
) -> list[Outgoing]:
    """The rows that are still with the vendors, under the IDs that they went out with."""
    with project.reading() as connection:
        wanted = {} if batch_ids is None else {"id": batch_ids}
        deliveries, batches = all_deliveries(connection), fetch(connection, batch, **wanted)
        copies: list[Outgoing] = []
        for done, sent in enumerate(batches):
            progress("Gathering repairs", done, len(batches))
            copies += _copy(connection, sent, deliveries)
        return copies


def send_batches(
    project: Project,
    batches: Sequence[Outgoing],
    folder: Path,
    *,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> list[Path]:
    """Write the workbooks and record them as sent: all of them, or none."""
    files = {}
    for done, outgoing in enumerate(batches):
        progress("Writing workbooks", done, len(batches))
        if outgoing.requests:
            files[folder / outgoing.file_name] = write_repair_workbook(outgoing.cover, outgoing.requests)
    new = [outgoing for outgoing in batches if outgoing.requests and not outgoing.is_copy]
    size = counted(sum(len(outgoing.requests) for outgoing in new), "segment")
    saved: Collection[Path] = ()
    try:
        with project.change(f"Send {size} for repair") as change:
            for outgoing in new:
                require_revision(change.connection, outgoing.revision)
                _record(change, outgoing)
            save_files(files, overwrite=overwrite)
            saved = files
    except BaseException:
        # A workbook whose IDs the project does not know could never be read back.
        for path in saved:
            path.unlink(missing_ok=True)
        raise
    return list(files)


def _next_round(earlier: list[Row]) -> int:
    """More rows for a vendor who has not answered yet belong to the same round."""
    if not earlier:
        return 1
    answered = any(each.returned_at for each in earlier if each.round == earlier[-1].round)
    return int(earlier[-1].round) + answered


def _new_batch(
    connection: Connection, segments: dict[Delivery, list[int]], round_number: int, taken: set[str]
) -> Outgoing:
    first, today = next(iter(segments)), date.today()
    requests = [
        each for delivery, ids in segments.items() for each in requests_for(connection, delivery, ids)
    ]
    fitting, too_long = list[Request](), list[Request]()
    for each in requests:
        (fitting if all(map(fits_in_cell, [each.source, each.text, each.reason])) else too_long).append(each)
    due = today + timedelta(days=settings_of(connection).repair_days)
    return Outgoing(
        _cover(first, new_batch_code(), round_number, today, due),
        first.lang,
        _free_file_name(first, round_number, taken),
        list(segments),
        dict(enumerate(fitting, 1)),
        revision_of(connection),
        too_long=too_long,
    )


def _copy(connection: Connection, sent: Row, deliveries: list[Delivery]) -> Iterator[Outgoing]:
    rows = queries.rows_with_text(connection, batch_id=sent.id, outcome=None)
    waiting = [row for row in rows if WITH_VENDOR.matches(row.marks) and not row.sent_again]
    if not waiting:
        return
    numbers = {row.segment_id: row.number for row in waiting}
    delivery_ids = {row.delivery_id for row in waiting}
    own = [each for each in deliveries if each.id in delivery_ids]
    requests = {
        numbers[request.segment_id]: request
        for delivery in own
        for request in requests_for(connection, delivery, [n for n in numbers if n in delivery.segment_ids])
    }
    days = date.fromtimestamp(sent.sent_at), date.fromisoformat(sent.due_on)
    cover = _cover(own[0], sent.code, sent.round, *days)
    yield Outgoing(cover, sent.lang, sent.file_name, own, requests, revision_of(connection), is_copy=True)


def _cover(delivery: Delivery, code: str, round_number: int, sent: date, due: date) -> Cover:
    return Cover(
        code,
        delivery.vendor,
        language_name(delivery.source_lang),
        language_name(delivery.lang),
        round_number,
        sent,
        due,
        source_right_to_left=is_right_to_left(delivery.source_script),
        right_to_left=is_right_to_left(delivery.script),
    )


def _free_file_name(delivery: Delivery, round_number: int, taken: set[str]) -> str:
    stem = f"{safe_file_name(delivery.vendor or delivery.name)}_{delivery.lang}_round-{round_number}"
    names = (f"{stem}.xlsx" if part == 1 else f"{stem}_part-{part}.xlsx" for part in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _record(change: Change, outgoing: Outgoing) -> None:
    cover, requests = outgoing.cover, outgoing.requests.values()
    batch_id = change.insert_row(
        batch,
        code=cover.code,
        vendor=cover.vendor,
        lang=outgoing.lang,
        round=cover.round,
        file_name=outgoing.file_name,
        sent_at=change.made_at,
        due_on=cover.due.isoformat(),
    )
    segment_ids = [each.segment_id for each in requests]
    change.insert(
        batch_row,
        batch_id=[batch_id] * len(requests),
        segment_id=segment_ids,
        number=list(outgoing.requests),
        version_id=[each.version_id for each in requests],
        reason=[each.reason for each in requests],
    )
    set_marks(change, segment_ids, Mark.SENT | Mark.DISPUTED, [Mark.SENT] * len(requests))
