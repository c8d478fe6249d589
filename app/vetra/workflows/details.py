"""What there is to know about one segment: its neighbours, the engines' versions, and its past."""

from dataclasses import dataclass

from vetra.closeness import closeness, word_differences
from vetra.model import Decision, Segment, Version
from vetra.text import Span
from vetra.workflows.decisions import decisions_by_version
from vetra.workflows.project import Project
from vetra.workflows.segments import load_segments
from vetra.workflows.texts import engine_outputs_for, versions
from vetra_db.rows import fetch
from vetra_db.tables.texts import engine_line

_NEIGHBOURS_EACH_SIDE = 2


@dataclass(frozen=True)
class EngineComparison:
    engine: str
    text: str
    closeness: float
    only_in_target: list[Span]
    only_in_engine: list[Span]


@dataclass(frozen=True)
class Stage:
    version: Version
    changed: list[Span]  # against the version before
    decisions: list[Decision]


def neighbours(project: Project, segment: Segment) -> list[Segment]:
    """The lines around it in its document, itself among them; nothing if it stands alone."""
    position = segment.line - 1
    nearby = segment.delivery.segment_ids[
        max(0, position - _NEIGHBOURS_EACH_SIDE) : position + _NEIGHBOURS_EACH_SIDE + 1
    ]
    with project.reading() as connection:
        found = [
            each for each in load_segments(connection, nearby, [segment.delivery]) if each.doc == segment.doc
        ]
    return found if len(found) > 1 else []


def engine_comparisons(project: Project, segment: Segment) -> list[EngineComparison]:
    """Closest first."""
    with project.reading() as connection:
        names = {output.id: output.name for output in engine_outputs_for(connection, segment.delivery)}
        rows = fetch(connection, engine_line, engine_output_id=list(names), line=segment.line)
    texts = {names[row.engine_output_id]: row.text for row in rows}
    values = closeness([segment.target], {name: [text] for name, text in texts.items()})[:, 0].tolist()
    comparisons = [
        EngineComparison(name, text, value, *word_differences(segment.target, text))
        for (name, text), value in zip(texts.items(), values, strict=True)
    ]
    return sorted(comparisons, key=lambda each: -each.closeness)


def stages(project: Project, segment: Segment) -> list[Stage]:
    """Each version of the text with what was decided about it, oldest first."""
    with project.reading() as connection:
        all_versions = versions(connection, segment_id=segment.id)
        decisions = decisions_by_version(connection, [version.id for version in all_versions])
    return [
        Stage(version, word_differences(version.text, before.text)[0], decisions.get(version.id, []))
        for before, version in zip(all_versions[:1] + all_versions, all_versions, strict=False)
    ]
