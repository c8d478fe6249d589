"""Meaning match, and predictions without ratings, on human translations with planted defects.

    python -m tests.benchmarks.meaning [--every 8]

It takes one passage of NTREX in each language. The thresholds were chosen on lines 1 to 200 of six of them.
"""

from collections import defaultdict

import numpy as np

from tests.benchmarks.estimation_data import cached_embed, parser_with_encoder, unrated
from tests.conftest import SHARED_DATA
from vetra.estimation.borrowing import Borrowed
from vetra.estimation.fallback import shipped_fallback
from vetra.estimation.features import Features
from vetra.estimation.learning import LanguageModel
from vetra.estimation.meaning import Grasp, Meaning
from vetra.estimation.meaning_checks import MISPLACED, judge
from vetra.languages import languages_in_file_name
from vetra.text import composed, word_spans

PASSAGE = slice(1200, 1240)
ROUNDS = 2


def passage(path):
    return [composed(line) for line in path.read_text("utf-8").split("\n")[PASSAGE]]


def damaged(sources, targets, chance):
    """Two neighbours swapped, two lines cut to their first half, and one left in the source's language."""
    targets = list(targets)
    swapped, *halved, copied = 2 * chance.choice(len(targets) // 2, 4, replace=False)
    targets[swapped], targets[swapped + 1] = targets[swapped + 1], targets[swapped]
    for line in halved:
        words = word_spans(targets[line])
        targets[line] = targets[line][: words[(len(words) - 1) // 2].end]
    targets[copied] = sources[copied]
    return targets, {"swapped": [swapped, swapped + 1], "halved": halved, "untranslated": [copied]}


def worst_fifth(evidence, embed):
    fallback = shipped_fallback()
    predicted = LanguageModel([Features(evidence, embed, fallback)], Borrowed([], 0, fallback)).predict(0)
    return np.argsort(predicted)[: len(predicted) // 5]


def try_language(lang, sources, targets, embed, chance, outcomes):
    alarms = {finding.line for finding in judge(Meaning(sources, targets, embed)).findings}
    outcomes["untouched lines with a finding"] += [line in alarms for line in range(len(targets))]
    for _ in range(ROUNDS):
        texts, planted = damaged(sources, targets, chance)
        found = {finding.line: finding.check for finding in judge(Meaning(sources, texts, embed)).findings}
        outcomes["swaps found"].append(MISPLACED in map(found.get, planted["swapped"]))
        outcomes["halved lines found"] += [line in found for line in planted["halved"]]
        for label, encoder in {"with": embed, "without": None}.items():
            worst = worst_fifth(unrated(("en", lang), sources, texts), encoder)
            for kind, lines in planted.items():
                outcomes[f"{kind} lines in the worst fifth, {label} the encoder"] += list(
                    np.isin(lines, worst)
                )


def main():
    parser = parser_with_encoder(__doc__)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth language")
    options = parser.parse_args()
    sources = passage(SHARED_DATA / "ntrex/newstest2019-src.eng.txt")
    files = [path for path in sorted(SHARED_DATA.glob("ntrex/*-ref*.txt")) if ".eng-" not in path.name]
    files, chance = files[:: options.every], np.random.default_rng(0)
    outcomes, unknown = defaultdict(list), []
    with cached_embed(options) as embed:
        for path in files:
            lang, targets = languages_in_file_name(path.name)[1] or "und", passage(path)
            if Meaning(sources, targets, embed).grasp == Grasp.KNOWN:
                try_language(lang, sources, targets, embed, chance, outcomes)
            else:
                unknown.append(path.suffixes[0][1:])
    print(f"known: {len(files) - len(unknown)} of {len(files)}; not {', '.join(unknown)}")
    for name, results in outcomes.items():
        print(f"{name}: {sum(results):,} of {len(results):,} ({np.mean(results):.1%})")


if __name__ == "__main__":
    main()
