"""Scoring one plain text file against another, without a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vetra.checks.identifier import identify
from vetra.errors import VetraError
from vetra.formats.limits import SEGMENT_CHARACTERS, read_bytes
from vetra.formats.lines import read_lines
from vetra.languages import base_language, require_language
from vetra.metrics.catalogue import Metric
from vetra.metrics.scorer import Counts, Settings
from vetra.metrics.scoring import Job, Score, run_jobs
from vetra.metrics.synonyms import Synonyms
from vetra.metrics.tokens import writing_of
from vetra.progress import Progress, unwatched
from vetra.text import composed
from vetra.wording import counted

_LINES_TO_IDENTIFY = 100


@dataclass(frozen=True)
class FileScores:
    counted: list[tuple[Job, Counts]]
    recomposed_lines: int  # where NFC changed a text, so that other tools' numbers may differ

    def totals(self) -> list[Score]:
        return [job.total(counts) for job, counts in self.counted]

    def by_segment(self) -> list[dict[str, float]]:
        columns = {job.metric.id: job.scorer.segment_scores(counts) for job, counts in self.counted}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def score_files(
    hypothesis: Path,
    reference: Path,
    metrics: Sequence[Metric],
    settings: Settings,
    *,
    lang: str | None = None,
    synonyms: Path | None = None,
    progress: Progress = unwatched,
) -> FileScores:
    hypotheses, references = _aligned_lines(hypothesis, reference)
    writing = writing_of(references, require_language(lang) if lang else None)
    settings = settings._replace(writing=writing._replace(lang=writing.lang or _evident_language(references)))
    if synonyms:
        from vetra.formats.synonym_lists import read_synonyms

        settings = settings._replace(synonyms=Synonyms.of(read_synonyms(synonyms)))
    jobs = [Job(metric, settings, hypotheses, references) for metric in metrics]
    pairs = [] if settings.as_typed else zip(hypotheses, references, strict=True)
    recomposed = sum(composed(found) != found or composed(expected) != expected for found, expected in pairs)
    return FileScores(list(zip(jobs, run_jobs(jobs, progress), strict=True)), recomposed)


def _evident_language(lines: list[str]) -> str | None:
    """It decides only METEOR's stems, and the signature names them."""
    found = identify(" ".join(lines[:: len(lines) // _LINES_TO_IDENTIFY + 1]))
    return next(map(base_language, found), None)


def _aligned_lines(first: Path, second: Path) -> tuple[list[str], list[str]]:
    """Empty lines at the end count only where the other file has text on them."""
    one, other = _lines(first), _lines(second)
    size = max(map(_without_empty_end, (one, other)))
    if not size:
        raise VetraError(f"{first.name} and {second.name} are empty. Give two files with one segment a line.")
    if min(len(one), len(other)) < size:
        raise VetraError(
            f"{first.name} has {counted(len(one), 'line')} and {second.name} has {len(other):,}. "
            "Give two files with the same segments, one a line."
        )
    return one[:size], other[:size]


def _lines(path: Path) -> list[str]:
    lines = list(map(str.rstrip, read_lines(path.name, read_bytes(path))))
    if len(longest := max(lines, key=len, default="")) > SEGMENT_CHARACTERS:
        raise VetraError(
            f"{path.name}, line {lines.index(longest) + 1} is longer than {SEGMENT_CHARACTERS:,} characters. "
            "Put one segment on each line."
        )
    return lines


def _without_empty_end(lines: list[str]) -> int:
    return next((size for size in range(len(lines), 0, -1) if lines[size - 1]), 0)
