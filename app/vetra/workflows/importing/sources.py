"""Finding the source that a file translates: in the file, beside it, or in the project."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from vetra.errors import VetraError
from vetra.formats.lines import read_lines
from vetra.formats.values import ParsedFile, Translation, Unit
from vetra.languages import same_language
from vetra.model import UNKNOWN_LANGUAGE, Source
from vetra.wording import counted, listed
from vetra.workflows.importing.naming import kinship, named_languages
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.storing import source_digest
from vetra.workflows.texts import all_deliveries, source_of
from vetra_db.rows import Connection, fetch
from vetra_db.tables.texts import source_set

_ID_HEADINGS = ("doc", "docid", "doc id", "document", "document id")


@dataclass(frozen=True, eq=False)
class SourceText:
    source: Source
    lang: str | None
    name: str  # for messages
    keys: Sequence[str | None] = ()
    file_name: str | None = None  # where it came in a file of its own

    def __len__(self) -> int:
        return len(self.source.texts)

    @cached_property
    def digest(self) -> str:
        return source_digest(self.source.texts)


def without_blank_end(units: list[Unit], keep: int = 0) -> list[Unit]:
    end = len(units)
    while end > keep and not units[end - 1].target.strip():
        end -= 1
    return units[:end]


def own_source(translation: Translation, name: str) -> SourceText:
    units = translation.units
    source = Source(
        [unit.source or "" for unit in units],
        [unit.source_tags for unit in units],
        [unit.doc for unit in units],
    )
    return SourceText(source, translation.source_lang, name, [unit.key for unit in units])


def read_documents(planned: PlannedFile) -> list[str | None]:
    """WMT's lists put a domain and a tab before the id."""
    lines = read_lines(planned.file.name, planned.file.data, planned.options.encoding)
    ids = without_blank_end([Unit(line.rstrip().rpartition("\t")[2].strip()) for line in lines])
    return [unit.target or None for unit in ids]


class Sources:
    """The sources that an import can draw on. Each file is read when first needed, and once."""

    def __init__(self, files: Sequence[PlannedFile], connection: Connection | None) -> None:
        self._files = [planned for planned in files if planned.role == Role.SOURCE]
        self._documents = [planned for planned in files if planned.role == Role.DOCUMENTS]
        self._read: dict[PurePath, SourceText] = {}
        self._connection = connection
        self._delivered: list[tuple[SourceText, str]] = []

    def from_file(self, planned: PlannedFile) -> SourceText:
        if planned.unreadable:
            raise VetraError(planned.unreadable)
        if planned.path not in self._read:
            self._read[planned.path] = self._with_documents(_read_source(planned), planned.path)
        return self._read[planned.path]

    def beside(self, planned: PlannedFile) -> SourceText | None:
        """The nearest source file."""
        nearest = max(self._files, key=lambda each: kinship(each.path, planned.path), default=None)
        return self.from_file(nearest) if nearest else None

    def of_bilingual(self, planned: PlannedFile, translation: Translation) -> SourceText:
        own = own_source(translation, planned.file.name)
        if not (beside := self.beside(planned)):
            return self._with_documents(own, planned.path)
        if beside.digest != own.digest:
            return own
        docs = own.source.docs if any(own.source.docs) else beside.source.docs
        return replace(own, source=replace(own.source, docs=docs), lang=own.lang or beside.lang)

    def of_lines(self, planned: PlannedFile, units: list[Unit], lang: str | None) -> SourceText:
        """For a file that holds one language only."""
        if self._files:
            ranks = {each.path: kinship(each.path, planned.path) for each in self._files}
            found = [self.from_file(each) for each in self._files if ranks[each.path] == max(ranks.values())]
        else:
            found = self.known()
        found = list({each.digest: each for each in found}.values())
        sizes = range(len(without_blank_end(units)), len(units) + 1)
        found = [each for each in found if len(each) in sizes] or found
        if planned.role == Role.ENGINE and lang:
            found = [each for each in found if self.has_delivery(each, lang)] or found
        if len(found) == 1:
            return found[0] if self._files else self._with_documents(found[0], planned.path)
        names = [f"{each.name} ({len(each):,})" for each in found]
        could_be = f" It could be {listed(names, 3)}." if names else ""
        raise VetraError(
            f"{planned.file.name} has {counted(len(units), 'line')} in one language, and it is not known "
            f"what they translate.{could_be} Import it together with its source file (--source)."
        )

    def known(self) -> list[SourceText]:
        """Those of the project, and of the deliveries met so far."""
        return [*(source for source, _ in self._delivered), *self._stored[0]]

    def read(self, planned: PlannedFile) -> ParsedFile:
        """An engine's output is most likely in the language of the deliveries, if they have but one."""
        if planned.role != Role.ENGINE:
            return planned.read()
        delivered = {lang for _, lang in self._delivered + self._stored[1]}
        return planned.read(delivered.pop() if len(delivered) == 1 else None)

    def note_delivery(self, source: SourceText, lang: str) -> None:
        self._delivered.append((source, lang))

    def languages_of(self, source: SourceText) -> set[str]:
        """The languages in which a source has deliveries."""
        return {lang for each, lang in self._delivered + self._stored[1] if each.digest == source.digest}

    def has_delivery(self, source: SourceText, lang: str) -> bool:
        return any(same_language(lang, other) for other in self.languages_of(source))

    @cached_property
    def _stored(self) -> tuple[list[SourceText], list[tuple[SourceText, str]]]:
        if self._connection is None:
            return [], []
        deliveries = all_deliveries(self._connection)
        names = {each.source_set_id: f"the source of {each.name}" for each in reversed(deliveries)}
        sources = {
            row.id: SourceText(
                source_of(self._connection, row.id),
                None if row.lang == UNKNOWN_LANGUAGE else row.lang,
                row.file_name or names.get(row.id, "a source without deliveries"),
            )
            for row in fetch(self._connection, source_set)
        }
        return list(sources.values()), [(sources[each.source_set_id], each.lang) for each in deliveries]

    def _with_documents(self, source: SourceText, path: PurePath) -> SourceText:
        """A list of document ids goes with the source that is nearest to it."""
        lists = [each for each in self._documents if self._is_nearest(path, each.path)]
        if not lists:
            return source
        planned = max(lists, key=lambda each: kinship(each.path, path))
        if planned.unreadable:
            raise VetraError(planned.unreadable)
        docs = read_documents(planned)
        if len(docs) == len(source) + 1 and (docs[0] or "").casefold().replace("_", " ") in _ID_HEADINGS:
            docs = docs[1:]
        if len(docs) != len(source):
            raise VetraError(
                f"{planned.file.name} has {counted(len(docs), 'line')}, but {source.name} has "
                f"{len(source):,}. It needs one document id for each line of the source."
            )
        return replace(source, source=replace(source.source, docs=docs))

    def _is_nearest(self, path: PurePath, documents: PurePath) -> bool:
        return all(kinship(each.path, documents) <= kinship(path, documents) for each in self._files)


def _read_source(planned: PlannedFile) -> SourceText:
    translation, name = planned.read().translations[0], planned.file.name
    of_pair, named = named_languages(planned.path)
    if translation.units[0].source is not None:
        return replace(own_source(translation, name), lang=translation.source_lang or of_pair)
    units = [Unit("", unit.target, unit.key, unit.doc) for unit in without_blank_end(translation.units)]
    if not units:
        raise VetraError(f"{name} holds no text. Check that it is the right file.")
    lang = translation.source_lang or translation.lang or of_pair or named
    return replace(own_source(Translation(units), name), lang=lang, file_name=name)
