"""Guessing what each file of an import is, from its name, its folder and its content."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from vetra.errors import VetraError
from vetra.formats.catalogue import SGML, TABLE, TEXT, Format, format_of
from vetra.formats.gathering import InputFile, expand
from vetra.formats.headings import words_in
from vetra.formats.scores import is_score_file
from vetra.formats.values import ParsedFile, ReadOptions
from vetra.languages import languages_in_file_name, parse_language
from vetra.workflows.importing.naming import named_languages, shared_folders
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.project import Project
from vetra.workflows.texts import list_deliveries

_PAPERWORK = re.compile(
    r"(licen[cs]e|copying|readme|changelog|languages|manifest|instructions|notes)([._ -]\w+)?", re.IGNORECASE
)
_OTHER_SUFFIXES = (".md", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".html", ".log", ".py", ".sh", ".vetra")
_DOCUMENT_IDS = re.compile(
    r"(^|[._ -])(docs|documents|doc(ument)?[._ -]?ids?)(\.(txt|tsv|csv))?$", re.IGNORECASE
)
_ENGINE_FOLDERS = {"mt", "engines", "engine", "hyp", "system-outputs", "machine translation"}
_SOURCE_WORDS = {"src", "source", "sources"}
_ENGINE_WORDS = {"hyp", "deepl", "google", "bing", "yandex", "nmt"}


def gather(paths: Iterable[Path], role: Role, options: ReadOptions) -> list[PlannedFile]:
    """The files at these paths, all in one role."""
    return [
        PlannedFile(file, role, file.path.stem, options=options)
        if isinstance(file, InputFile)
        else PlannedFile(InputFile(file.path, b""), role, file.path.stem, unreadable=file.reason)
        for file in expand(path.absolute() for path in paths)
    ]


def guess_roles(files: Sequence[PlannedFile]) -> list[PlannedFile]:
    folders = {planned.path.parent for planned in files}
    # Beside folders named de and fr, one named mt holds Maltese.
    maltese = {each.with_name("mt") for each in folders if each.name != "mt" and parse_language(each.name)}
    return [
        replace(planned, options=replace(planned.options, lang=planned.options.lang or "mt"))
        if planned.path.parent in maltese and not languages_in_file_name(planned.file.name)[1]
        else _with_role(leave_out_paperwork(planned))
        for planned in files
    ]


def usual_source_language(project: Project) -> str | None:
    """That of the project's sources, if they have but one, and English for a new project."""
    languages = {delivery.source_lang for delivery in list_deliveries(project)} or {"en"}
    return languages.pop() if len(languages) == 1 else None


def with_source_by_language(files: Sequence[PlannedFile], source_lang: str | None) -> list[PlannedFile]:
    """Where no name says "source", the one text in the source language is it: `news.en` beside `news.de`."""
    texts = [planned for planned in files if planned.role == Role.DELIVERY and _format_is(planned, TEXT)]
    if len(texts) < 2 or any(planned.role == Role.SOURCE for planned in files):
        return list(files)
    named = [(planned, *languages_in_file_name(planned.file.name)) for planned in texts]
    found = [planned for planned, of_pair, lang in named if lang and lang == (of_pair or source_lang)]
    return [replace(each, role=Role.SOURCE) if found == [each] else each for each in files]


def with_distinct_names(files: Sequence[PlannedFile]) -> list[PlannedFile]:
    """`north/de.txt` and `south/de.txt` are two vendors' work, and `news.de` and `news.fr` two languages."""
    namesakes = defaultdict(list)
    for planned in files:
        namesakes[planned.role, planned.path.stem].append(planned.path)
    return [_told_apart(planned, namesakes[planned.role, planned.path.stem]) for planned in files]


def _told_apart(planned: PlannedFile, namesakes: list[PurePath]) -> PlannedFile:
    path = planned.path
    if len(namesakes) == 1 or planned.named_by_user:
        return planned
    depth = min(shared_folders(path, other) for other in namesakes)
    folders = [folder.removesuffix(".zip") for folder in path.parent.parts[depth:]]
    makers = [folder for folder in folders if not languages_in_file_name(folder)[1] and folder != "mt"]
    if planned.role == Role.ENGINE:  # an engine keeps its name from one language to the next
        return replace(planned, name=_qualified(path.stem, makers))
    has_sibling = sum(other.parent == path.parent for other in namesakes) > 1
    name = _qualified(path.name if has_sibling else path.stem, folders)
    return replace(planned, name=name, vendor=planned.vendor or next(iter(makers), ""))


def _qualified(name: str, folders: list[str]) -> str:
    return f"{name} ({', '.join(folders)})" if folders else name


def _with_role(planned: PlannedFile) -> PlannedFile:
    if planned.unreadable or planned.role == Role.LEFT_OUT:
        return planned
    return replace(planned, role=_role(planned))


def _role(planned: PlannedFile) -> Role:
    path = planned.path
    if _DOCUMENT_IDS.search(path.name):
        return Role.DOCUMENTS
    if is_score_file(path.name, planned.file.data):
        return Role.SCORES
    words, folders = set(words_in(path.name)), [folder.name.casefold() for folder in path.parents[:2]]
    says_source = bool(_SOURCE_WORDS & {*words, folders[0]})
    says_engine = bool(_ENGINE_WORDS & words) or ("mt" in words and bool(named_languages(path)[1]))
    parsed = _parsed(planned) if says_source or says_engine or _format_is(planned, SGML) else None
    one_language = bool(parsed) and not _is_bilingual(parsed)
    if (parsed and parsed.is_source) or (says_source and one_language):
        return Role.SOURCE
    if _ENGINE_FOLDERS.intersection(folders) or (says_engine and one_language):
        return Role.ENGINE
    return Role.DELIVERY


def leave_out_paperwork(planned: PlannedFile) -> PlannedFile:
    suffix = planned.path.suffix.lower()
    if suffix == ".tbx" or (
        set(words_in(planned.path.stem)) & {"glossary", "termbase"} and _format_is(planned, TABLE)
    ):
        return planned.left_out("a glossary, which is added by itself (add-glossary)")
    is_paperwork = (
        _PAPERWORK.fullmatch(planned.path.stem) and not languages_in_file_name(planned.file.name)[1]
    )
    if (
        is_paperwork
        or suffix in _OTHER_SUFFIXES
        or (suffix == ".json" and not _is_bilingual(_parsed(planned)))
    ):
        return planned.left_out("not a translation")
    return planned


def _format_is(planned: PlannedFile, wanted: Format) -> bool:
    try:
        return format_of(planned.file.name, planned.file.data, planned.options) is wanted
    except VetraError:
        return False


def _is_bilingual(parsed: ParsedFile | None) -> bool:
    return parsed is not None and parsed.translations[0].units[0].source is not None


def _parsed(planned: PlannedFile) -> ParsedFile | None:
    """The import itself reports what is wrong with a file."""
    try:
        return planned.read()
    except VetraError:
        return None
