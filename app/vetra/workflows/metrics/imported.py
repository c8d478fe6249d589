"""Scores that COMET, BLEURT and the like gave a delivery's segments."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import numpy as np

from vetra.errors import VetraError
from vetra.formats.limits import read_bytes
from vetra.formats.metric_output import MetricOutput, SystemScores, read_metric_output
from vetra.formats.values import SkippedRow
from vetra.metrics.correlation import percentiles
from vetra.model import Delivery
from vetra.text import folded, squeezed
from vetra.wording import counted, listed
from vetra.workflows.project import Project
from vetra.workflows.texts import delivery_texts, versions
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch_columns, fetch_one
from vetra_db.tables.measures import measure, measure_signature, measure_value
from vetra_db.tables.texts import version

_KEY_PREFIX = "imported-"
_DECIMALS = 4
_NAMES_IN_FILE_NAMES = {
    "kiwi": "COMET-src",
    "comet-src": "COMET-src",
    "comet-qe": "COMET-src",
    "bleurt": "BLEURT",
    "comet": "COMET",
}


@dataclass(frozen=True)
class ImportedScores:
    key: str
    title: str
    segments: int
    skipped: list[SkippedRow]


@dataclass(frozen=True)
class ScoreFile:
    """What an import would take a file for."""

    title: str
    systems: list[str]
    own_system: str | None


def look_into(path: Path, delivery: Delivery) -> ScoreFile:
    output = read_metric_output(path.name, read_bytes(path))
    own = _find_system(output, delivery, None)
    return ScoreFile(
        _title(path, output), [each.system for each in output.systems], own.system if own else None
    )


def is_imported(key: str) -> bool:
    return key.startswith(_KEY_PREFIX)


def import_metric_scores(
    project: Project,
    delivery: Delivery,
    path: Path,
    *,
    title: str | None = None,
    system: str | None = None,
    higher_is_better: bool = True,
) -> ImportedScores:
    """They replace the delivery's scores in the column of that title."""
    output = read_metric_output(path.name, read_bytes(path))
    if not (chosen := _find_system(output, delivery, system)):
        systems = listed([each.system for each in output.systems])
        raise VetraError(
            f"{path.name} has scores for {systems}. Say which of them is {delivery.name} (--system)."
        )
    if len(chosen.scores) != delivery.size:
        raise VetraError(
            f"{path.name} has {counted(len(chosen.scores), 'score')} and {delivery.name} has "
            f"{counted(delivery.size, 'segment')}. Score the whole delivery, one segment a line."
        )
    title = (title or "").strip() or _title(path, output)
    key = _KEY_PREFIX + "-".join(folded(title).replace(":", " ").split())
    with project.change(f"Import {title} scores for {delivery.name}") as change:
        values, skipped = _by_version(change.connection, delivery, chosen)
        if not values:
            raise VetraError(
                f"{path.name} scores other text than {delivery.name}. Choose the delivery that was scored."
            )
        measure_id = _column(change, key, title, higher_is_better)
        _replace(change, measure_id, delivery, values, higher_is_better)
        change.insert_row(
            measure_signature,
            measure_id=measure_id,
            delivery_id=delivery.id,
            signature=f"imported:{path.name}",
        )
    others = [
        SkippedRow(each.system, "another system's scores") for each in output.systems if each is not chosen
    ]
    return ImportedScores(key, title, len(values), [*output.skipped, *others, *skipped])


def _find_system(output: MetricOutput, delivery: Delivery, name: str | None) -> SystemScores | None:
    """The one named, or else the only one, or else the one with the delivery's name."""
    if len(output.systems) == 1 and not (name and output.systems[0].system):
        return output.systems[0]
    wanted = {folded(name)} if name else {folded(delivery.name), folded(delivery.file_name)}
    # This kind of path takes either slash for a separator.
    paths = [(each, PureWindowsPath(folded(each.system))) for each in output.systems]
    found = [each for each, path in paths if wanted & {folded(each.system), path.name, path.stem}]
    return found[0] if len(found) == 1 else None


def _title(path: Path, output: MetricOutput) -> str:
    name = path.stem.lower().replace("_", "-")
    hinted = next((title for hint, title in _NAMES_IN_FILE_NAMES.items() if hint in name), None)
    return hinted if hinted == "COMET-src" else output.metric or hinted or path.stem


def _by_version(
    connection: Connection, delivery: Delivery, system: SystemScores
) -> tuple[dict[int, float], list[SkippedRow]]:
    """A score goes to the version whose text was scored, or without texts to the current one."""
    version_ids: list[int | None] = [*delivery_texts(connection, delivery).version_ids]
    if system.texts:
        known = {
            (each.segment_id, squeezed(each.text)): each.id
            for each in versions(connection, segment_id=delivery.segment_ids)
        }
        version_ids = list(
            map(known.get, zip(delivery.segment_ids, map(squeezed, system.texts), strict=True))
        )
    values, skipped = {}, []
    for line, (version_id, score) in enumerate(zip(version_ids, system.scores, strict=True), start=1):
        if version_id and score is not None:
            values[version_id] = score
        else:
            skipped.append(
                SkippedRow(f"segment {line}", "no score" if version_id else "another text was scored")
            )
    return values, skipped


def _column(change: Change, key: str, title: str, higher_is_better: bool) -> int:
    if not (known := fetch_one(change.connection, measure, key=key)):
        return change.insert_row(
            measure, key=key, title=title, higher_is_better=higher_is_better, decimals=_DECIMALS
        )
    if known.higher_is_better != higher_is_better:
        raise VetraError(
            f"In the column {known.title}, {'higher' if known.higher_is_better else 'lower'} is better. "
            "Say the same of these scores, or give them another name."
        )
    return int(known.id)


def _replace(
    change: Change, measure_id: int, delivery: Delivery, values: dict[int, float], higher_is_better: bool
) -> None:
    (version_ids,) = fetch_columns(change.connection, version, ["id"], segment_id=delivery.segment_ids)
    change.delete(measure_value, measure_id=measure_id, version_id=version_ids)
    change.delete(measure_signature, measure_id=measure_id, delivery_id=delivery.id)
    scores = np.array(list(values.values()))
    change.insert(
        measure_value,
        measure_id=[measure_id] * len(values),
        version_id=list(values),
        value=scores,
        percentile=percentiles(scores if higher_is_better else -scores),
    )
