"""Reading what vendors send back, without changing anything yet."""

from collections.abc import Sequence
from pathlib import Path

from vetra.errors import VetraError
from vetra.formats.gathering import InputFile, expand
from vetra.formats.returned_workbook import looks_like_repair_workbook
from vetra.progress import Progress, unwatched
from vetra.repairs.open_repairs import WITH_VENDOR
from vetra.workflows.project import Project
from vetra.workflows.repairs.previews import revision_of
from vetra.workflows.repairs.resending import read_resent_file
from vetra.workflows.repairs.return_plan import ReturnLine, ReturnPlan
from vetra.workflows.repairs.returned_workbooks import ReturnedWorkbooks
from vetra.workflows.repairs.screening import with_concerns
from vetra.workflows.texts import all_deliveries, list_deliveries
from vetra_db.rows import fetch_columns
from vetra_db.tables.texts import segment


def read_returns(
    project: Project,
    paths: Sequence[Path],
    *,
    delivery_name: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> ReturnPlan:
    """Workbooks are read as one, since a batch may come back in several. Other files are whole deliveries."""
    named = list_deliveries(project, delivery_name)[0] if delivery_name else None
    with project.reading() as connection:
        plan = ReturnPlan(revision_of(connection))
        workbooks = ReturnedWorkbooks(connection, plan)
        for done, file in enumerate(expand(paths)):
            progress("Reading", min(done, len(paths)), len(paths))
            if not isinstance(file, InputFile):
                plan.refusals.append(file.reason)
                continue
            try:
                if not workbooks.take_in(file, encoding):
                    read_resent_file(connection, plan, file, named, encoding)
            except VetraError as error:
                plan.refusals.append(str(error))
        if not (plan.resent or workbooks.rows):
            raise VetraError("\n".join(plan.refusals) or f"There is no file in {paths[0]}.")
        progress("Comparing", len(paths), len(paths))
        plan.lines = with_concerns(connection, _one_answer_a_segment(workbooks.lines() + plan.lines))
    return plan


def has_come_back(project: Project, paths: Sequence[Path]) -> bool:
    """A quick guess at dropped files: whether the first is a repair workbook, or a delivery that is out."""
    file = next(expand(paths), None)
    if not isinstance(file, InputFile):
        return False
    with project.reading() as connection:
        namesakes = [each for each in all_deliveries(connection) if each.file_name == file.name]
        out = [fetch_columns(connection, segment, ["marks"], id=each.segment_ids)[0] for each in namesakes]
    return looks_like_repair_workbook(file.data) or any(
        WITH_VENDOR.matches(marks) for each in out for marks in each
    )


def _one_answer_a_segment(lines: list[ReturnLine]) -> list[ReturnLine]:
    """Where several files answer for one segment, a repair counts first, and then the later round."""
    ranked = sorted(lines, key=lambda line: (line.is_repair, (line.target and line.target.row_id) or 0))
    counting = {line.target.segment_id: line for line in ranked if line.target and line.reading.settles}
    return [line.unless_outdone(counting) for line in lines]
