"""Putting a colleague's work into the project, as one step that can be undone."""

from collections.abc import Collection
from itertools import groupby

from vetra.progress import Progress, unwatched
from vetra.workflows.checks.recording import restate_marks
from vetra.workflows.decisions import record_decisions
from vetra.workflows.postedit.ruling import record_ruling
from vetra.workflows.project import Project
from vetra.workflows.ratings.storing import store_ratings
from vetra.workflows.repairs.previews import require_revision
from vetra.workflows.reviewers.plan import Contribution, Kind, MergePlan, State, described
from vetra.workflows.reviewers.work import Work, read_work
from vetra.workflows.versioning import add_versions
from vetra_db.change import Change
from vetra_db.tables.findings import finding
from vetra_db.tables.signoff import declined


def merge(
    project: Project,
    plan: MergePlan,
    theirs: Collection[int] = (),
    mine: Collection[int] = (),
    *,
    progress: Progress = unwatched,
) -> str:
    """`theirs` and `mine` are the places in the plan of the conflicts that she settled. Others stay open."""
    taken = _with_dependants(plan, plan.having(State.NEW) + [plan.contributions[place] for place in theirs])
    refused = _with_dependants(plan, [plan.contributions[place] for place in mine])
    with project.change("") as change:
        require_revision(change.connection, plan.revision)
        change.insert(
            declined,
            delivery_id=[each.delivery.id for each in refused],
            digest=[each.digest for each in refused],
        )
        _apply(change, plan, taken, progress)
        change.description = f"Merge {plan.file_name}"
    return f"Merged {described(taken) or 'nothing'}."


def _with_dependants(plan: MergePlan, chosen: list[Contribution]) -> list[Contribution]:
    corrected = {each.segment_id for each in chosen if each.kind is Kind.TEXT}
    return chosen + [each for each in plan.having(State.WITH_TEXT) if each.segment_id in corrected]


def _apply(change: Change, plan: MergePlan, taken: list[Contribution], progress: Progress) -> None:
    of = {kind: [each for each in taken if each.kind is kind] for kind in Kind}
    if of[Kind.TEXT]:
        add_versions(change, [each.value for each in of[Kind.TEXT]], progress)
    for (ruling, author), run in groupby(of[Kind.MT_RULING], lambda each: (each.value, each.author)):
        record_ruling(change, [each.segment_id for each in run], ruling, author)
    record_decisions(
        change, [each.segment_id for each in of[Kind.DECISION]], [each.value for each in of[Kind.DECISION]]
    )
    works = {
        delivery.id: read_work(
            change.connection, delivery, {each.line for each in taken if each.delivery.id == delivery.id}
        )
        for delivery in {each.delivery for each in of[Kind.RATING] + of[Kind.DISMISSAL]}
    }
    ratings = [
        rating._replace(
            version_id=works[each.delivery.id].version_id(each.line, each.text),
            # The one that she chose must not lose to the other for being older.
            given=rating.given._replace(ended=None) if each.mine else rating.given,
        )
        for each in of[Kind.RATING]
        for rating in each.value
    ]
    store_ratings(change, ratings + plan.controls, plan.file_name)
    _dismiss(change, of[Kind.DISMISSAL], works)


def _dismiss(change: Change, dismissals: list[Contribution], works: dict[int, Work]) -> None:
    authors = {
        row.id: each.author
        for each in dismissals
        for row in works[each.delivery.id].findings.get((each.line, each.text), ())
        if (row.check_id, row.message) == each.value
    }
    change.update(finding, list(authors), dismissed_by=list(authors.values()))
    restate_marks(change, {each.segment_id for each in dismissals})
