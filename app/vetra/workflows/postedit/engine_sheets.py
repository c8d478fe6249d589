"""Getting engine output: the source goes out as a document to translate, and the result is read back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vetra.errors import VetraError
from vetra.formats.engine_sheet import KINDS, ReturnedSheet, read_sheet, write_sheet
from vetra.formats.limits import read_bytes
from vetra.formats.lines import read_lines
from vetra.formats.values import SkippedRow
from vetra.languages import language_name, languages_in_file_name, same_language
from vetra.model import Delivery, DeliveryTexts
from vetra.postedit.letters import bare
from vetra.postedit.panel import likeness
from vetra.postedit.sampling import whole_documents
from vetra.progress import Progress, unwatched
from vetra.saving import save_files
from vetra.wording import counted, listed
from vetra.workflows.importing.arrivals import by_reason
from vetra.workflows.project import Project
from vetra.workflows.reanalysis import analyse_engines
from vetra.workflows.storing import add_engine_output
from vetra.workflows.texts import all_deliveries, delivery_texts, source_of
from vetra_db.change import Change
from vetra_db.rows import Connection, fetch
from vetra_db.tables.texts import source_set

_LEAST_LIKENESS = 0.15  # any two texts in one script have more in common than this
_MOST_UNTRANSLATED = 0.9
_LARGEST_GUESSED_AT = 2_000_000  # bytes; the window waits while a dropped file is recognised


@dataclass(frozen=True)
class Exported:
    segments: int
    characters: int  # which is what engines set their limits in

    def __str__(self) -> str:
        return f"{counted(self.segments, 'segment')} ({counted(self.characters, 'character')})"


@dataclass(frozen=True)
class ReadBack:
    file_name: str
    engine: str
    lang: str
    lines: int
    skipped: list[SkippedRow]
    remark: str = ""

    @property
    def outcome(self) -> str:
        return f"{counted(self.lines, 'line')} of {language_name(self.lang)} from {self.engine}"

    def lines_to_show(self) -> list[str]:
        return [f"{self.file_name}: {self.outcome}. {self.remark}".strip(), *by_reason(self.skipped)]


def export_source(
    project: Project,
    delivery: Delivery,
    path: Path,
    *,
    sample: int | None = None,
    overwrite: bool = False,
    progress: Progress = unwatched,
) -> Exported:
    """All of the delivery's source, or whole documents that come to at least `sample` segments."""
    progress("Exporting the source", 0, 0)
    with project.reading() as connection:
        source = source_of(connection, delivery.source_set_id)
        code = _codes(connection)[delivery.source_set_id]
    places = whole_documents(source.docs, sample) if sample else range(delivery.size)
    lines = {place + 1: source.texts[place] for place in places if source.texts[place].strip()}
    save_files({path: write_sheet(path.name, code, lines)}, overwrite=overwrite)
    return Exported(len(lines), sum(map(len, lines.values())))


def is_engine_sheet(project: Project, path: Path) -> bool:
    """Whether the file is a translation of a source exported from this project."""
    if path.suffix.lower() not in KINDS or not path.is_file() or path.stat().st_size > _LARGEST_GUESSED_AT:
        return False
    try:
        code = read_sheet(path.name, read_bytes(path)).code
    except VetraError:
        return False
    with project.reading() as connection:
        return code in _codes(connection).values()


def read_back(
    project: Project,
    files: Sequence[tuple[Path, str]],
    *,
    lang: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> list[ReadBack]:
    """Each file comes with its engine's name. If one is refused, none is loaded."""
    with project.change(f"Import the output of {listed([engine for _, engine in files])}") as change:
        results: list[ReadBack] = []
        affected: dict[Delivery, None] = {}
        for done, (path, engine) in enumerate(files):
            progress(f"Reading {path.name}", done, len(files))
            data = read_bytes(path)
            sheet = read_sheet(path.name, data, encoding)
            deliveries = _deliveries_for(change.connection, path.name, sheet.code, lang)
            texts, remark = delivery_texts(change.connection, deliveries[0]), ""
            if not sheet.texts and path.suffix.lower() == ".txt":
                sheet = _aligned(path.name, read_lines(path.name, data, encoding), texts)
                remark = "It had no line numbers, so it was aligned with the source by its content."
            results.append(replace(_store(change, path.name, engine.strip(), sheet, texts), remark=remark))
            affected |= dict.fromkeys(deliveries)
        analyse_engines(change, list(affected), progress)
    return results


def _codes(connection: Connection) -> dict[int, int]:
    """Nine digits for each source set, which follow from its text."""
    return {row.id: 10**8 + int(row.digest, 16) % (9 * 10**8) for row in fetch(connection, source_set)}


def _deliveries_for(connection: Connection, name: str, code: int | None, lang: str | None) -> list[Delivery]:
    codes, lang = _codes(connection), lang or languages_in_file_name(name)[1]
    fitting = [each for each in all_deliveries(connection) if code in (None, codes[each.source_set_id])]
    if not fitting:
        raise VetraError(
            f"{name} translates a source that this project does not have. Export the source again."
        )
    offered = listed(sorted({language_name(each.lang) for each in fitting}))
    chosen = [each for each in fitting if same_language(each.lang, lang or fitting[0].lang)]
    if not lang and len(chosen) < len(fitting):
        raise VetraError(f"Nothing says which language {name} is in. Name it (--lang): {offered}.")
    if lang and not chosen:
        raise VetraError(
            f"{name} is taken for {language_name(lang)}, but the deliveries are in {offered} (--lang)."
        )
    if len({each.source_set_id for each in chosen}) > 1:
        raise VetraError(
            f"{name} has lost its first line, which says what it translates. Have it translated again."
        )
    return sorted(chosen, key=lambda each: each.lang != lang)


def _aligned(name: str, lines: list[str], texts: DeliveryTexts) -> ReturnedSheet:
    from vetra.alignment.proposal import Unalignable, propose

    try:
        fix = propose(texts.source.texts, lines)
    except Unalignable as error:
        raise VetraError(f"{name} has no line numbers, and does not fit the source. {error}") from error
    skipped = [SkippedRow(f"line {place + 1} of the file", "not in the source") for place in fix.set_aside]
    return ReturnedSheet(None, {line: row.text for line, row in enumerate(fix.rows, 1) if row.text}, skipped)


def _store(change: Change, name: str, engine: str, sheet: ReturnedSheet, texts: DeliveryTexts) -> ReadBack:
    delivery = texts.delivery
    outputs = [sheet.texts.get(line) for line in range(1, delivery.size + 1)]
    if not engine:
        raise VetraError(f"Say which engine translated {name}.")
    if not any(outputs):
        raise VetraError(
            f"{name} has no numbered lines. Choose the engine's translation of an exported source."
        )
    drafts = bare([text or "" for text in outputs])
    if (likeness(bare(texts.source.texts), drafts) == 1).sum() > _MOST_UNTRANSLATED * sum(map(bool, drafts)):
        raise VetraError(f"{name} is still in the source's language. Have an engine translate it first.")
    alike = likeness(bare(texts.targets), drafts)
    if np.isfinite(alike).any() and np.nanmean(alike) < _LEAST_LIKENESS:
        raise VetraError(
            f"{name} does not look like {language_name(delivery.lang)}. Name its language (--lang)."
        )
    add_engine_output(change, engine, delivery.lang, delivery.source_set_id, outputs)
    beyond = [SkippedRow(f"line {line}", "not in the source") for line in sheet.texts if line > delivery.size]
    return ReadBack(name, engine, delivery.lang, sum(map(bool, outputs)), sheet.skipped + beyond)
