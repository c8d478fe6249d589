"""Carrying out an import, as one change. A file that is refused does not stop the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PurePath

from vetra.assessment.questions import Question
from vetra.errors import VetraError
from vetra.formats.decoding import is_code_page
from vetra.formats.values import SkippedRow
from vetra.languages import base_language, language_name
from vetra.model import UNKNOWN_LANGUAGE, Delivery
from vetra.progress import Progress, unwatched
from vetra.wording import counted, listed
from vetra.workflows.checks.realigning import record_realignment
from vetra.workflows.importing.arrivals import Arrival, arrivals_in, by_reason, encoding_remarks, remarks_on
from vetra.workflows.importing.plan import PlannedFile, Role, in_loading_order
from vetra.workflows.importing.sources import Sources, SourceText
from vetra.workflows.project import Project
from vetra.workflows.ratings.adding import add_score_file
from vetra.workflows.ratings.storing import store_delivered_scores
from vetra.workflows.reanalysis import analyse_engines, analyse_text
from vetra.workflows.storing import (
    NewDelivery,
    add_delivery,
    add_engine_output,
    add_source,
    find_source,
    free_name,
)
from vetra.workflows.texts import Original, all_deliveries, source_of
from vetra_db.change import Change


@dataclass(frozen=True)
class FileReport:
    path: PurePath
    role: Role
    outcomes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    skipped: list[SkippedRow] = field(default_factory=list)
    refusal: str = ""
    question: Question | None = None  # what a score file left open

    def lines(self) -> list[str]:
        """A line about the file, and indented ones for the details."""
        details = [*self.outcomes, *self.remarks, *by_reason(self.skipped)]
        first = f": {details.pop(0)}" if len(self.outcomes) == 1 else ""
        return [f"{self.role} {self.path.name}{first}", *(f"  {detail}" for detail in details)]


@dataclass(frozen=True)
class ImportReport:
    files: list[FileReport]
    delivery_ids: list[int]  # the new ones
    changed: bool
    summary: str

    @property
    def refusals(self) -> list[str]:
        """A source that cannot be read is the same refusal for each of its deliveries."""
        return list(dict.fromkeys(file.refusal for file in self.files if file.refusal))


def import_files(
    project: Project, files: Sequence[PlannedFile], *, progress: Progress = unwatched
) -> ImportReport:
    ordered = in_loading_order(files)
    with project.change("Import") as change:
        loader, reports = _Loader(change, ordered), []
        for done, planned in enumerate(ordered):
            progress(f"Reading {planned.file.name}", done, len(ordered))
            reports.append(loader.load(planned))
        new = loader.analyse(progress)
        what = loader.summary(new)
        change.description = f"Import {what}"
        summary = "Nothing new was imported." if change.is_empty else f"Imported {what}."
    return ImportReport(reports, [delivery.id for delivery in new], not change.is_empty, summary)


class _Loader:
    def __init__(self, change: Change, files: Sequence[PlannedFile]) -> None:
        self._change = change
        self._sources = Sources(files, change.connection)
        self._source_set_id = cache(self._add_source)
        self._amended_sources: set[int] = set()
        self._delivery_ids: list[int] = []
        self._engines: list[tuple[int, str]] = []  # source set and language
        self._score_files: list[str] = []
        self._delivery_files = sum(planned.role == Role.DELIVERY for planned in files)
        self._refused_delivery_files = 0

    def load(self, planned: PlannedFile) -> FileReport:
        report = FileReport(planned.path, planned.role)
        if planned.role == Role.LEFT_OUT:
            return replace(report, outcomes=[planned.why_left_out or "as you chose"])
        if self._may_belong_to_refused(planned):
            return replace(
                report, role=Role.LEFT_OUT, outcomes=["it may belong to a delivery that was refused"]
            )
        try:
            if planned.unreadable:
                raise VetraError(planned.unreadable)
            return self._load(planned, report)
        except Question as question:
            return replace(
                report, outcomes=["not loaded yet (add-scores)"], remarks=[question.text], question=question
            )
        except VetraError as error:
            self._refused_delivery_files += planned.role == Role.DELIVERY
            return replace(report, refusal=str(error))

    def analyse(self, progress: Progress) -> list[Delivery]:
        """The new deliveries, which it returns, and the earlier ones whose source or engines have changed."""
        deliveries = all_deliveries(self._change.connection)
        new = [each for each in deliveries if each.id in self._delivery_ids]
        afresh = [each for each in deliveries if each in new or each.source_set_id in self._amended_sources]
        engines = {(source_set_id, base_language(lang)) for source_set_id, lang in self._engines}
        with_engines = [
            each for each in deliveries if (each.source_set_id, base_language(each.lang)) in engines
        ]
        analyse_text(self._change, afresh, progress)
        analyse_engines(self._change, [each for each in with_engines if each not in afresh], progress)
        return new

    def summary(self, new: list[Delivery]) -> str:
        parts = [counted(len(new), "delivery", "deliveries")] if len(new) > 1 else [each.name for each in new]
        others = {"engine output": len(self._engines), "score file": len(self._score_files)}
        parts += [counted(count, noun) for noun, count in others.items() if count]
        return listed(parts) or "details of a source"

    def _may_belong_to_refused(self, planned: PlannedFile) -> bool:
        """Scores that name no delivery would otherwise land on whichever one is left."""
        if planned.role == Role.ENGINE:
            return 0 < self._refused_delivery_files == self._delivery_files
        return planned.role == Role.SCORES and self._refused_delivery_files > 0

    def _add_source(self, text: SourceText, lang: str) -> int:
        _, known = find_source(self._change.connection, text.source)
        before = known and source_of(self._change.connection, known.id)
        source_set_id = add_source(self._change, text.source, lang, text.file_name)
        learns_language = known and known.lang == UNKNOWN_LANGUAGE != lang
        if learns_language or (known and before != source_of(self._change.connection, known.id)):
            self._amended_sources.add(source_set_id)
        return source_set_id

    def _load(self, planned: PlannedFile, report: FileReport) -> FileReport:
        if planned.role == Role.DOCUMENTS:
            return report
        if planned.role == Role.SOURCE:
            size = len(self._sources.from_file(planned))
            return replace(
                report, outcomes=[counted(size, "line")], remarks=encoding_remarks(planned, planned.read())
            )
        if planned.role == Role.SCORES:
            return self._load_scores(planned, report)
        parsed = self._sources.read(planned)
        arrivals = arrivals_in(planned, parsed, self._sources)
        remarks = remarks_on(planned, parsed, arrivals, self._sources)
        for arrival in arrivals:
            self._check_name(planned, arrival)
        if is_code_page(parsed.encoding):  # so that a release never guesses anew
            planned = replace(planned, options=replace(planned.options, encoding=parsed.encoding))
        outcomes = [self._store(planned, arrival) for arrival in arrivals]
        skipped = [*parsed.skipped, *(row for arrival in arrivals for row in arrival.fitted.skipped)]
        return replace(report, outcomes=outcomes, remarks=remarks, skipped=skipped)

    def _load_scores(self, planned: PlannedFile, report: FileReport) -> FileReport:
        name = planned.file.name
        name = f"{planned.path.parent.name} {name}" if name in self._score_files else name
        scores = add_score_file(self._change, name, planned.file.data, planned.answers)
        self._score_files.append(name)
        return replace(
            report,
            outcomes=[f"{landing.delivery}: {landing.summary()}" for landing in scores.landings],
            skipped=[
                SkippedRow(place, reason) for reason, places in scores.left_out.items() for place in places
            ],
        )

    def _check_name(self, planned: PlannedFile, arrival: Arrival) -> None:
        """Before anything of the file is written, so that a refused file leaves no trace."""
        if not arrival.by_engine:
            _, known = find_source(self._change.connection, arrival.source.source)
            free_name(self._change.connection, _as_delivery(planned, arrival, known.id if known else 0))

    def _store(self, planned: PlannedFile, arrival: Arrival) -> str:
        change, units = self._change, arrival.fitted.units
        source_set_id = self._source_set_id(arrival.source, arrival.source_lang)
        language = "unknown language" if arrival.lang == UNKNOWN_LANGUAGE else language_name(arrival.lang)
        if arrival.by_engine:
            targets = [unit.target for unit in units]
            if not (changed := add_engine_output(change, arrival.name, arrival.lang, source_set_id, targets)):
                return f"{_unless_stem(arrival.name, planned)}already in the project"
            self._engines.append((source_set_id, arrival.lang))
            return f"{_unless_stem(arrival.name, planned)}{language}, {counted(changed, 'line')} of MT"
        delivery_id = add_delivery(change, _as_delivery(planned, arrival, source_set_id))
        if delivery_id is None:
            return f"{_unless_stem(arrival.name, planned)}already in the project"
        self._delivery_ids.append(delivery_id)
        (delivery,) = (each for each in all_deliveries(change.connection) if each.id == delivery_id)
        store_delivered_scores(change, delivery, [unit.scores for unit in units])
        if arrival.fitted.fix:
            record_realignment(change, delivery_id, arrival.fitted.fix)
        return f"{_unless_stem(delivery.name, planned)}{language}, {counted(len(units), 'segment')}"


def _unless_stem(name: str, planned: PlannedFile) -> str:
    return "" if name == planned.path.stem else f"{name}, "


def _as_delivery(planned: PlannedFile, arrival: Arrival, source_set_id: int) -> NewDelivery:
    return NewDelivery(
        arrival.name,
        planned.vendor,
        arrival.lang,
        source_set_id,
        arrival.fitted.units,
        Original(planned.file.name, planned.file.data, planned.options, arrival.label),
        arrival.fitted.moved,
        planned.named_by_user,
    )
