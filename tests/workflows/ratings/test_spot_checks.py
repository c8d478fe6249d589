import csv
import json
from collections import Counter

import openpyxl
import pytest

from vetra.assessment.questions import Answers
from vetra.assessment.raters import Reliability
from vetra.assessment.sampling import Verdict, iso_plan, margin_plan
from vetra.errors import VetraError
from vetra.formats.scores import is_score_file
from vetra.formats.tables import read_sheets
from vetra.marks import Mark
from vetra.workflows.history import undo
from vetra.workflows.marking import set_marks
from vetra.workflows.ratings.adding import add_scores
from vetra.workflows.ratings.raters import list_raters
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate
from vetra.workflows.ratings.sending import AsWorkbook, send_for_rating
from vetra.workflows.ratings.spot_checks import draw_sample, latest_spot_check, sample_more
from vetra.workflows.ratings.worst_first import worst_first


def fill_in(path, score_for, rater="Colleague"):
    """As a rater would, who also sorts the rows."""
    book = openpyxl.load_workbook(path)
    sheet = book.worksheets[0]
    rows = sorted(sheet.iter_rows(min_row=2, values_only=True), key=lambda row: row[3], reverse=True)
    for number, row in enumerate(rows, 2):
        for place, value in enumerate([*row[:4], score_for(row[3]), None, rater if number == 2 else None], 1):
            sheet.cell(number, place).value = value
    book.save(path)


def test_a_sample_rated_here_gives_a_verdict_and_a_penalty(project, add_delivery, column):
    delivery = add_delivery(size=100)
    tasks = draw_sample(project, delivery, iso_plan(100, 2.5)).unrated
    rate(project, tasks[0], OwnRating(49, category="Omission", severity="major"))
    assert latest_spot_check(project, delivery).result.verdict == Verdict.SAMPLE_MORE
    for task in tasks[1:]:
        rate(project, task, OwnRating(50))
    check = latest_spot_check(project, delivery)
    assert (check.result.verdict, check.result.estimate.rate) == (Verdict.ACCEPT, 1 / 20)
    assert (check.penalty.points, check.penalty.words, check.penalty.passes) == (5, 140, False)
    assert sum(Mark.SEND_BACK in marks for marks in column(delivery, "marks")) == 1


def test_other_ratings_and_the_worst_first_queue_stay_out_of_the_estimate(project, add_delivery):
    delivery = add_delivery(size=100)
    check = draw_sample(project, delivery, iso_plan(100, 2.5))
    outside = [each for each in delivery.segment_ids if each not in check.segment_ids]
    with project.change("Flag") as change:
        flagged = [outside[3], outside[7], check.segment_ids[0]]
        set_marks(change, flagged, Mark.ERROR | Mark.WARNING, [Mark.WARNING, Mark.ERROR, Mark.ERROR])
    assert [each.id for each in worst_first(project, delivery)] == [outside[7], outside[3]]
    for segment_id in flagged:
        rate(project, RatingTask(segment_id), OwnRating(0))
    assert latest_spot_check(project, delivery).result.rated == 0


def test_an_open_question_doubles_the_sample(project, add_delivery):
    delivery = add_delivery(size=60)
    check = draw_sample(project, delivery, margin_plan(60, 0.3, 0.05))
    with pytest.raises(VetraError):
        sample_more(project, check)
    for task in check.unrated:
        rate(project, task, OwnRating(90))
    grown = sample_more(project, latest_spot_check(project, delivery))
    assert len(set(grown.segment_ids)) == 2 * len(check.segment_ids) == 2 * len(grown.unrated)


def test_a_sample_goes_out_blind_in_a_workbook_and_comes_back(project, add_delivery, vetra, tmp_path):
    add_delivery("north-final", size=100)
    drawn = [
        json.loads(vetra("sample", project.path, "--seed", 7, "--json").stdout)["lines"] for _ in range(2)
    ]
    assert drawn[0] == drawn[1]
    vetra("export-ratings", project.path, "--sample", "--out", tmp_path / "out")
    (path,) = (tmp_path / "out").iterdir()
    written = [str(cell) for sheet in openpyxl.load_workbook(path) for row in sheet.values for cell in row]
    assert "north" not in " ".join([path.name, *written]).lower()

    fill_in(path, lambda text: 10)
    assert is_score_file(path.name, path.read_bytes())
    vetra("add-scores", project.path, path)
    newest, older = json.loads(vetra("spot-checks", project.path, "--json").stdout)["spot_checks"]
    assert (newest["verdict"], newest["defects"], older["rated"]) == ("reject", 20, 0)
    assert [rater.name for rater in list_raters(project)] == ["Colleague"]


