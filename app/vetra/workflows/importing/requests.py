"""From what was typed on the command line to a plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from vetra.errors import VetraError
from vetra.formats.values import ReadOptions
from vetra.languages import language_name, languages_in_file_name, same_language
from vetra.wording import listed
from vetra.workflows.importing.guessing import (
    gather,
    guess_roles,
    with_distinct_names,
    with_source_by_language,
)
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


def plan_import(request: ImportRequest) -> list[PlannedFile]:
    """What she named is taken as she said. What is found in a folder or a ZIP file is guessed."""
    of_engines = ReadOptions(source_lang=request.options.source_lang, lang=request.options.lang)
    said = [
        *gather([request.source] if request.source else [], Role.SOURCE, ReadOptions()),
        *gather([request.docs] if request.docs else [], Role.DOCUMENTS, ReadOptions()),
        *gather(request.engines, Role.ENGINE, of_engines),
    ]
    files = _guessed(request, {planned.path for planned in said})
    files = [
        _superseded(planned, said)
        for planned in with_source_by_language(said + files, request.options.source_lang)
    ]
    files = with_distinct_names([_as_asked(planned, request) for planned in files])
    deliveries = [planned.file.name for planned in files if planned.role == Role.DELIVERY]
    if request.name and len(deliveries) > 1:
        raise VetraError(f"--name names one delivery, but there are several: {listed(deliveries, 3)}.")
    if all(planned.role in (Role.LEFT_OUT, Role.SOURCE, Role.DOCUMENTS) for planned in files):
        raise VetraError(f"There is no delivery in {listed(request.paths)}. Choose a file of translations.")
    return files


def plan_engines(
    paths: Sequence[Path], options: ReadOptions, engine: str | None, source: Path | None
) -> list[PlannedFile]:
    files = gather(paths, Role.ENGINE, options)
    if not files:
        raise VetraError(f"There is no file in {listed(paths)}. Choose an engine's output.")
    return gather([source] if source else [], Role.SOURCE, ReadOptions()) + [
        guessed
        if guessed.role == Role.LEFT_OUT
        else replace(planned, name=engine or planned.name, named_by_user=bool(engine))
        for planned, guessed in zip(files, guess_roles(files), strict=True)
    ]


def _guessed(request: ImportRequest, taken: set[object]) -> list[PlannedFile]:
    files = gather(request.paths, Role.DELIVERY, request.options)
    # A lone file, or one named beside --source, is a delivery whatever it is called.
    named = {path.absolute() for path in request.paths} if request.source or len(files) == 1 else set()
    found = [planned for planned in files if planned.path not in named and planned.path not in taken]
    guessed = [_in_language(planned, request.options.lang) for planned in guess_roles(found)]
    return [*(planned for planned in files if planned.path in named), *guessed]


def _in_language(planned: PlannedFile, lang: str | None) -> PlannedFile:
    """--lang picks from a folder of many languages; it does not relabel them all."""
    named = languages_in_file_name(planned.file.name)[1]
    if lang and named and planned.role in (Role.DELIVERY, Role.ENGINE) and not same_language(named, lang):
        if planned.options.source_lang != named:
            return replace(planned, role=Role.LEFT_OUT, why_left_out=f"its name says {language_name(named)}")
    return planned


def _superseded(planned: PlannedFile, said: list[PlannedFile]) -> PlannedFile:
    rival = next((each for each in said if each.role == planned.role != Role.ENGINE), None)
    if rival and planned not in said:
        return replace(planned, role=Role.LEFT_OUT, why_left_out=f"{rival.file.name} was named instead")
    return planned


def _as_asked(planned: PlannedFile, request: ImportRequest) -> PlannedFile:
    if planned.role == Role.SOURCE:
        return replace(planned, options=ReadOptions(source_lang=request.options.source_lang))
    if planned.role != Role.DELIVERY:
        return planned
    name = request.name or planned.name
    return replace(
        planned, name=name, named_by_user=bool(request.name), vendor=request.vendor, realign=request.realign
    )
