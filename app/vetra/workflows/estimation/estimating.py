"""Predicting the DA of every segment. The project changes only at the end, in one transaction."""

import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from vetra.estimation.accuracy import accuracy
from vetra.estimation.basis import Basis
from vetra.estimation.borrowing import MOST_LENDERS, Borrowed
from vetra.estimation.encoders import Model
from vetra.estimation.fallback import shipped_fallback
from vetra.estimation.features import Features
from vetra.estimation.learning import LanguageModel
from vetra.estimation.meaning import Grasp
from vetra.estimation.meaning_checks import judge
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.text import composed
from vetra.workflows.estimation.cache import EmbeddingCache, cache_path, opened_cache
from vetra.workflows.estimation.evidence import evidence_of, languages_of
from vetra.workflows.estimation.storing import Outcome, store_outcomes
from vetra.workflows.project import Project
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import all_deliveries, delivery_texts, each_delivery_texts, require_deliveries
from vetra_db.queries.texts import segments_having
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.texts import segment


class Estimated(NamedTuple):
    deliveries: list[Delivery]
    texts_encoded: int


def estimate(
    project: Project,
    delivery_name: str | None = None,
    model: Model | None = None,
    *,
    progress: Progress = unwatched,
) -> Estimated:
    """For one delivery or all, with or without an encoder. It learns from the ratings of all of them."""
    wanted = require_deliveries(project, delivery_name)
    opened = opened_cache(cache_path(project.path), model, progress) if model else nullcontext()
    with opened as cache:
        if cache:
            cache.fill(_texts(project, wanted))
        with project.reading() as connection:
            outcomes = list(_Run(connection, cache, progress).outcomes(wanted))
    store_outcomes(project, outcomes)
    return Estimated(wanted, cache.encoded if cache else 0)


def _texts(project: Project, deliveries: Sequence[Delivery]) -> Iterator[str]:
    with project.reading() as connection:
        for texts in each_delivery_texts(connection, deliveries):
            yield from map(composed, [*texts.source.texts, *texts.targets])


class _Run:
    def __init__(self, connection: Connection, cache: EmbeddingCache | None, progress: Progress) -> None:
        self._connection, self._cache, self._progress = connection, cache, progress
        self._fallback = shipped_fallback()
        self._ratings = {
            delivery: count
            for delivery in all_deliveries(connection)
            if (count := len(segments_having(connection, "da", delivery.segment_ids)))
        }

    def outcomes(self, wanted: Sequence[Delivery]) -> Iterator[Outcome]:
        borrowed = self._borrowed({languages_of(delivery) for delivery in wanted})
        done = 0
        for languages in dict.fromkeys(map(languages_of, wanted)):
            self._progress("Predicting", done, len(wanted))
            related = [
                each for each in dict.fromkeys([*self._ratings, *wanted]) if languages_of(each) == languages
            ]
            model = LanguageModel([self._features(delivery) for delivery in related], borrowed)
            for delivery in filter(wanted.__contains__, related):
                yield self._outcome(delivery, model, related.index(delivery), borrowed.ratings_for(languages))
                done += 1
                self._progress("Predicting", done, len(wanted))

    def _borrowed(self, wanted: set[tuple[str, str]]) -> Borrowed:
        lenders = sorted(self._ratings, key=lambda delivery: -self._ratings[delivery])[:MOST_LENDERS]
        # A language borrows nothing from itself.
        if len(wanted | set(map(languages_of, lenders))) == 1:
            lenders = []

        def each_lender() -> Iterator[Features]:
            for done, delivery in enumerate(lenders):
                self._progress("Reading the ratings", done, len(lenders))
                yield self._features(delivery)

        return Borrowed(each_lender(), len(lenders), self._fallback)

    def _features(self, delivery: Delivery) -> Features:
        evidence = evidence_of(self._connection, delivery_texts(self._connection, delivery))
        return Features(evidence, self._cache.embed if self._cache else None, self._fallback)

    def _outcome(
        self, delivery: Delivery, model: LanguageModel, place: int, borrowed_ratings: int
    ) -> Outcome:
        suspect_below = settings_of(self._connection).suspect_below
        own_accuracy = accuracy([model.trials[place]], suspect_below)
        meaning = model.deliveries[place].meaning
        basis = Basis(
            made_at=int(time.time()),
            model=self._cache.model.title if self._cache else None,
            grasp=meaning.grasp if meaning else None,
            ratings=self._ratings.get(delivery, 0),
            language_ratings=model.ratings,
            borrowed_ratings=borrowed_ratings,
            accuracy=own_accuracy or accuracy(model.trials, suspect_below),
            tested_on_language=own_accuracy is None,
        )
        predicted = model.predict(place, self._progress)
        if not basis.orders:
            # With one value for all, nothing that sorts by the prediction can be misled by it.
            predicted = np.full_like(predicted, predicted.mean())
        (version_ids,) = fetch_columns(self._connection, segment, ["version_id"], id=delivery.segment_ids)
        judged = judge(meaning) if meaning and meaning.grasp == Grasp.KNOWN else None
        return Outcome(delivery, version_ids, basis, predicted, judged)
