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
from vetra.postedit.features import SHORTEST_EVIDENCE, Comparison, compare
from vetra.postedit.letters import bare
from vetra.postedit.model import CELL_SHAPE, CELLS, FEATURES, FITTED, Model, cells_of, panels_of
from vetra.postedit.panel import MOST_RIVALS, likeness
from vetra.text import word_spans

# A study that has only one kind of translation cannot tell that kind from its language and subject.
ONE_SIDED_WEIGHT = 0.3
RIDGE = 1e-3
LEVELS = np.linspace(-3, 3, 121)
BORDER_SPREADS, BORDER_MARGIN = 1.5, 0.25
CONSENSUS_SPREADS = 3


@dataclass(frozen=True)
class Example:
    """One whole translation of known origin, beside one suspect and some rivals."""

    study: str
    two_sided: bool
    post_edited: bool
    seen: Comparison

    @property
    def panel(self):
        return int(panels_of(self.seen.rival_count).max())

    @property
    def usable(self):
        has_outputs = np.isfinite(self.seen.likeness) & (panels_of(self.seen.rival_count) == self.panel)
        return has_outputs & (self.seen.length >= SHORTEST_EVIDENCE)


def examples_of(study):
    chance = random.Random(study.name)
    sources = bare(study.sources)
    engines = {name: bare(texts) for name, texts in study.engines.items()}
    for suspect in engines:
        others = sorted(set(engines) - {suspect})
        translations = [(False, texts) for texts in study.from_scratch.values()]
        translations += [(True, texts) for name, texts in study.post_edited.items() if name == suspect]
        sizes = range(min(MOST_RIVALS, len(others)) + 1)
        panels = [{name: engines[name] for name in chance.sample(others, size)} for size in sizes]
        if others:
            poor, *rest = chance.sample(others, len(others))
            with_poor = {poor: bare(spoiled(study.engines[poor], chance))}
            panels += [with_poor, with_poor | {name: engines[name] for name in rest[:1]}]
        for panel in panels:
            outputs = {suspect: engines[suspect], **panel}
            for post_edited, texts in translations:
                targets = bare(texts)
                alike = {name: likeness(targets, output) for name, output in outputs.items()}
                seen = compare(sources, targets, outputs, alike)[suspect]
                yield Example(study.name, study.two_sided, post_edited, seen)


def spoiled(texts, chance):
    """A poor engine, made from a good one. Beside it any good engine stands out, which must accuse nobody."""
    share = chance.uniform(0.1, 0.4)
    words = [[text[start:end] for start, end in word_spans(text)] for text in texts]
    stock = [word for line in words for word in line]
    return [
        " ".join(chance.choice(stock) if chance.random() < share else word for word in line) for line in words
    ]


def importance(examples):
    """Every study counts alike, however many engines it has, and so do the two kinds of translation."""
    sizes = Counter((each.study, each.post_edited, each.panel) for each in examples)
    weights = np.array(
        [
            (1 if each.two_sided else ONE_SIDED_WEIGHT) / sizes[each.study, each.post_edited, each.panel]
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
            places = places + middle - round(places[kinds == 0].mean())
        expected = chances[places] * class_sizes
        base = (model.base * (weights @ observed + 1e-5) / (weights @ expected)).reshape(CELL_SHAPE)
        model = replace(model, base=(base / base.sum(axis=-1, keepdims=True)).ravel())
    return model, LEVELS[places]


def fit(examples):
    weights = [
        fit_weights([each for each in examples if each.panel == panel], features)
        for panel, features in enumerate(FEATURES)
    ]
    unfinished = Model(tuple(weights), np.ones(CELLS), np.empty(0), consensus_border(examples))
    model, levels = fit_base(unfinished, examples)
    post_edited, panels = np.array([(each.post_edited, each.panel) for each in examples]).T
    honest = [(post_edited == 0) & (panels == panel) for panel in range(len(FEATURES))]
    return replace(
        model, borders=np.array([border(levels[each], importance(examples)[each]) for each in honest])
    )


def border(honest_levels, weights):
    """The more honest translations differ among themselves, the further off post-editing must lie."""
    spread = np.sqrt(np.cov(honest_levels, aweights=weights))
    return np.average(honest_levels, weights=weights) + BORDER_SPREADS * spread + BORDER_MARGIN


def consensus_border(examples):
    """Well above what honest translations keep. Post-edits have no say in it."""
    honest = [each for each in examples if not each.post_edited and each.seen.agreed_kept.any()]
    kept, dropped = np.transpose(
        [(each.seen.agreed_kept.sum(), each.seen.agreed_dropped.sum()) for each in honest]
    )
    shares = kept / (kept + dropped)
    sizes = Counter(each.study for each in honest)
    weights = [1 / sizes[each.study] for each in honest]
    spread = np.sqrt(np.cov(shares, aweights=weights))
    return np.average(shares, weights=weights) + CONSENSUS_SPREADS * spread


def rounded(values):
    return float(f"{values:.4g}") if np.isscalar(values) else [rounded(value) for value in values]


def main():
    model = fit([example for study in all_studies() for example in examples_of(study)])
    lines = [
        f'  "{name}": {json.dumps(rounded(values), allow_nan=False)}'
        for name, values in asdict(model).items()
    ]
    FITTED.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(f"Wrote {FITTED}")


if __name__ == "__main__":
    main()