def test_scores_return_to_the_version_that_was_sent(project, delivery, column, repair, vetra, tmp_path):
    repair(delivery, 1, "Erste Reparatur.")
    repair(delivery, 2, "=Zweite Reparatur.")
    vetra("export-ratings", project.path, "--round", 1, "--out", tmp_path / "out")
    (path,) = (tmp_path / "out").iterdir()
    repair(delivery, 1, "Noch einmal geändert.")
    fill_in(path, lambda text: 70 if "Zweite" in text else 30)
    (report,) = add_scores(project, [path], Answers())
    assert column(delivery)[:3] == [None, 70, None]
    assert report.landings[0].of_earlier_text == 1


def test_a_workbook_that_this_project_did_not_send_is_refused(project, delivery, tmp_path):
    (path,) = send_for_rating(project, delivery.segment_ids, tmp_path, AsWorkbook())
    undo(project)
    fill_in(path, lambda text: 70)
    with pytest.raises(VetraError, match="not sent from this project"):
        add_scores(project, [path], Answers())


def test_an_appraise_campaign_goes_out_and_comes_back(project, add_delivery, column, load, vetra, tmp_path):
    delivery = add_delivery(size=90)
    vetra("export-ratings", project.path, "--appraise", "--raters", 2, "--out", tmp_path / "out")
    (folder,) = (tmp_path / "out").iterdir()
    tasks, manifest = (
        json.loads((folder / name).read_text("utf-8")) for name in ("batches.json", "manifest.json")
    )
    assert manifest["TASKS_TO_ANNOTATORS"] == [["eng", "deu", "uniform", 4, 2]]
    assert manifest["CAMPAIGN_NAME"].isalnum()
    assert [Counter(item["itemType"] for item in task["items"]) for task in tasks] == [
        {"TGT": 45, "BAD": 10, "CHK": 45}
    ] * 2

    def result(item):
        score = 0 if item["itemType"] == "BAD" else item["sourceText"].split()[3]
        return f"engdeu01,{item['targetID']},{item['itemID']},{item['itemType']},eng,deu,{score},1,9"

    load("\r\n".join(result(item) for task in tasks for item in task["items"]))
    assert column(delivery) == list(range(1, 91))
    assert list_raters(project)[0].profile.degraded_test[:2] == (Reliability.PASSED, 20)


def test_rating_a_repair_by_command(project, delivery, column, repair, vetra):
    vetra("rate", project.path, 2, 20)
    repair(delivery, 2)
    vetra("rate", project.path, 2, 70)
    vetra("rate", project.path, 2, 80, "--severity", "minor", "--category", "style")
    assert (column(delivery)[1], column(delivery, "raters")[1]) == (80, 1)
    assert "1 point in 42 words" in vetra("spot-checks", project.path).stdout
    assert "no line 7" in vetra("rate", project.path, 7, 80, status=1).stderr


def test_a_sample_is_rated_by_command(project, delivery, vetra):
    first, second, *_ = json.loads(vetra("sample", project.path, "--json").stdout)["lines"]
    vetra("rate", project.path, first, 20, "--sample")
    vetra("rate", project.path, second, 20)
    (check,) = json.loads(vetra("spot-checks", project.path, "--json").stdout)["spot_checks"]
    assert (check["rated"], check["defects"]) == (1, 1)
    assert "rated for it already" in vetra("rate", project.path, first, 90, "--sample", status=1).stderr


def test_a_rating_workbook_that_lost_its_letters_as_csv_keeps_its_scores(
    project, delivery, column, repair, tmp_path
):
    repair(delivery, 1, "Größer als früher.")
    (path,) = send_for_rating(project, delivery.segment_ids[:1], tmp_path, AsWorkbook())
    fill_in(path, lambda text: 70)
    with (tmp_path / "back.csv").open("w", encoding="ascii", errors="replace", newline="") as file:
        csv.writer(file).writerows(row.cells for row in read_sheets(path.name, path.read_bytes())[0].rows)
    add_scores(project, [tmp_path / "back.csv"], Answers())
    assert column(delivery)[0] == 70
