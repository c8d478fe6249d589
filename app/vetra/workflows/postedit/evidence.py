"""The evidence on one delivery, gathered for the Evidence screen and the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor

import numpy as np
from numpy.typing import NDArray

from vetra.closeness import closeness
from vetra.errors import VetraError
from vetra.marks import Mark
from vetra.model import Delivery, Segment
from vetra.postedit.groups import Group, group, places_by_name, stretches
from vetra.postedit.inherited import inherited_wording
from vetra.postedit.letters import bare
from vetra.postedit.panel import likeness
from vetra.postedit.verdict import FLAG_FROM, Summary
from vetra.text import Span
from vetra.wording import counted
from vetra.workflows.postedit.verdicts import as_summary
from vetra.workflows.project import Project
from vetra.workflows.segments import load_segments
from vetra.workflows.stored_settings import settings_of
from vetra.workflows.texts import engine_outputs_for
from vetra_db.rows import Connection, fetch_columns, fetch_one
from vetra_db.tables import texts as tables
from vetra_db.tables.postedit import screening

Outputs = dict[str, list[str | None]]

_SAMPLE = 2000


@dataclass(frozen=True)
class Example:
    segment: Segment
    engine: str
    engine_text: str
    inherited: list[Span]

    @property
    def likeness(self) -> float:
        """Rounded down, so that only the same wording comes to 1."""
        (alike,) = likeness(bare([self.segment.target]), bare([self.engine_text]))
        return floor(100 * float(np.nan_to_num(alike))) / 100


@dataclass(frozen=True)
class Sample:
    """Segments from all over the delivery that the suspect covers."""

    segments: list[Segment]
    outputs: Outputs
    flagged: NDArray[np.bool_]
    to_suspect: NDArray[np.float64]  # closeness, from 0 to 100
    to_others: NDArray[np.float64]  # to the closest of them; NaN where there is none


@dataclass(frozen=True)
class Evidence:
    delivery: Delivery
    summary: Summary
    post_editing_allowed: bool
    unedited: int
    whole: Group
    documents: list[Group]  # stretches of lines, where there are no document ids
    translators: list[Group]
    traced: list[Group]  # the segments that screening puts down to each engine
    examples: list[Example]
    sample: Sample

    def segment_ids(self, groups: Sequence[Group]) -> list[int]:
        places = np.unique(np.concatenate([each.places for each in groups]))
        return list(map(int, places + self.delivery.first_segment_id))

    @property
    def remarks(self) -> list[str]:
        """What stands beside the statistical verdict."""
        if self.summary.suspect_is_delivery:
            return [f"Unchanged, punctuation aside: {counted(self.unedited, 'segment')}."] * bool(
                self.unedited
            )
        remarks = {
            f"Unedited MT: {counted(self.unedited, 'segment')}.": self.unedited,
            f"Confirmed: {counted(self.whole.confirmed, 'segment')}.": self.whole.confirmed,
            "This project allows post-editing, so only unedited MT is flagged.": self.post_editing_allowed,
        }
        return [remark for remark, applies in remarks.items() if applies]


@dataclass(frozen=True)
class Findings:
    """What screening found, stored or fresh. Sequences are in line order."""

    summary: Summary
    probabilities: NDArray[np.float64]
    engines: Sequence[str | None]
    marks: NDArray[np.int64]
    telling_places: list[int]
    outputs_at: Callable[[list[int]], Outputs]


def evidence_on(project: Project, delivery: Delivery) -> Evidence:
    with project.reading() as connection:
        return gather(connection, delivery, stored_findings(connection, delivery))


def stored_findings(connection: Connection, delivery: Delivery) -> Findings:
    stored = fetch_one(connection, screening, delivery_id=delivery.id)
    probabilities, engines, marks = fetch_columns(
        connection,
        tables.segment,
        ["post_edit_probability", "post_edit_engine", "marks"],
        id=delivery.segment_ids,
    )
    return Findings(
        as_summary(stored.summary) if stored else Summary(),
        np.array(probabilities, float),
        engines,
        np.array(marks, np.int64),
        stored.telling_places if stored else [],
        lambda places: _outputs_at(connection, delivery, places),
    )


def gather(connection: Connection, delivery: Delivery, found: Findings) -> Evidence:
    def groups(places: dict[str, NDArray[np.intp]]) -> list[Group]:
        return [group(name, own, found.probabilities, found.marks) for name, own in places.items()]

    (docs,) = fetch_columns(connection, tables.source_line, ["doc"], source_set_id=delivery.source_set_id)
    (translators,) = fetch_columns(connection, tables.segment, ["translator"], id=delivery.segment_ids)
    if not translators:  # the delivery was removed a moment ago
        raise VetraError(f"{delivery.name} is no longer in the project.")
    flagged = (found.probabilities >= FLAG_FROM).tolist()
    traced = [
        engine if is_flagged else None for engine, is_flagged in zip(found.engines, flagged, strict=True)
    ]
    return Evidence(
        delivery,
        found.summary,
        settings_of(connection).post_editing_allowed,
        int(np.count_nonzero(found.marks & Mark.UNEDITED_MT.value)),
        group(delivery.name, np.arange(delivery.size), found.probabilities, found.marks),
        groups(places_by_name(docs) or stretches(delivery.size)),
        groups(places_by_name(translators)),
        groups(places_by_name(traced)),
        _examples(connection, delivery, found),
        _sample(connection, delivery, found),
    )


def example_of(project: Project, segment: Segment) -> Example | None:
    """For a segment that is flagged or confirmed, while its engine is still loaded."""
    if not segment.marks & (Mark.POST_EDITED | Mark.MT_CONFIRMED):
        return None
    with project.reading() as connection:
        outputs = _outputs_at(connection, segment.delivery, [segment.line - 1])
    texts = {name: text for name, (text,) in outputs.items()}
    return _example(segment, segment.post_edit_engine, texts)


def _examples(connection: Connection, delivery: Delivery, found: Findings) -> list[Example]:
    places = found.telling_places
    outputs = found.outputs_at(places)
    examples = [
        _example(each, found.engines[each.line - 1], {name: texts[row] for name, texts in outputs.items()})
        for row, each in enumerate(_segments_at(connection, delivery, places))
    ]
    return list(filter(None, examples))


def _example(segment: Segment, engine: str | None, outputs: dict[str, str | None]) -> Example | None:
    if not engine or not (own := outputs.get(engine)):
        return None
    others = [segment.source, *(text for name, text in outputs.items() if text and name != engine)]
    return Example(segment, engine, own, inherited_wording(segment.target, own, others))


def _sample(connection: Connection, delivery: Delivery, found: Findings) -> Sample:
    checked = np.flatnonzero(np.isfinite(found.probabilities))
    places = checked[:: -(-len(checked) // _SAMPLE) or 1].tolist()
    segments, outputs = _segments_at(connection, delivery, places), found.outputs_at(places)
    table = closeness([each.target for each in segments], outputs)
    is_suspect = np.array([name == found.summary.suspect for name in outputs], bool)
    to_suspect, to_others = (
        np.fmax.reduce(table[rows], initial=np.nan) for rows in (is_suspect, ~is_suspect)
    )
    return Sample(segments, outputs, found.probabilities[places] >= FLAG_FROM, to_suspect, to_others)


def _segments_at(connection: Connection, delivery: Delivery, places: list[int]) -> list[Segment]:
    return load_segments(connection, [delivery.segment_ids[place] for place in places], [delivery])


def _outputs_at(connection: Connection, delivery: Delivery, places: list[int]) -> Outputs:
    lines, outputs = [place + 1 for place in places], {}
    for output in engine_outputs_for(connection, delivery):
        found = fetch_columns(
            connection, tables.engine_line, ["line", "text"], engine_output_id=output.id, line=lines
        )
        outputs[output.name] = list(map(dict(zip(*found, strict=True)).get, lines))
    return outputs
