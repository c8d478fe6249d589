"""The demo project: model-written files, taken through the same workflows as a real project."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import load_workbook

from vetra.assessment.questions import Answers
from vetra.assessment.sampling import iso_plan
from vetra.errors import VetraError
from vetra.formats.values import ReadOptions
from vetra.model import Decision, Delivery
from vetra.progress import Progress, unwatched
from vetra.review_terms import Verdict
from vetra.workflows import history
from vetra.workflows.checks.glossaries import add_glossary
from vetra.workflows.correcting import correct
from vetra.workflows.decisions import decide
from vetra.workflows.importing.loading import import_files
from vetra.workflows.importing.requests import ImportRequest, plan_engines, plan_import
from vetra.workflows.overview.signing import sign_off
from vetra.workflows.postedit.flags import Ruling
from vetra.workflows.postedit.ruling import rule_on_segments
from vetra.workflows.project import SUFFIX, Project
from vetra.workflows.ratings.adding import add_scores
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate
from vetra.workflows.ratings.spot_checks import draw_sample
from vetra.workflows.repairs.applying import apply_returns
from vetra.workflows.repairs.returning import read_returns
from vetra.workflows.repairs.sending import next_batches, send_batches
from vetra.workflows.texts import list_deliveries
from vetra_resources import ROOT

_FILES = ROOT / "demo"
_STORY = tomllib.loads((_FILES / "story.toml").read_text("utf-8"))
_REVIEWER = "demo-reviewer"
_SAMPLE_AQL = 10.0
_LEFT_TO_RATE = 3


def default_demo_path() -> Path:
    return Path.home() / f"Vetra demo{SUFFIX}"


def make_demo(path: Path) -> None:
    """A demo that is there already stays as she left it."""
    if path.exists():
        with Project(path) as project:
            if not any(entry.author == _REVIEWER for entry in history.entries(project)):
                raise VetraError(f"{path} already exists and is not the demo. Choose another name.")
        return
    project = Project.create(path)
    try:
        with project:
            fill_demo(project)
    except BaseException:
        path.unlink()
        raise


def fill_demo(empty: Project, *, progress: Progress = unwatched) -> None:
    # The only chance to cancel: half a demo would be of no use.
    progress("Building the demo", 0, 0)
    with Project(empty.path, _REVIEWER) as project:
        _load(project)
        deliveries = {delivery.name: delivery for delivery in list_deliveries(project)}
        _see_through(project, deliveries["Spanish"])
        _repair_round(project, deliveries["Arabic"])
        _correct_and_send(project, deliveries["French"])
        _begin_spot_check(project, deliveries["Japanese"])
        _begin_review(project, deliveries["German"])
        _estimate(project)


def _load(project: Project) -> None:
    source, docs = _FILES / "source.en.txt", _FILES / "documents.txt"
    for vendor, names in _STORY["vendors"].items():
        paths = [_FILES / "deliveries" / name for name in names]
        import_files(project, plan_import(ImportRequest(paths, source, docs, vendor=vendor)))
    for path in sorted((_FILES / "engines").iterdir()):
        import_files(project, plan_engines([path], ReadOptions(), path.name.partition(".")[0], source))
    add_glossary(project, _FILES / "glossary.csv")
    for path in sorted((_FILES / "ratings").iterdir()):
        add_scores(project, [path], Answers(delivery=path.stem))


def _mark_for_repair(project: Project, delivery: Delivery) -> None:
    for line, fault in _STORY["notes"][delivery.name].items():
        decide(project, [_segment_id(delivery, line)], Decision(Verdict.REPAIR, *fault))


def _begin_review(project: Project, delivery: Delivery) -> None:
    review = _STORY["review"]
    _mark_for_repair(project, delivery)
    decide(project, [_segment_id(delivery, line) for line in review["accepted"]], Decision(Verdict.ACCEPT))
    rule_on_segments(
        project, [_segment_id(delivery, line) for line in review["confirmed_mt"]], Ruling.CONFIRM
    )


def _repair_round(project: Project, delivery: Delivery) -> None:
    _mark_for_repair(project, delivery)
    (batch,) = next_batches(project, [delivery.id])
    answers = _STORY["answers"][delivery.name]
    with TemporaryDirectory() as folder:
        (sent,) = send_batches(project, [batch], Path(folder))
        _answer(sent, [answers.get(str(request.line)) for request in batch.requests.values()])
        apply_returns(project, read_returns(project, [sent]))


def _see_through(project: Project, delivery: Delivery) -> None:
    _repair_round(project, delivery)
    for line, score in _STORY["rescores"][delivery.name].items():
        rate(project, RatingTask(_segment_id(delivery, line)), OwnRating(score, "rater-3"))
    sign_off(project, [delivery])


def _correct_and_send(project: Project, delivery: Delivery) -> None:
    corrections = _STORY["corrections"][delivery.name]
    correct(project, {_segment_id(delivery, line): text for line, text in corrections.items()})
    with TemporaryDirectory() as folder:
        send_batches(project, next_batches(project, [delivery.id]), Path(folder))


def _answer(path: Path, answers: list[list[str] | None]) -> None:
    """Fill a workbook in, as a vendor would. A row without an answer is deleted."""
    book = load_workbook(path)
    sheet = book.worksheets[0]
    columns = {cell.value: number for number, cell in enumerate(sheet[1], 1)}
    for row, answer in reversed(list(enumerate(answers, 2))):
        if answer:
            for heading, text in zip(["Repaired translation", "Vendor comment"], answer, strict=True):
                sheet.cell(row, columns[heading], text)
        else:
            sheet.delete_rows(row)
    book.save(path)


def _begin_spot_check(project: Project, delivery: Delivery) -> None:
    scores = _STORY["spot_check"]
    for task in draw_sample(project, delivery, iso_plan(delivery.size, _SAMPLE_AQL)).unrated[_LEFT_TO_RATE:]:
        line = delivery.segment_ids.index(task.segment_id) + 1
        rate(project, task, OwnRating(scores["low"].get(str(line), scores["usual"]), "rater-9"))


def _estimate(project: Project) -> None:
    from vetra.workflows.estimation.estimating import estimate  # scipy loads in the job's process only

    estimate(project, model=None)  # without an encoder, so that the demo is the same on every computer


def _segment_id(delivery: Delivery, line: str | int) -> int:
    return delivery.segment_ids[int(line) - 1]
