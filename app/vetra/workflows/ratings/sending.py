"""Sending versions out to be rated, in a workbook or as an Appraise campaign."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from vetra.assessment.control_items import Degrader, rating_tasks
from vetra.assessment.tickets import ticket
from vetra.errors import VetraError
from vetra.formats.appraise_batch import write_batches, write_manifest
from vetra.formats.rating_workbook import RatingRow, write_rating_workbook
from vetra.languages import is_unspaced
from vetra.model import UNKNOWN_LANGUAGE, Origin
from vetra.saving import save_files
from vetra.wording import counted
from vetra.workflows.project import Project
from vetra.workflows.ratings.requests import RequestedItem, add_request, requested_items
from vetra.workflows.ratings.spot_checks import SpotCheck
from vetra.workflows.segments import load_segments
from vetra.workflows.texts import all_deliveries, versions
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.ratings import rating_request
from vetra_db.tables.texts import segment, version

_MOST_DONORS = 2_000


@dataclass(frozen=True)
class AsWorkbook:
    rater: str = ""


@dataclass(frozen=True)
class AsAppraiseCampaign:
    raters: int = 1  # for each item


Form = AsWorkbook | AsAppraiseCampaign


def send_segments(project: Project, segment_ids: Sequence[int], folder: Path, form: Form) -> list[Path]:
    with project.reading() as connection:
        (version_ids,) = fetch_columns(connection, segment, ["version_id"], id=segment_ids)
    return _send(project, version_ids, folder, form)


def send_round(
    project: Project, number: int, delivery_ids: Collection[int], folder: Path, form: Form
) -> list[Path]:
    """The repairs that came back in one round, even where the text has changed again since."""
    with project.reading() as connection:
        repairs = versions(connection, origin=Origin.REPAIRED, round=number)
        (wanted,) = fetch_columns(
            connection, segment, ["id"], id=[each.segment_id for each in repairs], delivery_id=delivery_ids
        )
    latest = {each.segment_id: each.id for each in repairs}
    return _send(project, [latest[segment_id] for segment_id in wanted], folder, form)


def send_sample(
    project: Project, check: SpotCheck, folder: Path, form: Form, *, overwrite: bool = False
) -> list[Path]:
    """What is still unrated or, for a second opinion, all of it."""
    unrated = {task.version_id for task in check.unrated}
    with project.reading() as connection:
        items = requested_items(connection, check.request_id)
        files = _files(
            connection,
            check.request_id,
            [item for item in items if item.version_id in unrated] or items,
            folder,
            form,
        )
    save_files(files, overwrite=overwrite)
    return list(files)


def _send(project: Project, version_ids: Sequence[int], folder: Path, form: Form) -> list[Path]:
    """One request for each language pair, since that is what one rater can take."""
    if not version_ids:
        raise VetraError("There are no such segments to rate. Choose others.")
    with project.change(f"Send {counted(len(version_ids), 'segment')} for rating") as change:
        connection = change.connection
        pairs = {each.id: (each.source_lang, each.lang) for each in all_deliveries(connection)}
        version_of = dict(
            zip(*fetch_columns(connection, version, ["segment_id", "id"], id=version_ids), strict=True)
        )
        by_pair = defaultdict(list)
        for segment_id, delivery_id in zip(
            *fetch_columns(connection, segment, ["id", "delivery_id"], id=version_of), strict=True
        ):
            by_pair[pairs[delivery_id]].append(version_of[segment_id])
        files: dict[Path, bytes] = {}
        for wanted in by_pair.values():
            request_id = add_request(change, wanted)
            files |= _files(connection, request_id, requested_items(connection, request_id), folder, form)
        save_files(files)
    return list(files)


def _files(
    connection: Connection, request_id: int, items: Sequence[RequestedItem], folder: Path, form: Form
) -> dict[Path, bytes]:
    if not items:
        raise VetraError("This sample is no longer in the project.")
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
