"""Writing some deliveries to a project file of their own."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from vetra.errors import VetraError
from vetra.languages import base_language
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.saving import save_files
from vetra.workflows.project import SUFFIX, Project
from vetra.workflows.texts import engine_outputs_for
from vetra_db.queries.hand_over import copy_deliveries, record_start
from vetra_db.rows import fetch_columns
from vetra_db.tables import ratings


def hand_over(
    project: Project, deliveries: Sequence[Delivery], path: Path, *, progress: Progress = unwatched
) -> None:
    """With their scores, findings, decisions and engine outputs, and without the history."""
    if path.exists():
        raise VetraError(f"{path} already exists, and may hold somebody's work. Choose another name.")
    with TemporaryDirectory() as folder:
        draft = Path(folder, f"draft{SUFFIX}")
        with (
            Project.create(draft) as copy,
            copy.writing_outside_history() as target,
            project.reading() as source,
        ):
            outputs = [output.id for each in deliveries for output in engine_outputs_for(source, each)]
            langs = {base_language(each.lang) for each in deliveries}
            (raters,) = fetch_columns(source, ratings.rater, ["id"], lang=langs)
            for done, total in copy_deliveries(
                source, target, [each.id for each in deliveries], outputs, raters
            ):
                progress("Copying", done, total)
            record_start(target)
        save_files({path: draft.read_bytes()})
