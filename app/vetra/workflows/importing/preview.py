"""What an import would do with each file, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from vetra.alignment.steps import Realignment
from vetra.errors import VetraError
from vetra.formats.sheet_choice import UnclearColumns
from vetra.formats.values import Column, ParsedFile, ReadOptions, Unit
from vetra.model import UNKNOWN_LANGUAGE
from vetra.progress import Progress, unwatched
from vetra.wording import listed
from vetra.workflows.importing.arrivals import arrivals_in, by_reason, encoding_remarks, remarks_on
from vetra.workflows.importing.fitting import WrongLineCount
from vetra.workflows.importing.guessing import (
    gather,
    guess_roles,
    usual_source_language,
    with_distinct_names,
    with_source_by_language,
)
from vetra.workflows.importing.naming import named_languages
from vetra.workflows.importing.plan import PlannedFile, Role, in_loading_order
from vetra.workflows.importing.sources import Sources, read_documents
from vetra.workflows.project import Project

_SAMPLE_SEGMENTS = 50


@dataclass(frozen=True)
class FilePreview:
    format: str = ""
    encoding: str | None = None
    source_lang: str | None = None
    langs: list[str] = field(default_factory=list)
    size: int | None = None
    sample: list[Unit] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    has_headings: bool = False
    remarks: list[str] = field(default_factory=list)
    pairing: str = ""  # names the source, where that is in another file
    refusal: str = ""
    fix: Realignment | None = None  # for a wrong line count


def with_files_added(
    project: Project, files: Sequence[PlannedFile], paths: Sequence[Path]
) -> list[PlannedFile]:
    known = {planned.path for planned in files}
    fresh = [planned for planned in gather(paths, Role.DELIVERY, ReadOptions()) if planned.path not in known]
    guessed = with_source_by_language([*files, *guess_roles(fresh)], usual_source_language(project))
    return in_loading_order(with_distinct_names(guessed))


def preview_files(
    project: Project, files: Sequence[PlannedFile], *, progress: Progress = unwatched
) -> dict[PurePath, FilePreview]:
    previews = {}
    with project.reading() as connection:
        sources = Sources(files, connection)
        for done, planned in enumerate(in_loading_order(files)):
            progress(f"Reading {planned.file.name}", done, len(files))
            try:
                previews[planned.path] = _preview(planned, sources)
            except UnclearColumns as error:
                previews[planned.path] = replace(_as_read(error.preview), refusal=str(error))
            except VetraError as error:
                previews[planned.path] = FilePreview(refusal=str(error))
    return previews


def _preview(planned: PlannedFile, sources: Sources) -> FilePreview:
    if planned.role == Role.LEFT_OUT:
        return FilePreview(remarks=[f"Left out: {planned.why_left_out or 'as you chose'}."])
    if planned.unreadable:
        return FilePreview(refusal=planned.unreadable)
    if planned.role == Role.SCORES:
        return FilePreview(remarks=["Its scores are matched to the deliveries once those are loaded."])
    if planned.role == Role.DOCUMENTS:
        docs = read_documents(planned)
        return FilePreview(size=len(docs), sample=[Unit("", doc=doc) for doc in docs[:_SAMPLE_SEGMENTS]])
    parsed = sources.read(planned)
    try:
        with_source = _of_source if planned.role == Role.SOURCE else _of_translations
        return with_source(planned, parsed, sources)
    except VetraError as error:
        (translation, *_), (of_pair, named) = parsed.translations, named_languages(planned.path)
        langs = list(filter(None, [translation.lang or named]))
        refused = replace(
            _as_read(parsed), source_lang=translation.source_lang or of_pair, langs=langs, refusal=str(error)
        )
        if isinstance(error, WrongLineCount):
            sample = _beside(refused.sample, error.fix.sources)
            return replace(refused, source_lang=error.source_lang, sample=sample, fix=error.fix)
        return refused


def _beside(units: Sequence[Unit], sources: Sequence[str]) -> list[Unit]:
    return [unit._replace(source=text) for unit, text in zip(units[:_SAMPLE_SEGMENTS], sources, strict=False)]


def _as_read(parsed: ParsedFile) -> FilePreview:
    units = parsed.translations[0].units if parsed.translations else []
    return FilePreview(
        parsed.format,
        parsed.encoding,
        size=len(units) or None,
        sample=units[:_SAMPLE_SEGMENTS],
        columns=parsed.columns,
        has_headings=parsed.has_headings,
    )


def _of_source(planned: PlannedFile, parsed: ParsedFile, sources: Sources) -> FilePreview:
    source = sources.from_file(planned)
    return replace(
        _as_read(parsed),
        source_lang=source.lang,
        size=len(source),
        sample=[Unit("", text) for text in source.source.texts[:_SAMPLE_SEGMENTS]],
        remarks=encoding_remarks(planned, parsed),
    )


def _of_translations(planned: PlannedFile, parsed: ParsedFile, sources: Sources) -> FilePreview:
    arrivals = arrivals_in(planned, parsed, sources)
    first = arrivals[0]
    names = [f"{each.name} (engine)" if each.by_engine else each.name for each in arrivals]
    return replace(
        _as_read(parsed),
        source_lang=None if first.source_lang == UNKNOWN_LANGUAGE else first.source_lang,
        langs=list(dict.fromkeys(each.lang for each in arrivals if each.lang != UNKNOWN_LANGUAGE)),
        size=len(first.source),
        sample=_beside(first.fitted.units, first.source.source.texts),
        pairing="" if first.source.name == planned.file.name else f"It translates {first.source.name}.",
        remarks=[
            *([f"It holds {listed(names)}."] if len(names) > 1 else []),
            *remarks_on(planned, parsed, arrivals, sources),
            *by_reason([*parsed.skipped, *first.fitted.skipped])[:5],
        ],
        fix=first.fitted.fix,
    )
