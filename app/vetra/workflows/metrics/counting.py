"""Running metrics on a project's texts. What the slow ones count is kept in the project."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b

import numpy as np

from vetra.errors import VetraError
from vetra.languages import base_language
from vetra.metrics.scorer import Counts, Settings
from vetra.metrics.scoring import Job, run_jobs
from vetra.metrics.synonyms import Synonyms
from vetra.metrics.tokens import writing_for
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.workflows.project import Project
from vetra_db.queries.measures import put
from vetra_db.rows import Connection, fetch_columns, fetch_one
from vetra_db.tables.measures import kept_counts, synonym_list


def settings_for(connection: Connection, delivery: Delivery) -> Settings:
    synonyms = fetch_one(connection, synonym_list, lang=base_language(delivery.lang))
    return Settings(
        writing_for(delivery.lang, delivery.script), Synonyms(synonyms.text) if synonyms else None
    )


def count(project: Project, jobs: Sequence[Job], progress: Progress = unwatched) -> list[Counts]:
    digests = {number: _digests(job) for number, job in enumerate(jobs) if job.metric.slow}
    with project.reading() as connection:
        wanted = [digest for each in digests.values() for digest in each]
        kept = dict(
            zip(*fetch_columns(connection, kept_counts, ["digest", "counts"], digest=wanted), strict=True)
        )
    missing = {
        number: [at for at, digest in enumerate(each) if digest not in kept]
        for number, each in digests.items()
    }
    to_run = [job.only(missing[number]) if number in missing else job for number, job in enumerate(jobs)]
    counts = run_jobs(to_run, progress)
    fresh = {
        digests[number][at]: row.tobytes()
        for number, places in missing.items()
        for at, row in zip(places, counts[number], strict=True)
    }
    _keep(project, fresh)
    kept |= fresh
    for number, each in digests.items():
        if each:
            counts[number] = np.frombuffer(b"".join(map(kept.__getitem__, each))).reshape(len(each), -1)
    return counts


def _digests(job: Job) -> list[str]:
    method = f"{job.metric.id}|{job.signature}"
    return [
        blake2b(f"{method}|{len(found)}|{found}{expected}".encode(), digest_size=12).hexdigest()
        for found, expected in zip(job.hypotheses, job.references, strict=True)
    ]


def _keep(project: Project, counts: dict[str, bytes]) -> None:
    if counts:
        # The figures are no less right for a project that is read-only or busy.
        with suppress(VetraError), project.writing_outside_history() as connection:
            put(connection, kept_counts, digest=list(counts), counts=list(counts.values()))
