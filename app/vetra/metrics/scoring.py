"""Running metrics over many pairs of texts."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from vetra.metrics.catalogue import Metric, scorer_for
from vetra.metrics.scorer import Counts, Scorer, Settings
from vetra.parallel import run_all
from vetra.progress import Progress, unwatched
from vetra.text import composed

_SECONDS_WORTH_SHARING = 1.5
_CHARACTERS_A_PAIR = 250
_CHARACTERS_A_STEP = 100_000  # its arrays stay in the processor's cache
_PAIRS_A_NEURAL_STEP = 64


class Score(NamedTuple):
    metric: Metric
    score: float
    signature: str
    segments: int
    segment_mean: float | None  # for the metrics that other tools average


class Job(NamedTuple):
    """One metric, to be run over pairs of texts."""

    metric: Metric
    settings: Settings
    hypotheses: Sequence[str]
    references: Sequence[str]

    @property
    def scorer(self) -> Scorer:
        return scorer_for(self.metric.id, self.settings)

    @property
    def signature(self) -> str:
        return self.scorer.signature + ("" if self.settings.as_typed else "|unicode:nfc")

    @property
    def segment_signature(self) -> str:
        """That of a single segment's score, for which BLEU goes by its effective order."""
        return self.signature.replace("eff:no", "eff:yes")

    def only(self, indexes: Sequence[int]) -> "Job":
        return self._replace(
            hypotheses=[self.hypotheses[at] for at in indexes],
            references=[self.references[at] for at in indexes],
        )

    def total(self, counts: Counts) -> Score:
        mean = float(np.mean(self.scorer.segment_scores(counts))) if self.metric.often_averaged else None
        return Score(self.metric, self.scorer.corpus_score(counts), self.signature, len(counts), mean)


def run_jobs(jobs: Sequence[Job], progress: Progress = unwatched) -> list[Counts]:
    """Each job's counts, made on all cores where that pays."""
    steps = [(number, step) for number, job in enumerate(jobs) for step in _steps(job)]
    # A model uses all cores by itself, and is too big to load in each process.
    share = sum(map(_seconds, jobs)) > _SECONDS_WORTH_SHARING and not any(
        job.metric.needs_model for job in jobs
    )
    results = run_all((partial(_count, step) for _, step in steps), in_parallel=share)
    counted: list[list[Counts]] = [[] for _ in jobs]
    done, total = 0, sum(len(job.references) for job in jobs)
    for (number, step), counts in zip(steps, results, strict=True):
        counted[number].append(counts)
        progress(f"Computing {step.metric.name}", done := done + len(counts), total)
    return [np.vstack(parts) if parts else np.empty((0, 0)) for parts in counted]


def _seconds(job: Job) -> float:
    characters = sum(map(len, job.hypotheses)) + sum(map(len, job.references))
    return characters / _CHARACTERS_A_PAIR / job.metric.pairs_per_second


def _steps(job: Job) -> Iterator[Job]:
    """Cut by size, so that a step takes about the same time and memory for paragraphs as for headlines."""
    metric, settings, hypotheses, references = job
    most = _PAIRS_A_NEURAL_STEP * _CHARACTERS_A_PAIR if metric.needs_model else _CHARACTERS_A_STEP
    start = size = 0
    for end, (hypothesis, reference) in enumerate(zip(hypotheses, references, strict=True), start=1):
        size += len(hypothesis) + len(reference) + 1
        if size >= most or end == len(hypotheses):
            yield Job(metric, settings, hypotheses[start:end], references[start:end])
            start, size = end, 0


def _count(job: Job) -> Counts:
    if job.settings.as_typed:
        return job.scorer.count(job.hypotheses, job.references)
    return job.scorer.count(list(map(composed, job.hypotheses)), list(map(composed, job.references)))
