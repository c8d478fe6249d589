import shutil

import pytest

from tests.workflows.overview.building import TARGETS, rated
from vetra.assessment.sampling import iso_plan
from vetra.errors import VetraError
from vetra.marks import Mark
from vetra.model import Decision
from vetra.review_terms import Verdict
from vetra.workflows import history
from vetra.workflows.checks.dismissing import dismiss
from vetra.workflows.checks.findings import findings_of_version
from vetra.workflows.correcting import correct
from vetra.workflows.decisions import decide, decisions_by_version
from vetra.workflows.overview.signing import sign_off
from vetra.workflows.postedit.flags import Ruling
from vetra.workflows.postedit.ruling import rule_on_segments
from vetra.workflows.project import Project
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate
from vetra.workflows.ratings.spot_checks import draw_sample, latest_spot_check
from vetra.workflows.reviewers.handing_over import hand_over
from vetra.workflows.reviewers.merging import merge
from vetra.workflows.reviewers.plan import Kind, State
from vetra.workflows.reviewers.reading import read_merge
from vetra.workflows.segments import load_segments
from vetra.workflows.texts import list_deliveries
from vetra_db.rows import fetch
from vetra_db.tables import postedit, texts

ACCEPT, REPAIR = Decision(Verdict.ACCEPT), Decision(Verdict.REPAIR, "Omission", "major", "Half is missing")
BETTER = (
    "Nach elf Wochen im Trockendock, wo ihr Rumpf repariert wurde, fährt die Inselfähre ab Montag wieder."
)


@pytest.fixture
def german(project):
    rated(project, [80], lang="es", vendor="Vendor South", engines={"Engine A": TARGETS["es"]})
    return rated(project, [30, 90])


@pytest.fixture
def hand(project, german, tmp_path):
    """Hands the German delivery over, and gives the colleague's project."""
    opened = []

    def run():
        hand_over(project, [german], tmp_path / "colleague.vetra")
        opened.append(Project(tmp_path / "colleague.vetra", "colleague"))
        return opened[-1]

    yield run
    for each in opened:
        each.close()


def segments(project, delivery):
    with project.reading() as connection:
        return load_segments(connection, delivery.segment_ids)


def outline(plan):
    return [(each.line, each.kind, each.state) for each in plan.contributions]


def test_the_colleague_gets_those_deliveries_and_nothing_of_the_others(project, german, hand):
    colleague = hand()
    assert list_deliveries(colleague) == [german]
    assert segments(colleague, german) == segments(project, german)
    assert history.entries(colleague) == []
    with colleague.reading() as connection:
        assert [len(fetch(connection, table)) for table in (texts.original, texts.engine_line)] == [1, 0]
    assert read_merge(project, colleague.path).contributions == []
    with pytest.raises(VetraError, match="already exists"):
        hand_over(project, [german], project.path)


def test_work_comes_back_under_its_authors_name_once_and_can_be_undone(project, german, hand):
    colleague, ids, before = hand(), german.segment_ids, segments(project, german)
    correct(
        colleague,
        {
            ids[0]: BETTER,
            ids[
                3
            ]: "Das ganze Frühjahr sei die Ware 99 Tage zu spät gekommen, und viele Gäste hätten abgesagt.",
        },
    )
    rate(colleague, RatingTask(ids[0]), OwnRating(95))
    decide(colleague, [ids[1]], REPAIR)
    correct(colleague, {ids[3]: ""})
    dismiss(
        colleague,
        [each.id for each in findings_of_version(colleague, segments(colleague, german)[3].version_id)],
    )
    correct(project, {ids[2]: BETTER})  # so that her new ids are the colleague's too

    merge(project, read_merge(project, colleague.path))
    first, second, _, fourth = segments(project, german)
    assert (first.target, first.da, Mark.SEND_BACK in second.marks) == (BETTER, 95, True)
    assert (fourth.target, Mark.ERROR in fourth.marks) == ("", False)
    with project.reading() as connection:
        assert (
            decisions_by_version(connection, [second.version_id])[second.version_id][-1].author == "colleague"
        )
    assert read_merge(project, colleague.path).contributions == []
    history.undo(project)
    assert segments(project, german)[:2] == before[:2]


def test_conflicts_stay_open_until_she_settles_them(project, german, hand):
    colleague, ids = hand(), german.segment_ids
    for reviewer, decision, score in ((project, ACCEPT, 70), (colleague, REPAIR, 20)):
        decide(reviewer, [ids[0]], decision)
        rate(reviewer, RatingTask(ids[2]), OwnRating(score, "rater-2"))
        decide(reviewer, [ids[3]], ACCEPT)
    conflicts = [(1, Kind.DECISION, State.CONFLICT), (3, Kind.RATING, State.CONFLICT)]
    before = segments(project, german)

    merge(project, read_merge(project, colleague.path))
    assert segments(project, german) == before
    plan = read_merge(project, colleague.path)
    assert outline(plan) == conflicts

    merge(project, plan, theirs=[1], mine=[0])
    first, _, third, _ = segments(project, german)
    assert (Mark.ACCEPTED in first.marks, third.da) == (True, 20)
    assert read_merge(project, colleague.path).contributions == []


