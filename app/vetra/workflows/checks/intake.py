"""Gathering a delivery's intake summary."""

from dataclasses import dataclass

from vetra.assessment.descriptions import describe_result, verdict_title
from vetra.assessment.sampling import Verdict
from vetra.checks import intake
from vetra.checks.findings import Finding
from vetra.checks.intake import Answer, Standing, Tally
from vetra.model import Delivery
from vetra.overview.standing import NextStep
from vetra.postedit.verdict import PostEditVerdict, Summary
from vetra.workflows.checks.findings import StoredFinding, findings_of_delivery
from vetra.workflows.checks.recording import disabled_for
from vetra.workflows.overview.status import statuses_of
from vetra.workflows.project import Project
from vetra.workflows.ratings.spot_checks import SpotCheck, latest_spot_checks

_SAMPLE_STANDINGS: dict[Verdict, Standing] = {Verdict.ACCEPT: "good", Verdict.REJECT: "bad"}


@dataclass(frozen=True)
class IntakeSummary:
    delivery: Delivery
    verdict: Answer
    next_step: NextStep
    answers: list[Answer]
    file_findings: list[StoredFinding]  # dismissed ones too
    tallies: list[Tally]


def intake_summary(project: Project, delivery: Delivery) -> IntakeSummary:
    with project.reading() as connection:
        disabled = disabled_for(connection, delivery.lang)
        (status,) = statuses_of(connection, [delivery])
        spot_check = latest_spot_checks(connection, [delivery]).get(delivery.id)
    stored = findings_of_delivery(project, delivery)
    standing = [_plain(line, each) for line, each in stored if not each.dismissed_by]
    dismissed = [_plain(line, each) for line, each in stored if line and each.dismissed_by]
    questions = (intake.completeness, intake.alignment, intake.language)
    answers = [question(delivery, standing, disabled) for question in questions]
    return IntakeSummary(
        delivery,
        intake.worth_rating(delivery, standing, status.facts.rated),
        status.next_step,
        [*answers, _machine_translation(status.facts.post_editing), _sample(spot_check)],
        [each for line, each in stored if line is None],
        intake.tallies([each for each in standing if each.line is not None], dismissed),
    )


def _plain(line: int | None, stored: StoredFinding) -> Finding:
    return Finding(stored.check, line and line - 1, stored.severity, stored.message)


def _machine_translation(found: Summary) -> Answer:
    is_clear = found.verdict is PostEditVerdict.NO_EVIDENCE
    standing: Standing = "warning" if found.verdict.accuses else "good" if is_clear else "open"
    return Answer("Machine translation", standing, found.headline, found.explanation)


def _sample(spot_check: SpotCheck | None) -> Answer:
    if not spot_check:
        return Answer("Spot check", "open", "Not done", "No sample has been drawn.")
    result = spot_check.result
    standing = _SAMPLE_STANDINGS.get(result.verdict, "open")
    return Answer("Spot check", standing, verdict_title(result), describe_result(result))
