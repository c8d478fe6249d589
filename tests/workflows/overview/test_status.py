import json

import pytest

from tests.workflows.overview.building import rated
from vetra.errors import VetraError
from vetra.model import Decision
from vetra.review_terms import Verdict
from vetra.workflows.correcting import correct
from vetra.workflows.decisions import decide
from vetra.workflows.history import undo
from vetra.workflows.overview.signing import sign_off
from vetra.workflows.overview.status import delivery_statuses
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate
from vetra.workflows.repairs.sending import next_batches, send_batches


def status(project):
    return delivery_statuses(project)[0]


def test_status_as_json(project, vetra):
    rated(project, [24.9, 25, 50])
    (found,) = json.loads(vetra("status", project.path, "--json").stdout)["deliveries"]
    wanted = {
        "name": "de",
        "vendor": "Vendor North",
        "segments": 4,
        "defective": 1,
        "suspect": 1,
        "unscored": 1,
    }
    assert wanted.items() <= found.items()
    assert (found["post_editing"]["verdict"], found["post_editing"]["share"]) == ("not-checked", None)


def test_the_next_step_follows_the_round(project, tmp_path):
    delivery = rated(project, [])
    first = delivery.segment_ids[0]
    assert (status(project).result, status(project).next_step.text) == ("Not rated", "Rate or spot-check")
    rate(project, RatingTask(first), OwnRating(10))
    assert status(project).next_step.text == "Review 1 segment"
    decide(project, [first], Decision(Verdict.REPAIR))
    assert status(project).next_step.text == "Send 1 repair"
    send_batches(project, next_batches(project), tmp_path)
    assert status(project).next_step.text == "Await 1 repair"
    decide(project, [first], Decision(Verdict.ACCEPT))
    assert (status(project).result, status(project).next_step.text) == ("Meets the criteria", "Sign off")


def test_a_pipeline_stops_on_a_failing_delivery_until_it_is_overridden(project, vetra):
    rated(project, [10, 90, 90, 90])
    vetra("status", project.path)
    assert "de: 25% of the rated segments" in vetra("status", project.path, "--check", status=3).stderr
    assert "give a reason" in vetra("sign-off", project.path, "--reason", " ", status=1).stderr
    vetra("sign-off", project.path, "--reason", "The line is being dropped")
    vetra("status", project.path, "--check")
    assert "The line is being dropped. Overridden: 25%" in status(project).grounds
    vetra("sign-off", project.path, "--withdraw")
    vetra("status", project.path, "--check", status=3)


def test_an_unrated_delivery_needs_an_override(project):
    with pytest.raises(VetraError, match="No segment is rated"):
        sign_off(project, [rated(project, [])])


@pytest.mark.parametrize(
    "later",
    [
        lambda project, last: correct(
            project, {last: "Die Händler klagen über das ganze Frühjahr, und viele Gäste hätten abgesagt."}
        ),
        lambda project, last: rate(project, RatingTask(last), OwnRating(5)),
    ],
)
def test_a_sign_off_lapses_with_new_text_or_a_new_problem(project, later):
    delivery = rated(project, [90, 90, 90])
    sign_off(project, [delivery])
    later(project, delivery.segment_ids[-1])
    assert not status(project).sign_off
    undo(project)
    assert status(project).sign_off.author == "tester"
