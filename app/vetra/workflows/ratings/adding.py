"""Loading score files."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vetra.assessment.questions import Answers, Question
from vetra.assessment.scale import on_da_scale
from vetra.assessment.score_rows import ScoreSheet, describe_left_out
from vetra.errors import VetraError
from vetra.formats.gathering import InputFile, expand
from vetra.formats.scores import read_scores
from vetra.progress import Progress, unwatched
from vetra.wording import counted, listed
from vetra.workflows.project import Project
from vetra.workflows.ratings.placing import Placed, Placer
from vetra.workflows.ratings.rescoring import rescore
from vetra.workflows.ratings.storing import Outcome, store_ratings
from vetra.workflows.ratings.unnamed_raters import identify_raters
from vetra.workflows.texts import list_deliveries
from vetra_db.change import Change
from vetra_db.queries.ratings import placements
from vetra_db.tables.ratings import rating


@dataclass(frozen=True)
class Landing:
    """The scores that a file had for one delivery."""

    delivery: str
    basis: str
    added: int
    revised: int
    known: int
    of_earlier_text: int
    raters: list[str]

    def summary(self) -> str:
        counts = [
            f"{counted(self.added, 'score')} added",
            f"{self.revised:,} replaced the same rater's earlier score" * bool(self.revised),
            f"{self.known:,} already loaded" * bool(self.known),
            f"{self.of_earlier_text:,} about text that has changed since" * bool(self.of_earlier_text),
        ]
        raters = listed(self.raters) if len(self.raters) <= 5 else counted(len(self.raters), "rater")
        rated_by = f" Rated by {raters}." if raters else ""
        return f"{', '.join(filter(None, counts))}. Matched by {self.basis}.{rated_by}"


@dataclass(frozen=True)
class ScoreReport:
    file_name: str
    layout: str
    landings: list[Landing]
    left_out: dict[str, list[str]]  # by reason, the places: "row 12", "Sheet2 row 12"


def add_scores(
    project: Project, paths: Sequence[Path], answers: Answers, *, progress: Progress = unwatched
) -> list[ScoreReport]:
    """All of the files, or none. Raises `Question` where one leaves something open."""
    deliveries = list_deliveries(project, answers.delivery)
    if not deliveries:
        raise VetraError(f"{project.path.name} has no deliveries yet. Import one before its scores.")
    if answers.delivery:
        answers = replace(answers, delivery=deliveries[0].name)
    reports: list[ScoreReport] = []
    with project.change("") as change:
        for done, file in enumerate(expand(paths)):
            if not isinstance(file, InputFile):
                raise VetraError(file.reason)
            progress(f"Reading {file.name}", done, max(len(paths), done + 1))
            # anna/scores.csv and ben/scores.csv are two raters' files.
            is_taken = any(report.file_name == file.name for report in reports)
            name = f"{file.path.parent.name} {file.name}" if is_taken else file.name
            reports.append(add_score_file(change, name, file.data, answers, progress))
        if not reports:
            raise VetraError(f"There is no file in {listed(paths)}. Choose a score file.")
        change.description = f"Add scores from {listed([report.file_name for report in reports], 2)}"
        progress("Saving", len(reports), len(reports))
    return reports


def add_score_file(
    change: Change, name: str, data: bytes, answers: Answers, progress: Progress = unwatched
) -> ScoreReport:
    """A refusal or a question comes before any write."""
    sheets, other_sheets = read_scores(name, data)
    try:
        sheets = [on_da_scale(sheet, answers.out_of) for sheet in sheets]
        placed = list(Placer(change.connection, name, answers, progress).place(sheets))
        ratings = identify_raters(change.connection, [each.rating for each in placed if each.rating], answers)
    except Question as question:
        raise question.about(f"{name}:") from question
    except VetraError as error:
        raise VetraError(f"{name}: {error}") from error
    if not any(each.site for each in placed):
        why = describe_left_out(each.reason for each in placed)
        raise VetraError(f"{name} has no score for this project's deliveries: {why}.")
    if answers.ids:
        _withdraw_misplaced(change, name, placed)
    outcomes = iter(store_ratings(change, ratings, name))
    results = [(each, next(outcomes) if each.rating else None) for each in placed]
    left_out = _left_out(sheets, results)
    if other_sheets:
        left_out["sheet is hidden or holds no scores"] = other_sheets
    return ScoreReport(name, sheets[0].layout, _landings(results), left_out)


def _withdraw_misplaced(change: Change, file_name: str, placed: Sequence[Placed]) -> None:
    """Loading a file again under another meaning of its ids moves its scores, and does not copy them."""
    deliveries = {each.site.delivery.id for each in placed if each.site}
    wanted = {(each.rating.item, each.site.segment_id) for each in placed if each.rating and each.site}
    items = {each.rating.item if each.rating else each.lost_item for each in placed}
    earlier = [row for row in placements(change.connection, file_name) if row.delivery_id in deliveries]
    wrong = [row for row in earlier if row.item in items and (row.item, row.segment_id) not in wanted]
    change.delete(rating, id=[row.id for row in wrong])
    rescore(change, {row.segment_id for row in wrong})


def _landings(results: Sequence[tuple[Placed, Outcome | None]]) -> list[Landing]:
    groups = defaultdict(list)
    for placed, outcome in results:
        if placed.site and placed.rating and outcome != Outcome.SUPERSEDED:
            key = placed.site.delivery.name, placed.site.basis
            groups[key].append((outcome, placed.site.is_current, placed.rating.rater))
    landings = []
    for (delivery, basis), group in groups.items():
        outcomes, are_current, raters = zip(*group, strict=True)
        added, revised, known = map(outcomes.count, (Outcome.ADDED, Outcome.REVISED, Outcome.KNOWN))
        names = sorted({each.name for each in raters if not each.unnamed})
        landings.append(Landing(delivery, basis, added, revised, known, are_current.count(False), names))
    return landings


def _left_out(
    sheets: Sequence[ScoreSheet], results: Sequence[tuple[Placed, Outcome | None]]
) -> dict[str, list[str]]:
    rows = defaultdict(set)
    for sheet in sheets:
        for row, reason in sheet.left_out:
            rows[reason].add((sheet.name, row))
    for placed, outcome in results:
        if outcome == Outcome.SUPERSEDED:
            rows["superseded by the same rater's later score"].add((placed.sheet, placed.row))
        elif placed.reason:
            rows[placed.reason].add((placed.sheet, placed.row))
    return {
        reason: [f"{sheet} row {row}" if sheet else f"row {row}" for sheet, row in sorted(places)]
        for reason, places in sorted(rows.items(), key=lambda entry: -len(entry[1]))
    }
