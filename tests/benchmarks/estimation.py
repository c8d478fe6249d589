"""Predicted DA against the z-scores of MLQE-PE's dev rows, by the number of ratings to learn from.

    python -m tests.benchmarks.estimation [--ratings 200 500 1500 7000] [--no-model]

The first run encodes every text, which takes a quarter of an hour of CPU time for 1,500 ratings a pair.
The fallback constants are fitted afresh each time, so that no row counts beyond those that a line names.
"""

import sys
from contextlib import nullcontext

import numpy as np

from tests.benchmarks.estimation_data import DEV_ROWS, cached_embed, delivery, parser_with_encoder
from tests.benchmarks.estimation_fallback import TRAIN_ROWS, examples, fitted_fallback
from tests.estimation.mlqe_pe import PAIRS, read_rows
from vetra.estimation.accuracy import Trial, accuracy
from vetra.estimation.borrowing import Borrowed
from vetra.estimation.features import Features
from vetra.estimation.learning import LanguageModel

TARGETS = {"mean": 0.61, "ro-en": 0.84, "en-de": 0.30}


class Trials:
    def __init__(self, embed):
        self._embed, self._examples = embed, {}

    def fallback(self, pairs, ratings):
        for pair in pairs:
            if (pair, ratings) not in self._examples:
                self._examples[pair, ratings] = examples(delivery(pair, ratings), self._embed)
        chosen = [self._examples[pair, ratings] for pair in pairs]
        return fitted_fallback([delivery(pair, ratings) for pair in pairs], chosen, chosen)

    def together(self, ratings):
        """One project with this many ratings in each pair."""
        fallback = self.fallback(PAIRS, ratings)
        features = [Features(delivery(pair, ratings), self._embed, fallback) for pair in PAIRS]
        borrowed = Borrowed(features, len(features), fallback)
        return [LanguageModel([each], borrowed).predict(0) for each in features]

    def alone(self, pair, ratings, lenders=()):
        """A project in a language that the fallback was not fitted on."""
        fallback = self.fallback([other for other in PAIRS if other != pair], TRAIN_ROWS)
        others = [Features(delivery(other, TRAIN_ROWS), self._embed, fallback) for other in lenders]
        features = Features(delivery(pair, ratings), self._embed, fallback)
        return LanguageModel([features], Borrowed(others, len(others), fallback)).predict(0)


def report(label, predictions):
    pearsons, figures = {}, []
    for pair, predicted in zip(PAIRS, predictions, strict=True):
        da, z = np.array([(row.da, row.z) for row in read_rows(pair, "dev")]).T
        pearsons[pair] = np.corrcoef(predicted[:DEV_ROWS], z)[0, 1]
        found = accuracy([Trial(predicted[:DEV_ROWS], da)], 50)
        figures.append((found.mae, found.rmse, found.share_of_defects_in_worst_fifth))
    pearsons["mean"] = np.mean(list(pearsons.values()))
    mae, rmse, share = np.mean(figures, axis=0)
    cells = [
        label,
        *(f"{each:.3f}" for each in pearsons.values()),
        f"{mae:.1f}",
        f"{rmse:.1f}",
        f"{share:.0%}",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return pearsons


def main():
    parser = parser_with_encoder(__doc__)
    parser.add_argument("--ratings", type=int, nargs="*", default=[1500], help="in each of the seven pairs")
    parser.add_argument(
        "--alone", type=int, nargs="*", default=[], help="in one pair, with none in the others"
    )
    parser.add_argument("--borrowed", action="store_true", help="none in one pair, 1,500 in each other")
    parser.add_argument("--no-model", action="store_true")
    options = parser.parse_args()
    print("|", " | ".join(["Ratings", *PAIRS, "Mean", "MAE", "RMSE", "Defects in worst fifth"]), "|")
    missed = []
    with nullcontext() if options.no_model else cached_embed(options) as embed:
        trials = Trials(embed)
        for ratings in options.alone:
            report(f"{ratings:,} in this pair alone", [trials.alone(pair, ratings) for pair in PAIRS])
        if options.borrowed:
            predictions = [trials.alone(pair, 0, [each for each in PAIRS if each != pair]) for pair in PAIRS]
            report("Only in the other pairs", predictions)
        for ratings in options.ratings:
            pearsons = report(f"{ratings:,} in each pair", trials.together(ratings))
            if embed and ratings == 1500:
                missed = [name for name, target in TARGETS.items() if pearsons[name] < target]
    sys.exit(f"Below target: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
