"""The project's criteria for a delivery, and what else stands in the way of signing it off."""

from collections.abc import Callable

from vetra.assessment.descriptions import describe_penalty
from vetra.assessment.sampling import Verdict
from vetra.marks import Filter, Mark
from vetra.overview.facts import OPEN_REPAIRS, Facts
from vetra.postedit.groups import OPEN_FLAGS
from vetra.settings import Settings
from vetra.wording import counted

# What she has accepted no longer counts against a delivery.
LOW_SCORES = Filter("Defective or suspect", Mark.DEFECTIVE | Mark.SUSPECT, Mark.ACCEPTED)
_OPEN_ERRORS = Filter("Errors", Mark.ERROR, Mark.ACCEPTED)
_CONFIRMED_MT = Filter("MT confirmed", Mark.MT_CONFIRMED, Mark.ACCEPTED)


def _whole_file(facts: Facts, settings: Settings) -> str | None:
    errors = facts.file_errors
    return f"Checks found {counted(errors, 'error')} in the file as a whole" if errors else None


def _defects(facts: Facts, settings: Settings) -> str | None:
    low = facts.count(LOW_SCORES)
    if 100 * low <= settings.most_defect_percent * facts.rated:
        return None
    return (
        f"{100 * low / facts.rated:.3g}% of the rated segments are defective or suspect "
        f"({low:,} of {facts.rated:,}); the limit is {settings.most_defect_percent:g}%"
    )


def _coverage(facts: Facts, settings: Settings) -> str | None:
    if 100 * facts.rated >= settings.least_coverage_percent * facts.delivery.size:
        return None
    return (
        f"{facts.rated:,} of {facts.delivery.size:,} segments are rated; "
        f"the project asks for {settings.least_coverage_percent:g}%"
    )


def _errors(facts: Facts, settings: Settings) -> str | None:
    errors = facts.count(_OPEN_ERRORS)
    return f"Checks found errors in {counted(errors, 'segment')}" if errors else None


def _confirmed_mt(facts: Facts, settings: Settings) -> str | None:
    confirmed = facts.count(_CONFIRMED_MT)
    return f"Machine translation is confirmed in {counted(confirmed, 'segment')}" if confirmed else None


def _flagged_mt(facts: Facts, settings: Settings) -> str | None:
    unruled = unruled_post_edits(facts)
    return f"Screening flags {counted(unruled, 'segment')} as MT, with no ruling yet" if unruled else None


def _spot_check(facts: Facts, settings: Settings) -> str | None:
    sample = facts.spot_check
    if not sample or sample.verdict is not Verdict.REJECT:
        return None
    return f"The spot check rejects it, with {counted(sample.defects, 'defect')} in {sample.rated:,} rated"


def _mqm(facts: Facts, settings: Settings) -> str | None:
    if not facts.mqm_penalty or facts.mqm_penalty.passes:
        return None
    return f"The spot check has {describe_penalty(facts.mqm_penalty).removesuffix('.')}"


_CRITERIA: dict[str, Callable[[Facts, Settings], str | None]] = {
    "whole-file": _whole_file,
    "defects": _defects,
    "coverage": _coverage,
    "errors": _errors,
    "confirmed-mt": _confirmed_mt,
    "flagged-mt": _flagged_mt,
    "spot-check": _spot_check,
    "mqm": _mqm,
}


def unruled_post_edits(facts: Facts) -> int:
    """A few stray flags are expected in honest work, so they count only where the verdict agrees."""
    return facts.count(OPEN_FLAGS) if facts.post_editing.verdict.accuses else 0


def failures(facts: Facts, settings: Settings) -> dict[str, str]:
    """Each criterion that the delivery fails, with the reason in words."""
    return {kind: reason for kind, test in _CRITERIA.items() if (reason := test(facts, settings))}


def unfinished(facts: Facts) -> dict[str, str]:
    """What fails no criterion, and yet needs an override before a sign-off."""
    found = {}
    if not facts.rated:
        found["unrated"] = "No segment is rated"
    if repairs := facts.count(OPEN_REPAIRS):
        found["open-repairs"] = f"{counted(repairs, 'repair is', 'repairs are')} open"
    return found
