"""Fits the constants in vetra_resources/estimation.json on MLQE-PE's training rows. Needs LaBSE.

python -m tests.benchmarks.estimation_fallback
"""

import json

import numpy as np

from tests.benchmarks.estimation_data import cached_embed, delivery, parser_with_encoder
from tests.estimation.mlqe_pe import PAIRS
from vetra.estimation.fallback import FILE, Fallback
from vetra.estimation.features import Features

TRAIN_ROWS = 1500
PENALTY = 20
NOTHING_ASSUMED = Fallback(0, 0, {}, {})


def examples(evidence, embed):
    """The names of the inputs, their values, and the z-scores in standard deviations of the pair."""
    features = Features(evidence, embed, NOTHING_ASSUMED)
    rows, z = features.rows(evidence.rated), evidence.da_z[evidence.rated]
    inputs = np.hstack([rows.signals, rows.opinions])
    return features.names, inputs - inputs.mean(axis=0), (z - z.mean()) / z.std()


def fitted_weights(examples_by_pair):
    names, inputs, scores = zip(*examples_by_pair, strict=True)
    inputs, scores = np.vstack(inputs), np.concatenate(scores)
    weights = np.linalg.solve(inputs.T @ inputs + PENALTY * np.eye(inputs.shape[1]), scores @ inputs)
    return {name: round(float(weight), 4) for name, weight in zip(names[0], weights, strict=True)}


def fitted_fallback(deliveries, with_meaning, without_meaning):
    scores = [each.da[each.rated] for each in deliveries]
    return Fallback(
        round(float(np.mean([each.mean() for each in scores])), 1),
        round(float(np.mean([each.std() for each in scores])), 1),
        fitted_weights(with_meaning),
        fitted_weights(without_meaning),
    )


if __name__ == "__main__":
    deliveries = [delivery(pair, TRAIN_ROWS) for pair in PAIRS]
    with cached_embed(parser_with_encoder(__doc__).parse_args()) as embed:
        both = [[examples(each, encoder) for each in deliveries] for encoder in (embed, None)]
    FILE.write_text(json.dumps(fitted_fallback(deliveries, *both)._asdict(), indent=2) + "\n", "utf-8")
