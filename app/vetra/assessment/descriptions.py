"""Results in the words that the window, the command line and reports share."""

from vetra.assessment.mqm import Penalty
from vetra.assessment.raters import DegradedTest, Reliability
from vetra.assessment.sampling import CONFIDENCE, Plan, SampleResult, Verdict, chance_of_passing
from vetra.wording import counted, listed

_VERDICT_TITLES = {Verdict.ACCEPT: "Accept", Verdict.REJECT: "Reject", Verdict.SAMPLE_MORE: "Sample more"}
_RELIABILITY_TITLES = {
    Reliability.PASSED: "Passed",
    Reliability.FAILED: "Failed",
    Reliability.TOO_FEW: "Too few to tell",
    Reliability.NOT_TESTED: "No degraded items",
}


def verdict_title(result: SampleResult) -> str:
    is_waiting = result.verdict == Verdict.SAMPLE_MORE and not result.can_grow
    return "Waiting for ratings" if is_waiting else _VERDICT_TITLES[result.verdict]


def describe_plan(plan: Plan) -> str:
    sample = f"{plan.size:,} of {counted(plan.population, 'segment')}"
    if plan.most_defects is None:
        return (
            f"Rate {sample}. Accept if the defect rate is surely {plan.tolerated_rate:.1%} or less, "
            "and reject if it is surely more."
        )
    return (
        f"Rate {sample}. Accept with up to {counted(plan.most_defects, 'defect')} "
        f"(ISO 2859-1, level II, AQL {100 * plan.tolerated_rate:g})."
    )


def describe_risks(plan: Plan) -> str:
    """What a plan can and cannot rule out."""
    rates = [rate for times in (0.5, 1, 2, 4) if (rate := times * plan.tolerated_rate) <= 1]
    chances = [f"{chance_of_passing(plan, rate):.0%} at {100 * rate:.3g}% defects" for rate in rates]
    return f"A delivery's chance of being accepted is {listed(chances)}."


def describe_result(result: SampleResult) -> str:
    found = result.estimate
    if found is None:
        return f"None of the sample's {counted(result.plan.size, 'segment')} is rated yet."
    waiting = result.plan.size - result.rated
    return (
        f"{counted(result.defects, 'defect')} in {result.rated:,} rated. The delivery's defect rate is about "
        f"{found.rate:.1%}, and with {CONFIDENCE:.0%} confidence from {found.low:.1%} to {found.high:.1%}."
        + f" {waiting:,} still to rate."
        * (waiting > 0 and result.verdict == Verdict.SAMPLE_MORE)
    )


def describe_penalty(penalty: Penalty) -> str:
    if not penalty.points:
        return f"No MQM marks in {counted(penalty.words, 'word')}."
    return (
        f"{penalty.per_thousand_words:.1f} MQM points per 1,000 words ({counted(penalty.points, 'point')} in "
        f"{counted(penalty.words, 'word')}), {'within' if penalty.passes else 'over'} the pass mark of "
        f"{penalty.pass_mark:g}."
    )


def describe_degraded_test(test: DegradedTest) -> str:
    title = _RELIABILITY_TITLES[test.reliability]
    if test.p_value is None:
        return title
    p_value = "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.3f}"
    return f"{title} ({p_value}, {counted(test.pairs, 'pair')})"
