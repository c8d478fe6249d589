"""Putting right what was imported under the wrong name or language, or should not be there."""

from vetra.errors import VetraError
from vetra.languages import require_language
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra.workflows.ratings.storing import follow_languages
from vetra.workflows.reanalysis import analyse_engines, analyse_text
from vetra.workflows.texts import all_deliveries, engine_outputs_for
from vetra_db.rows import fetch_columns, fetch_one
from vetra_db.tables import texts as tables


def edit_delivery(
    project: Project,
    delivery: Delivery,
    *,
    name: str | None = None,
    vendor: str | None = None,
    lang: str | None = None,
    source_lang: str | None = None,
    progress: Progress = unwatched,
) -> None:
    """What is left out stays. The source's language changes for every delivery of that source."""
    name = (name or "").strip() or delivery.name
    lang, source_lang = (
        require_language(given) if given and given != old else old
        for given, old in ((lang, delivery.lang), (source_lang, delivery.source_lang))
    )
    with project.change(f"Edit the details of {delivery.name}") as change:
        if name != delivery.name and fetch_one(change.connection, tables.delivery, name=name):
            raise VetraError(f'Another delivery is already named "{name}". Choose a different name.')
        vendor = delivery.vendor if vendor is None else vendor.strip()
        change.update_row(tables.delivery, delivery.id, name=name, vendor=vendor, lang=lang)
        change.update_row(tables.source_set, delivery.source_set_id, lang=source_lang)
        affected = [
            each
            for each in all_deliveries(change.connection)
            if (each.id == delivery.id and lang != delivery.lang)
            or (each.source_set_id == delivery.source_set_id and source_lang != delivery.source_lang)
        ]
        for each in affected:
            follow_languages(change, each)
        analyse_text(change, affected, progress)


def remove_delivery(project: Project, delivery: Delivery, progress: Progress = unwatched) -> None:
    """With its ratings, findings and decisions. Its source and engines stay, for what replaces it."""
    with project.change(f"Remove {delivery.name}") as change:
        progress("Removing", 0, 0)
        (original_ids,) = fetch_columns(change.connection, tables.delivery, ["original_id"], id=delivery.id)
        change.delete(tables.delivery, id=delivery.id)
        if not fetch_one(change.connection, tables.delivery, original_id=original_ids):
            change.delete(tables.original, id=original_ids)


def engine_names(project: Project, delivery: Delivery) -> list[str]:
    with project.reading() as connection:
        return [output.name for output in engine_outputs_for(connection, delivery)]


def remove_engine(project: Project, delivery: Delivery, name: str, progress: Progress = unwatched) -> None:
    """The output that this delivery is compared with, and so for all deliveries that share it."""
    with project.change(f"Remove the output of {name}") as change:
        outputs = {output.name: output.id for output in engine_outputs_for(change.connection, delivery)}
        if name not in outputs:
            raise VetraError(
                f'{delivery.name} has no engine "{name}". It has {listed(list(outputs)) or "none"}.'
            )
        affected = [
            each
            for each in all_deliveries(change.connection)
            if any(output.id == outputs[name] for output in engine_outputs_for(change.connection, each))
        ]
        change.delete(tables.engine_output, id=outputs[name])
        analyse_engines(change, affected, progress)