@pytest.mark.parametrize("takes_theirs", [True, False])
def test_what_was_said_of_a_text_goes_with_that_text(project, german, hand, takes_theirs):
    colleague, first = hand(), german.segment_ids[0]
    correct(
        project,
        {first: "Ab Montag fährt die Inselfähre wieder, die elf Wochen im Trockendock gelegen hatte."},
    )
    correct(colleague, {first: BETTER})
    decide(colleague, [first], ACCEPT)
    plan = read_merge(project, colleague.path)
    assert outline(plan) == [(1, Kind.TEXT, State.CONFLICT), (1, Kind.DECISION, State.WITH_TEXT)]
    merge(project, plan, **{"theirs" if takes_theirs else "mine": [0]})
    assert read_merge(project, colleague.path).contributions == []
    merged = segments(project, german)[0]
    assert (merged.target == BETTER, Mark.ACCEPTED in merged.marks) == (takes_theirs, takes_theirs)


def test_a_decision_never_lands_on_newer_text(project, german, hand):
    colleague, first = hand(), german.segment_ids[0]
    decide(colleague, [first], ACCEPT)
    correct(project, {first: BETTER})
    assert outline(read_merge(project, colleague.path)) == [(1, Kind.DECISION, State.OTHER_TEXT)]


def test_her_emptied_text_and_a_vendors_dispute_are_not_swept_away(project, german, hand):
    colleague, (first, second, *_) = hand(), german.segment_ids
    correct(colleague, {first: BETTER})
    decide(colleague, [second], REPAIR)
    correct(project, {first: ""})
    with project.change("Dispute it as a returned workbook would") as change:
        change.update_row(texts.segment, second, marks=int(Mark.DISPUTED))
    assert [each.mine for each in read_merge(project, colleague.path).contributions] == [
        "(empty)",
        "Disputed by the vendor",
    ]


def test_what_she_has_undone_since_does_not_come_back(project, german, hand):
    decide(project, [german.segment_ids[0]], ACCEPT)
    colleague = hand()
    rate(colleague, RatingTask(german.segment_ids[0]), OwnRating(40))
    history.undo(project)
    assert outline(read_merge(project, colleague.path)) == [(1, Kind.RATING, State.NEW)]


def test_the_colleague_can_rate_her_sample(project, german, hand):
    draw_sample(project, german, iso_plan(german.size, 2.5))
    colleague = hand()
    for task in latest_spot_check(colleague, german).unrated:
        rate(colleague, task, OwnRating(90))
    sign_off(colleague, [german], "Fine")
    plan = read_merge(project, colleague.path)
    assert plan.remarks == ["Not merged: Sign off de."]
    merge(project, plan)
    assert latest_spot_check(project, german).result.verdict == "accept"


def test_a_plain_copy_merges_too(project, german, tmp_path):
    decide(project, [german.segment_ids[0]], ACCEPT)
    project.close()
    with Project(shutil.copy(project.path, tmp_path / "copy.vetra"), "colleague") as colleague:
        decide(colleague, [german.segment_ids[0]], REPAIR)
    plan = read_merge(project, colleague.path)
    assert (outline(plan), plan.remarks) == ([(1, Kind.DECISION, State.NEW)], [])


def test_confirmed_mt_conflicts_with_her_acceptance(project, german, hand):
    first = german.segment_ids[0]
    with project.change("Mark it as the file would") as change:
        change.update_row(texts.segment, first, marks=int(Mark.DECLARED_MT))
    colleague = hand()
    rule_on_segments(colleague, [first], Ruling.CONFIRM)
    decide(project, [first], ACCEPT)
    plan = read_merge(project, colleague.path)
    assert outline(plan) == [(1, Kind.MT_RULING, State.CONFLICT)]
    merge(project, plan, theirs=[0])
    assert segments(project, german)[0].marks & (Mark.MT_CONFIRMED | Mark.ACCEPTED) == Mark.MT_CONFIRMED
    with project.reading() as connection:
        assert [row.author for row in fetch(connection, postedit.mt_ruling)] == ["colleague"]


def test_on_the_command_line(project, german, vetra, tmp_path):
    path, first = tmp_path / "colleague.vetra", german.segment_ids[0]
    vetra("hand-over", project.path, "--delivery", "de", "--out", path)
    with Project(path, "colleague") as colleague:
        decide(colleague, [first], REPAIR)
    decide(project, [first], ACCEPT)
    listed = vetra("merge", project.path, path, "--dry-run").stdout
    assert "Conflict 1: de, line 1, decision by colleague\n  theirs: Repair (Omission, major" in listed
    assert "1 conflict is open" in vetra("merge", project.path, path).stdout
    assert "no conflict 2" in vetra("merge", project.path, path, "--take", 2, status=1).stderr
    assert "Merged 1 decision." in vetra("merge", project.path, path, "--take", 1).stdout
    assert "this project itself" in vetra("merge", project.path, project.path, status=1).stderr
