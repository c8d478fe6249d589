"""Changing a project's settings."""

from dataclasses import asdict

from vetra.progress import Progress, unwatched
from vetra.settings import Settings
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra.workflows.ratings.rescoring import restate_ratings
from vetra.workflows.reanalysis import analyse_engines
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import all_deliveries
from vetra_db.tables.review import setting


def change_settings(project: Project, settings: Settings, progress: Progress = unwatched) -> None:
    with project.change("") as change:
        before = asdict(settings_of(change.connection))
        changed = {name: value for name, value in asdict(settings).items() if value != before[name]}
        change.description = "Set " + listed(
            [f"{name.replace('_', ' ')} to {value}" for name, value in changed.items()]
        )
        change.delete(setting, name=list(changed))
        change.insert(setting, name=list(changed), value=list(changed.values()))
        deliveries = all_deliveries(change.connection)
        if changed.keys() & {"defective_below", "suspect_below"}:
            restate_ratings(change, deliveries)
        if "post_editing_allowed" in changed:
            analyse_engines(change, deliveries, progress)
