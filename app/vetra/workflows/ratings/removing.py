"""Taking a score file out of a project again, long after it could be undone."""

from vetra.errors import VetraError
from vetra.wording import listed
from vetra.workflows.project import Project
from vetra.workflows.ratings.rescoring import rescore
from vetra_db.queries import ratings as queries
from vetra_db.rows import fetch_columns
from vetra_db.tables.ratings import rating


def score_files(project: Project) -> dict[str, int]:
    """Each loaded file's name, and how many of its scores are about a delivery."""
    with project.reading() as connection:
        return {row.file_name: row.scores for row in queries.score_files(connection)}


def remove_scores(project: Project, file_name: str) -> None:
    if file_name not in (loaded := score_files(project)):
        raise VetraError(
            f'No scores came from "{file_name}". The project has {listed(list(loaded)) or "none"}.'
        )
    with project.change(f"Remove the scores from {file_name}") as change:
        (rater_ids,) = fetch_columns(change.connection, rating, ["rater_id"], file_name=file_name)
        affected = queries.segments_rated_by(change.connection, set(rater_ids))
        change.delete(rating, file_name=file_name)
        rescore(change, affected)
