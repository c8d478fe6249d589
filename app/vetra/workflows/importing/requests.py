"""From what was typed on the command line to a plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from vetra.errors import VetraError
from vetra.formats.values import ReadOptions
from vetra.languages import language_name, same_language
from vetra.wording import listed
from vetra.workflows.importing.guessing import (
    gather,
    guess_roles,
    leave_out_paperwork,
    with_distinct_names,
    with_source_by_language,
)
from vetra.workflows.importing.naming import named_languages
from vetra.workflows.importing.plan import PlannedFile, Role


@dataclass(frozen=True)
class ImportRequest:
    paths: Sequence[Path]
    source: Path | None = None
    docs: Path | None = None
    engines: Sequence[Path] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    vendor: str = ""
    name: str | None = None
    realign: bool = False
    source_encoding: str | None = None
    usual_source_lang: str | None = None  # for finding the source where she names no language


def plan_import(request: ImportRequest) -> list[PlannedFile]:
    """What she named is taken as she said. What is found in a folder or a ZIP file is guessed."""
    languages = ReadOptions(source_lang=request.options.source_lang, lang=request.options.lang)
    named = [
        *gather([request.source] if request.source else [], Role.SOURCE, ReadOptions()),
        *gather([request.docs] if request.docs else [], Role.DOCUMENTS, ReadOptions()),
        *gather(request.engines, Role.ENGINE, languages),
    ]
    files = with_distinct_names([_as_asked(each, request) for each in [*named, *_guessed(request, named)]])
    deliveries = [planned.file.name for planned in files if planned.role == Role.DELIVERY]
    if request.name and len(deliveries) > 1:
        raise VetraError(f"--name names one delivery, but there are several: {listed(deliveries, 3)}.")
    if all(planned.role in (Role.LEFT_OUT, Role.SOURCE, Role.DOCUMENTS) for planned in files):
        raise VetraError(f"There is no delivery in {listed(request.paths)}. Choose a file of translations.")
    return files


def plan_engines(
    paths: Sequence[Path], options: ReadOptions, engine: str | None = None, source: Path | None = None
) -> list[PlannedFile]:
    files = [
        replace(planned, name=engine or planned.name, named_by_user=bool(engine))
        for planned in gather(paths, Role.ENGINE, options)
    ]
    if not files:
        raise VetraError(f"There is no file in {listed(paths)}. Choose an engine's output.")
    if len(files) > 1:
        files = [leave_out_paperwork(planned) for planned in files]
    return [*gather([source] if source else [], Role.SOURCE, ReadOptions()), *with_distinct_names(files)]


def _guessed(request: ImportRequest, named: list[PlannedFile]) -> list[PlannedFile]:
    files = gather(request.paths, Role.DELIVERY, request.options)
    # A lone file, or one named beside --source, is a delivery whatever it is called.
    plain = {path.absolute() for path in request.paths} if request.source or len(files) == 1 else set()
    taken = {*plain, *(planned.path for planned in named)}
    found = guess_roles([planned for planned in files if planned.path not in taken])
    if not request.source:
        usual = None if request.usual_source_lang == request.options.lang else request.usual_source_lang
        found = with_source_by_language(found, request.options.source_lang or usual)
    return [
        *(planned for planned in files if planned.path in plain),
        *(_unless_unwanted(planned, named, request.options.lang) for planned in found),
    ]


def _unless_unwanted(planned: PlannedFile, named: list[PlannedFile], lang: str | None) -> PlannedFile:
    if planned.role in (Role.SOURCE, Role.DOCUMENTS):
        rival = next((each for each in named if each.role == planned.role), None)
        return planned.left_out(f"{rival.file.name} was named instead") if rival else planned
    # --lang picks from a folder of many languages; it does not relabel them all.
    own = named_languages(planned.path)[1]
    if planned.role in (Role.DELIVERY, Role.ENGINE) and lang and own and not same_language(own, lang):
        return planned.left_out(f"its name says {language_name(own)}")
    return planned


def _as_asked(planned: PlannedFile, request: ImportRequest) -> PlannedFile:
    if planned.role == Role.SOURCE:
        return replace(planned, options=ReadOptions(request.source_encoding, request.options.source_lang))
    if planned.role != Role.DELIVERY:
        return planned
    name = request.name or planned.name
    return replace(
        planned, name=name, named_by_user=bool(request.name), vendor=request.vendor, realign=request.realign
    )
