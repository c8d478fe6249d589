"""Fits the constants of post-edit detection on public studies, and writes them to postedit.json.

    python -m tests.benchmarks.postedit_fit

postedit_accuracy.py measures the result, leaving out one study at a time.
"""

import json
import random
from collections import Counter
from dataclasses import asdict, dataclass, replace

import numpy as np

from tests.benchmarks.postedit_studies import all_studies
from vetra.postedit.features import (
    SHORTEST_EVIDENCE,
    Comparison,
    compare,
    features_alone,
    features_among_rivals,
)
from vetra.postedit.letters import bare
from vetra.postedit.model import CELL_SHAPE, CELLS, FITTED, Model, cells_of
from vetra.postedit.panel import MOST_RIVALS, likeness

# A study that has only one kind of translation cannot tell that kind from its language and subject.
ONE_SIDED_WEIGHT = 0.3
RIDGE = 1e-3
LEVELS = np.linspace(-3, 3, 121)
BORDER_SPREADS, BORDER_MARGIN = 1.5, 0.25


@dataclass(frozen=True)
class Example:
    """One whole translation of known origin, beside one suspect and some rivals."""

    study: str
    two_sided: bool
    post_edited: bool
    seen: Comparison

    @property
    def has_rivals(self):
        return bool(self.seen.rivals)

    @property
    def usable(self):
        return np.isfinite(self.seen.likeness) & (self.seen.length >= SHORTEST_EVIDENCE)


def examples_of(study):
    chance = random.Random(study.name)
    sources = bare(study.sources)
    engines = {name: bare(texts) for name, texts in study.engines.items()}
    for suspect in engines:
        others = sorted(set(engines) - {suspect})
        translations = [(False, texts) for texts in study.from_scratch.values()]
        translations += [(True, texts) for name, texts in study.post_edited.items() if name == suspect]
        for count in range(min(MOST_RIVALS, len(others)) + 1):
            outputs = {name: engines[name] for name in [suspect, *chance.sample(others, count)]}
            for post_edited, texts in translations:
                targets = bare(texts)
                alike = {name: likeness(targets, output) for name, output in outputs.items()}
                seen = compare(sources, targets, outputs, alike)[suspect]
                yield Example(study.name, study.two_sided, post_edited, seen)


def importance(examples):
    """Every study counts alike, however many engines it has, and so do the two kinds of translation."""
    sizes = Counter((each.study, each.post_edited, each.has_rivals) for each in examples)
    weights = np.array(
        [
            (1 if each.two_sided else ONE_SIDED_WEIGHT) / sizes[each.study, each.post_edited, each.has_rivals]
            for each in examples
        ]
    )
    kinds = np.array([each.post_edited for each in examples], int)
    return weights / np.bincount(kinds, weights)[kinds] / 2


def fit_weights(examples, features):
    """Logistic regression, by Newton's method."""
    tables = [features(each.seen)[each.usable] for each in examples]
    sizes = np.array([len(table) for table in tables])
    rows = np.concatenate(tables, dtype=float)
    truths = np.repeat([each.post_edited for each in examples], sizes)
    shares = np.repeat(importance(examples) / sizes, sizes)
    ridge = RIDGE * np.diag(rows.var(axis=0))
    weights = np.zeros(rows.shape[1])
    for _ in range(8):
        guesses = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (shares * guesses * (1 - guesses))) @ rows + ridge
        weights -= np.linalg.solve(curvature, rows.T @ (shares * (guesses - truths)) + ridge @ weights)
    return weights


def histogram(model, example):
    cells = cells_of(model.scores(example.seen), example.seen.length, example.seen.rival_count)
    return np.bincount(cells[example.usable], minlength=CELLS) / example.usable.sum()


def fit_base(model, examples):
    """The base distribution of scores and each example's level, each fitted in turn to the other."""
    observed = np.array([histogram(model, each) for each in examples])
    class_sizes = (
        observed.reshape(len(examples), -1, CELL_SHAPE[-1]).sum(axis=2).repeat(CELL_SHAPE[-1], axis=1)
    )
    kinds, weights = np.array([each.post_edited for each in examples], int), importance(examples)
    middle = len(LEVELS) // 2
    places = np.full(len(examples), middle)
    for step in range(20):
        chances = model.chances(LEVELS)
        if step:
            places = (observed @ np.log(chances).T).argmax(axis=1)
            places += middle - round(places[kinds == 0].mean())
        expected = chances[places] * class_sizes
        base = (model.base * (weights @ observed + 1e-5) / (weights @ expected)).reshape(CELL_SHAPE)
        model = replace(model, base=(base / base.sum(axis=-1, keepdims=True)).ravel())
    return model, LEVELS[places]


def fit(examples):
    model = Model(
        fit_weights([each for each in examples if not each.has_rivals], features_alone),
        fit_weights([each for each in examples if each.has_rivals], features_among_rivals),
        base=np.ones(CELLS),
        borders=np.zeros(2),
    )
    model, levels = fit_base(model, examples)
    weights = importance(examples)
    post_edited, has_rivals = np.array([(each.post_edited, each.has_rivals) for each in examples]).T
    groups = ~post_edited & ~has_rivals, ~post_edited & has_rivals
    return replace(model, borders=np.array([border(levels[group], weights[group]) for group in groups]))


def border(honest_levels, weights):
    """The more honest translations differ among themselves, the further off post-editing must lie."""
    spread = np.sqrt(np.cov(honest_levels, aweights=weights))
    return np.average(honest_levels, weights=weights) + BORDER_SPREADS * spread + BORDER_MARGIN


def main():
    model = fit([example for study in all_studies() for example in examples_of(study)])
    rounded = np.vectorize(lambda value: float(f"{value:.4g}"))
    lines = [f'  "{name}": {json.dumps(rounded(values).tolist())}' for name, values in asdict(model).items()]
    FITTED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(f"Wrote {FITTED}")


if __name__ == "__main__":
    main()
