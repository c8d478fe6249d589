"""Accuracy of post-edit detection, each study screened with constants that were fitted without it.

    python -m tests.benchmarks.postedit_accuracy [SEED]

For every post-edited engine of every study, a delivery is put together in four ways and screened against
several panels of engines. Rates are means over studies.
"""

import random
import sys
from collections import defaultdict
from dataclasses import replace
from statistics import mean

import numpy as np

from tests.benchmarks.postedit_fit import examples_of, fit
from tests.benchmarks.postedit_studies import all_studies, texts_in, wmt_references
from tests.text_files import lines_of
from vetra.postedit.screening import Work, screen

MEASURES = (
    "runs found",
    "scattered found",
    "false alarms",
    "caught",
    "engine named",
    "honest accused",
    "in interval",
)


def mixes(docs, chance):
    chosen = chance.sample(sorted(set(docs)), round(len(set(docs)) / 3))
    return {
        "honest": [False] * len(docs),
        "scattered": [chance.random() < 0.2 for _ in docs],
        "documents": [doc in chosen for doc in docs],
        "whole": [True] * len(docs),
    }


def trials(study, chance):
    """The setting, the work, the engines, the one that was edited, the kind of mix, and the truth."""
    for edited_from, edits in study.post_edited.items():
        others = chance.sample(sorted(set(study.engines) - {edited_from}), len(study.engines) - 1)
        for mix, truth in mixes(study.docs, chance).items():
            own = chance.choice(list(study.from_scratch.values()))
            targets = [edit if edited else text for edit, text, edited in zip(edits, own, truth, strict=True)]
            work = Work(study.sources, targets, study.docs)
            settings = {"one engine": (work, [edited_from])}
            if others:
                settings |= {
                    "two engines": (work, [edited_from, others[0]]),
                    "three engines": (work, [edited_from, *others[:2]]),
                    "three, no document ids": (replace(work, docs=None), [edited_from, *others[:2]]),
                    "three, not the one used": (work, others[:3]),
                }
            for setting, (given, panel) in settings.items():
                yield (
                    setting,
                    given,
                    {name: study.engines[name] for name in panel},
                    edited_from,
                    mix,
                    np.array(truth),
                )


def outcomes(found, edited_from, mix, truth):
    summary = found.summary
    yield "false alarms", found.flagged[~truth]
    yield "scattered found" if mix == "scattered" else "runs found", found.flagged[truth]
    yield "in interval", [summary.low - 0.01 <= truth.mean() <= summary.high + 0.01]
    if mix == "honest":
        yield "honest accused", [summary.verdict.accuses]
    elif mix != "scattered":
        yield "caught", [summary.verdict.accuses]
        yield "engine named", [summary.engine == edited_from]


def print_rates(results):
    print(f"{'':26}" + "".join(f"{measure:>17}" for measure in MEASURES))
    for setting, by_measure in results.items():
        rates = [mean(np.mean(hits) for hits in by_measure[measure].values()) for measure in MEASURES]
        print(f"{setting:26}" + "".join(f"{rate:>17.1%}" for rate in rates))


def print_calibration(probabilities, truths):
    print("\nWith three engines, of the segments given a probability of")
    for low, high in (0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.001):
        inside = (probabilities >= low) & (probabilities < high)
        print(f"  {low:.0%} to {high:.0%}: {truths[inside].mean():.1%} of {inside.sum():,} were post-edited")


def print_wmt(model_without):
    print()
    for folder, name, engine in wmt_references():
        work = Work(lines_of(folder / "source.txt"), lines_of(folder / f"{name}.txt"))
        found = screen(work, texts_in(folder / "mt"), model=model_without(folder.name))
        summary = found.summary
        print(
            f"{folder.name} {name}: expected {engine}; {summary.headline}, {summary.interval}, "
            f"{found.flagged.mean():.1%} flagged"
        )


def main(seed=0):
    studies = list(all_studies())
    examples = [example for study in studies for example in examples_of(study)]

    def model_without(name):
        return fit([example for example in examples if example.study != name])

    results, calibration = defaultdict(lambda: defaultdict(lambda: defaultdict(list))), []
    for study in (each for each in studies if each.two_sided):
        model = model_without(study.name)
        for setting, work, engines, *facts, truth in trials(study, random.Random(f"{study.name} {seed}")):
            found = screen(work, engines, model=model)
            for measure, hits in outcomes(found, *facts, truth):
                results[setting][measure][study.name].extend(hits)
            if setting == "three engines":
                calibration.append([found.probabilities, truth])
    print_rates(results)
    print_calibration(*np.hstack(calibration))
    print_wmt(model_without)


if __name__ == "__main__":
    main(*sys.argv[1:])
