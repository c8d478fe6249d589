"""Where a delivery stands, and the next thing to do about it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal

from vetra.assessment.sampling import Verdict
from vetra.overview.criteria import LOW_SCORES, failures, unfinished, unruled_post_edits
from vetra.overview.facts import Facts, SignOff
from vetra.repairs.open_repairs import WITH_VENDOR
from vetra.settings import Settings
from vetra.wording import counted


class Stage(StrEnum):
    """In the order of her round."""

    TO_REVIEW = "To review"
    TO_SEND = "To send back"
    WITH_VENDOR = "With the vendor"
    NEEDS_SCORES = "Needs scores"
    TO_SIGN = "To sign off"
    SIGNED_OFF = "Signed off"


Task = Literal["intake", "disputes", "evidence", "review", "send", "wait", "rate", "sign-off", "release"]


@dataclass(frozen=True)
class NextStep:
    stage: Stage
    task: Task
    text: str


@dataclass(frozen=True)
class DeliveryStatus:
    facts: Facts
    failures: dict[str, str]  # the project's criteria that it fails: kind and wording
    obstacles: dict[str, str]  # those, and all else that a sign-off would have to override
    sign_off: SignOff | None  # only one that still holds
    next_step: NextStep

    @property
    def fails(self) -> bool:
        """An override lets a delivery through."""
        return bool(self.failures) and not self.sign_off

    @property
    def result(self) -> str:
        """A delivery without scores is never said to pass."""
        if self.sign_off:
            return "Signed off"
        if self.failures:
            return "Fails the criteria"
        return "Meets the criteria" if self.facts.rated else "Not rated"

    @property
    def grounds(self) -> str:
        """Who signed it off and why, or else what stands in the way."""
        sentences = list(self.obstacles.values())
        if signed := self.sign_off:
            sentences = [f"By {signed.author} on {date.fromtimestamp(signed.made_at)}", signed.reason]
            sentences += [f"Overridden: {obstacle}" for obstacle in signed.overridden.values()]
        return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)

    @property
    def urgency(self) -> tuple[bool, bool, float, float]:
        """Highest for the worst delivery."""
        facts = self.facts
        low_scores = facts.count(LOW_SCORES) / (facts.rated or 1)
        return not self.sign_off, self.fails, low_scores, facts.count("flagged") / facts.delivery.size


def status_of(facts: Facts, settings: Settings) -> DeliveryStatus:
    failed = failures(facts, settings)
    obstacles = failed | unfinished(facts)
    # A sign-off lapses when something turns up that the signer did not know of.
    signed = (
        facts.sign_off if facts.sign_off and obstacles.keys() <= facts.sign_off.overridden.keys() else None
    )
    step = NextStep(Stage.SIGNED_OFF, "release", "Release") if signed else _next_step(facts, failed)
    return DeliveryStatus(facts, failed, obstacles, signed, step)


def _next_step(facts: Facts, failed: dict[str, str]) -> NextStep:
    if facts.file_errors:
        return NextStep(Stage.TO_REVIEW, "intake", "Check the whole file")
    if disputes := facts.count("disputed"):
        return NextStep(Stage.TO_REVIEW, "disputes", f"Rule on {counted(disputes, 'dispute')}")
    if unruled_post_edits(facts):
        return NextStep(Stage.TO_REVIEW, "evidence", "Weigh the MT evidence")
    if to_review := facts.count("to-review"):
        return NextStep(Stage.TO_REVIEW, "review", f"Review {counted(to_review, 'segment')}")
    if to_send := facts.count("to-repair"):
        return NextStep(Stage.TO_SEND, "send", f"Send {counted(to_send, 'repair')}")
    if sent := facts.count(WITH_VENDOR):
        verb = "Chase" if facts.overdue else "Await"
        return NextStep(Stage.WITH_VENDOR, "wait", f"{verb} {counted(sent, 'repair')}")
    if facts.spot_check and facts.spot_check.verdict is Verdict.SAMPLE_MORE:
        return NextStep(Stage.NEEDS_SCORES, "rate", "Finish the spot check")
    if failed or not facts.rated:
        again = failed.keys() & {"spot-check", "mqm"}
        return NextStep(Stage.NEEDS_SCORES, "rate", "Spot-check again" if again else "Rate or spot-check")
    return NextStep(Stage.TO_SIGN, "sign-off", "Sign off")
