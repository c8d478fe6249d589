"""Sending versions out to be rated, in a workbook or as an Appraise campaign."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from vetra.assessment.control_items import Degrader, rating_tasks
from vetra.assessment.tickets import ticket
from vetra.errors import VetraError
from vetra.formats.appraise_batch import write_batches, write_manifest
from vetra.formats.rating_workbook import RatingRow, write_rating_workbook
from vetra.languages import is_unspaced
from vetra.model import UNKNOWN_LANGUAGE, Delivery, Origin
from vetra.progress import Progress, unwatched
from vetra.saving import save_files
from vetra.wording import counted
from vetra.workflows.project import Project
from vetra.workflows.ratings.requests import RequestedItem, add_request, requested_items
from vetra.workflows.ratings.spot_checks import SpotCheck
from vetra.workflows.segments import load_segments
from vetra.workflows.texts import versions
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch
from vetra_db.tables.ratings import rating_request

_MOST_DONORS = 2_000


@dataclass(frozen=True)
class AsWorkbook:
    rater: str = ""


@dataclass(frozen=True)
class AsAppraiseCampaign:
    raters: int = 1  # for each item


@dataclass(frozen=True)
class Round:
    """The repairs that came back in one round, even where the text has changed again since."""

    number: int
    delivery_ids: tuple[int, ...]


Form = AsWorkbook | AsAppraiseCampaign
Selection = Sequence[int] | Round | SpotCheck  # the numbers are ids of segments


def send_for_rating(
    project: Project,
    selection: Selection,
    folder: Path,
    form: Form,
    *,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> list[Path]:
    """One workbook or campaign for each language pair, since that is what one rater can take."""
    with project.change("") as change:
        requests = _requests(change, selection)
        if not (count := sum(map(len, requests.values()))):
            raise VetraError("There are no such segments to rate. Choose others.")
        change.description = f"Send {counted(count, 'segment')} for rating"
        files: dict[Path, bytes] = {}
        for done, (request_id, items) in enumerate(requests.items()):
            progress("Writing", done, len(requests))
            files |= _files(change.connection, request_id, items, folder, form)
        save_files(files, overwrite=overwrite)
    return list(files)


def repair_rounds(project: Project, delivery: Delivery) -> list[int]:
    with project.reading() as connection:
        repairs = versions(connection, origin=Origin.REPAIRED, segment_id=delivery.segment_ids)
    return sorted({each.round for each in repairs if each.round})


def _requests(change: Change, selection: Selection) -> dict[int, list[RequestedItem]]:
    connection = change.connection
    if isinstance(selection, SpotCheck):
        # What is still unrated or, for a second opinion, all of it.
        unrated = {task.version_id for task in selection.unrated}
        items = requested_items(connection, selection.request_id)
        return {selection.request_id: [item for item in items if item.version_id in unrated] or items}
    by_pair = defaultdict(list)
    for delivery, version_id in _versions_of(connection, selection):
        by_pair[delivery.source_lang, delivery.lang].append(version_id)
    request_ids = [add_request(change, version_ids) for version_ids in by_pair.values()]
    return {request_id: requested_items(connection, request_id) for request_id in request_ids}


def _versions_of(connection: Connection, selection: Sequence[int] | Round) -> list[tuple[Delivery, int]]:
    if not isinstance(selection, Round):
        return [(each.delivery, each.version_id) for each in load_segments(connection, sorted(selection))]
    repairs = versions(connection, origin=Origin.REPAIRED, round=selection.number)
    latest = {each.segment_id: each.id for each in repairs}
    segments = load_segments(connection, sorted(latest))
    return [
        (each.delivery, latest[each.id]) for each in segments if each.delivery.id in selection.delivery_ids
    ]


def _files(
    connection: Connection, request_id: int, items: Sequence[RequestedItem], folder: Path, form: Form
) -> dict[Path, bytes]:
    (request,) = fetch(connection, rating_request, id=request_id)
    delivery = items[0].delivery
    # A delivery's name may give its vendor away.
    name = f"{delivery.lang}-{request.code}"
    if isinstance(form, AsWorkbook):
        rows = _rating_rows(connection, request.code, items)
        return {
            folder / f"rating-{name}.xlsx": write_rating_workbook(
                rows, delivery.source_lang, delivery.lang, form.rater
            )
        }
    campaign = _campaign(connection, request.code, items, form.raters)
    return {folder / f"appraise-{name}" / file_name: data for file_name, data in campaign.items()}


def _rating_rows(connection: Connection, code: str, items: Sequence[RequestedItem]) -> list[RatingRow]:
    nearby = sorted({item.segment_id + step for item in items for step in (-1, 0, 1)})
    segments = {each.id: each for each in load_segments(connection, nearby)}

    def neighbour(item: RequestedItem, step: int) -> str:
        own, other = segments[item.segment_id], segments.get(item.segment_id + step)
        return other.source if other and (other.delivery, other.doc) == (own.delivery, own.doc) else ""

    return [
        RatingRow(
            ticket(code, item.position), item.source, item.text, neighbour(item, -1), neighbour(item, 1)
        )
        for item in items
    ]


def _campaign(
    connection: Connection, code: str, items: Sequence[RequestedItem], raters: int
) -> dict[str, bytes]:
    delivery = items[0].delivery
    languages = (delivery.source_lang, delivery.lang)
    if UNKNOWN_LANGUAGE in languages:
        raise VetraError(f"Appraise needs both languages of {delivery.name}. Set them, and export again.")
    random = Random(code)
    donors = [each.text for each in versions(connection, segment_id=delivery.segment_ids[:_MOST_DONORS])]
    degrader = Degrader(donors, random, unspaced=is_unspaced(delivery.script))
    tasks = rating_tasks({item.position: item.text for item in items}, degrader, random)
    sources = {item.position: item.source for item in items}
    return {
        "batches.json": write_batches(code, tasks, sources, languages, raters),
        "manifest.json": write_manifest(code, len(tasks), languages, raters),
    }
