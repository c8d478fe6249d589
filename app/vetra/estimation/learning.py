"""What one language's own ratings add to the borrowed prediction: a Gaussian process regression."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, lapack, solve

from vetra.estimation.accuracy import Trial
from vetra.estimation.borrowing import Borrowed, fair_scores
from vetra.estimation.embedding import Floats
from vetra.estimation.features import Evidence, Features
from vetra.estimation.sampling import evenly, in_parts
from vetra.lines import Integers
from vetra.progress import Progress, unwatched

FOLDS = 10
_MOST_RATINGS = 8000  # time grows with the cube of this, and memory with its square
_NOISE = 4.0
_SIGNAL_SHARPNESS = 0.15
_WORDING_ALONE = 0.3
_OPINION_SIZE, _BORROWED_SIZE = 0.7, 1.0


class _Points(NamedTuple):
    signals: Floats
    vectors: Floats
    linear: Floats  # inputs whose effect is a straight line
    borrowed: Floats

    def between(self, start: int, stop: int) -> "_Points":
        return _Points(*(rows[start:stop] for rows in self))


class LanguageModel:
    """For the deliveries of one pair of languages, which it knows by their place in `deliveries`."""

    def __init__(self, deliveries: Sequence[Features], borrowed: Borrowed) -> None:
        self.deliveries, self._borrowed = deliveries, borrowed
        self._taught = _lines_to_learn_from([each.evidence for each in deliveries])
        scores = np.concatenate(
            [fair_scores(each.evidence)[lines] for each, lines in zip(deliveries, self._taught, strict=True)]
        )
        self.ratings = len(scores)
        self._level = borrowed.level.given(scores)
        self._held_out = [np.zeros(0)] * len(deliveries)
        if self.ratings:
            self._fit((scores - self._level.mean) / self._level.deviation)
        self.trials = [
            Trial(self._as_da(held_out), each.evidence.da[lines])
            for each, lines, held_out in zip(deliveries, self._taught, self._held_out, strict=True)
        ]

    def predict(self, delivery: int, progress: Progress = unwatched) -> Floats:
        """Each line's DA. A line that was learned from gets the prediction made without its fold."""
        evidence = self.deliveries[delivery].evidence
        predicted = np.empty(len(evidence.targets))
        others = np.delete(np.arange(len(predicted)), self._taught[delivery])
        for part in in_parts(len(others)):
            if part[0]:
                progress("Predicting", int(part[0]), len(others))
            lines = others[part]
            points = self._points(delivery, lines)
            predicted[lines] = points.borrowed
            if self.ratings:
                predicted[lines] += _likeness(points, self._known) @ self._weights
        predicted[self._taught[delivery]] = self._held_out[delivery]
        # Rated data has next to no missing translations to learn from, and none is needed.
        return np.where(evidence.is_missing, 0, self._as_da(predicted))

    def _as_da(self, deviations: Floats) -> Floats:
        return (self._level.mean + self._level.deviation * deviations).clip(0, 100)

    def _fit(self, scores: Floats) -> None:
        taught = [(index, lines) for index, lines in enumerate(self._taught) if len(lines)]
        parts = (self._points(index, lines[part]) for index, lines in taught for part in in_parts(len(lines)))
        self._known = _Points(*map(np.concatenate, zip(*parts, strict=True)))
        root = _root_of_inverse(self._known)
        self._weights = root @ ((scores - self._known.borrowed).astype(np.float32) @ root)

        # The one inverse gives exactly what refitting without each fold would predict for it.
        held_out = scores.copy()
        folds = _folds([(self.deliveries[index].evidence, lines) for index, lines in taught])
        for fold in np.unique(folds):
            inside = np.flatnonzero(folds == fold)
            rows = root[inside]
            held_out[inside] -= solve(rows @ rows.T, self._weights[inside], assume_a="pos")
        self._held_out = np.split(held_out, np.cumsum([len(lines) for lines in self._taught[:-1]], dtype=int))

    def _points(self, delivery: int, lines: Integers) -> _Points:
        features = self.deliveries[delivery]
        rows = features.rows(lines)
        borrowed = self._borrowed.predict(features.evidence.languages, rows)
        # One level for the language, and one for each delivery: vendors differ.
        levels = np.zeros((len(lines), len(self.deliveries) + 1), np.float32)
        levels[:, [delivery, -1]] = 1
        linear = np.column_stack([rows.opinions * _OPINION_SIZE, borrowed * _BORROWED_SIZE, levels])
        return _Points(rows.signals, rows.vectors, linear, borrowed)


def _likeness(first: _Points, second: _Points) -> Floats:
    """The kernel: a sum of models of the signals, the wording, both together, and the straight lines."""
    signals = first.signals @ second.signals.T
    signals -= (first.signals**2).sum(axis=1)[:, None] / 2
    signals -= (second.signals**2).sum(axis=1) / 2
    signals *= 2 * _SIGNAL_SHARPNESS / first.signals.shape[1]
    np.exp(signals, out=signals)
    likeness = first.vectors @ second.vectors.T
    likeness *= signals + _WORDING_ALONE
    likeness += signals
    likeness += first.linear @ second.linear.T
    return likeness


def _root_of_inverse(points: _Points) -> Floats:
    """R such that R @ R.T inverts the kernel with its noise. It is all done within one matrix."""
    size = len(points.borrowed)
    kernel = np.zeros((size, size), np.float32)
    for part in in_parts(size):
        start, stop = part[0], part[-1] + 1
        kernel[start:stop, :stop] = _likeness(points.between(start, stop), points.between(0, stop))
    kernel[np.diag_indices(size)] += _NOISE
    factor = cholesky(kernel.T, overwrite_a=True, check_finite=False)
    root: Floats = lapack.strtri(factor, overwrite_c=True)[0]
    return root


def _lines_to_learn_from(deliveries: Sequence[Evidence]) -> list[Integers]:
    total = max(sum(len(each.rated) for each in deliveries), _MOST_RATINGS)
    return [evenly(each.rated, len(each.rated) * _MOST_RATINGS // total) for each in deliveries]


def _folds(taught: Sequence[tuple[Evidence, Integers]]) -> Integers:
    """Keeps each source text in one fold, and each document too where there are enough of them."""
    doc_of = {each.sources[line]: each.docs[line] for each, lines in taught for line in lines}
    by_document = len(set(doc_of.values())) >= FOLDS
    fold_of: dict[str, int] = {}
    sources = (each.sources[line] for each, lines in taught for line in lines)
    groups = ((doc_of[source] or source) if by_document else source for source in sources)
    return np.array([fold_of.setdefault(group, len(fold_of) % FOLDS) for group in groups])
