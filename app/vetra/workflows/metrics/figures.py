"""A delivery's scores against another text, as a whole and for each document."""

from collections.abc import Sequence
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.metrics.catalogue import Metric
from vetra.metrics.comparands import Comparand
from vetra.metrics.scoring import Job, Score
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.workflows.metrics.counting import count, settings_for
from vetra.workflows.metrics.pairs import pairs_of, title_of
from vetra.workflows.project import Project
from vetra.workflows.texts import source_of


class Document(NamedTuple):
    name: str
    segments: int
    scores: dict[str, float]  # by the metric's id


class Figures(NamedTuple):
    title: str
    totals: list[Score]
    documents: list[Document]  # empty without document ids


def compare(
    project: Project,
    delivery: Delivery,
    comparand: Comparand,
    metrics: Sequence[Metric],
    *,
    progress: Progress = unwatched,
) -> Figures:
    with project.reading() as connection:
        pairs = pairs_of(connection, delivery, comparand)
        other = title_of(connection, comparand)
        settings = settings_for(connection, delivery)
        docs = source_of(connection, delivery.source_set_id).docs
    if not pairs.targets:
        raise VetraError(
            f"No segment of {delivery.name} has such a text to be compared with. "
            "A segment has a previous version once it has been repaired or corrected."
        )
    rows_by_document: dict[str, list[int]] = {}
    if any(docs):
        for row, segment_id in enumerate(pairs.segment_ids):
            rows_by_document.setdefault(docs[segment_id - delivery.first_segment_id] or "", []).append(row)
    jobs = [Job(metric, settings, pairs.others, pairs.targets) for metric in metrics]
    counted = list(zip(jobs, count(project, jobs, progress), strict=True))
    documents = [
        Document(
            doc, len(rows), {job.metric.id: job.scorer.corpus_score(counts[rows]) for job, counts in counted}
        )
        for doc, rows in rows_by_document.items()
    ]
    return Figures(
        f"{other} against {delivery.name}", [job.total(counts) for job, counts in counted], documents
    )
