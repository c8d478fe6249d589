"""Saving what Review shows as a table."""

from functools import partial

from vetra.marks import FILTERS
from vetra.saving import safe_file_name
from vetra.wording import counted
from vetra.workflows.view_export import export_segments
from vetra_ui.session import Session
from vetra_ui.widgets.dialogs import choose_place_to_save


def export_view(session: Session) -> None:
    view = session.view
    subject = session.delivery.name if session.delivery else session.project.name
    name = safe_file_name(f"{subject} - {view.title or FILTERS[view.filter].title}")
    kinds = "Excel workbook (*.xlsx);;CSV (*.csv)"
    if path := choose_place_to_save(session.window, "Export this view", f"{name}.xlsx", kinds):
        session.run.job(
            "Exporting",
            partial(export_segments, query=view, path=path, overwrite=True),
            lambda count: session.say(f"Wrote {counted(count, 'segment')} to {path.name}."),
        )
