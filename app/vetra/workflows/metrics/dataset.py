"""Exporting ratings and repairs as a data set for quality estimation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from vetra.assessment.ratings import segment_score
from vetra.errors import VetraError
from vetra.formats.mlqe import Assessment, PostEdit, assessment_files, post_editing_files
from vetra.marks import FILTERS, Mark
from vetra.metrics.effort import effort_words, word_tags
from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.saving import save_files
from vetra.wording import counted, listed
from vetra.workflows.metrics.effort import Edit, MeasuredEdit, engine_edits, revisions, with_effort
from vetra.workflows.overview.status import statuses_of
from vetra.workflows.project import Project
from vetra.workflows.ratings.reading import votes_by_version
from vetra.workflows.ratings.rescoring import scales_of
from vetra.workflows.texts import delivery_texts, source_of, versions
from vetra_db.rows import Connection


@dataclass(frozen=True)
class Selection:
    """The bounds are inclusive. Those of DA apply to the ratings, and those of HTER to the edits."""

    lowest_da: float = 0
    highest_da: float = 100
    lowest_hter: float = 0
    highest_hter: float = 1
    pseudo_labels: bool = False


@dataclass(frozen=True)
class DataSet:
    files: list[Path]
    ratings: int
    repairs: int
    pseudo_labels: int

    @property
    def contents(self) -> str:
        sizes = {
            "rated text": self.ratings,
            "repair": self.repairs,
            "pseudo-labelled text": self.pseudo_labels,
        }
        return listed([counted(size, noun) for noun, size in sizes.items() if size])


def export_data_set(
    project: Project,
    deliveries: Sequence[Delivery],
    folder: Path,
    selection: Selection,
    *,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> DataSet:
    by_pair: dict[tuple[str, str], list[Delivery]] = {}
    for delivery in deliveries:
        by_pair.setdefault((_code(delivery.source_lang), _code(delivery.lang)), []).append(delivery)
    files: dict[str, bytes] = {}
    sizes = {"ratings": 0, "train": 0, "pseudo": 0}
    for langs, members in by_pair.items():
        with project.reading() as connection:
            sources = {
                each.source_set_id: source_of(connection, each.source_set_id).texts for each in members
            }
            rated = [
                row for each in members for row in _assessments(connection, each, sources[each.source_set_id])
            ]
            edits = {
                "train": [edit for each in members for edit in revisions(connection, each, each.segment_ids)]
            }
            if selection.pseudo_labels:
                edits["pseudo"] = [edit for each in members for edit in _pseudo_edits(connection, each)]
        if rated := [row for row in rated if selection.lowest_da <= row.mean <= selection.highest_da]:
            files |= assessment_files(langs, "train", rated)
            sizes["ratings"] += len(rated)
        for split, found in edits.items():
            if rows := _post_edits(with_effort(project, found, progress), sources, selection):
                files |= post_editing_files(langs, split, rows)
                sizes[split] += len(rows)
    if not files:
        raise VetraError(
            "There is nothing to export. A data set is made of DA scores, of repairs, or with pseudo-labels "
            "of engine outputs beside accepted segments. Load some of these, or widen the filters."
        )
    save_files({folder / name: data for name, data in files.items()}, overwrite=overwrite)
    return DataSet([folder / name for name in files], *sizes.values())


def _code(lang: str) -> str:
    """The hyphen is taken: it stands between the two languages."""
    return lang.replace("-", "_")


def _assessments(connection: Connection, delivery: Delivery, sources: list[str]) -> Iterator[Assessment]:
    """Every rated version, those since replaced too: they are the bad examples."""
    texts = {version.id: version for version in versions(connection, segment_id=delivery.segment_ids)}
    votes = votes_by_version(connection, list(texts))
    scales = scales_of(connection, {vote.rater for cast in votes.values() for vote in cast})
    for version_id, cast in sorted(votes.items()):
        version, overall = texts[version_id], segment_score(cast, scales)
        yield Assessment(
            sources[version.segment_id - delivery.first_segment_id],
            version.text,
            [vote.score for vote in cast],
            overall.da,
            [segment_score([vote], scales).da_z for vote in cast],
            overall.da_z,
        )


def _pseudo_edits(connection: Connection, delivery: Delivery) -> Iterator[Edit]:
    """Each engine's output, with the accepted translation standing in for its post-edit."""
    texts = delivery_texts(connection, delivery)
    (status,) = statuses_of(connection, [delivery])
    accepted = [
        segment_id
        for segment_id, marks, text in zip(delivery.segment_ids, texts.marks, texts.targets, strict=True)
        if (status.sign_off or marks & (Mark.ACCEPTED | Mark.OK))
        and not (FILTERS["to-repair"].matches(marks) or marks & Mark.SENT)
        and text.strip()
    ]
    for engine in texts.engines:
        yield from engine_edits(connection, delivery, engine, accepted)


def _post_edits(
    measured: list[MeasuredEdit], sources: dict[int, list[str]], selection: Selection
) -> list[PostEdit]:
    rows = []
    for edit, effort in measured:
        if selection.lowest_hter <= effort.hter <= selection.highest_hter:
            source = sources[edit.delivery.source_set_id][edit.line - 1]
            src, mt, pe = (" ".join(effort_words(text)) for text in (source, edit.earlier, edit.later))
            rows.append(PostEdit(src, mt, pe, f"{effort.hter:.6f}", str(word_tags(mt.split(), pe.split()))))
    return rows
