"""What a file of translations would bring into the project. The preview and the import both start here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from vetra.errors import VetraError
from vetra.formats.decoding import ENCODINGS, is_code_page
from vetra.formats.values import ParsedFile, SkippedRow, Translation
from vetra.languages import base_language, language_name
from vetra.model import UNKNOWN_LANGUAGE
from vetra.wording import counted, listed
from vetra.workflows.importing.fitting import Fitted, fit_by_source, fit_lines
from vetra.workflows.importing.naming import named_languages
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.importing.sources import Sources, SourceText
from vetra.workflows.storing import source_digest


@dataclass(frozen=True)
class Arrival:
    """One delivery or one engine's output, beside its source."""

    name: str
    label: str
    by_engine: bool
    lang: str
    source: SourceText
    source_lang: str
    fitted: Fitted


def arrivals_in(planned: PlannedFile, parsed: ParsedFile, sources: Sources) -> list[Arrival]:
    name, translations = planned.file.name, parsed.translations
    if parsed.is_source:
        raise VetraError(f"{name} holds a source and no translation. Import it as the source (--source).")
    if any(column.heading.casefold() == "repaired translation" for column in parsed.columns):
        raise VetraError(
            f"{name} is a repair workbook, not a delivery. Read it back as repairs (import-repairs)."
        )
    if planned.role == Role.ENGINE:
        translations = [each for each in translations if each.by_engine] or translations
    elif parsed.columns and not (planned.options.source_lang or planned.options.column_roles):
        _refuse_if_reversed(name, translations, sources)
    arrivals = []
    for translation in sorted(translations, key=lambda each: each.by_engine):
        arrival = _arrival(planned, translation, sources)
        alone = sum(other.by_engine == translation.by_engine for other in translations) == 1
        arrivals.append(replace(arrival, name=_name(planned, translation, alone=alone)))
        if not arrival.by_engine:
            sources.note_delivery(arrival.source, arrival.lang)
    return arrivals


def remarks_on(
    planned: PlannedFile, parsed: ParsedFile, arrivals: list[Arrival], sources: Sources
) -> list[str]:
    """Each guess or change that she should know of."""
    remarks = [*parsed.warnings, *encoding_remarks(planned, parsed)]
    own, beside = arrivals[0].source, sources.beside(planned)
    if beside and own.name == planned.file.name and own.digest != beside.digest:
        remarks.append(
            f"Its own source text differs from {beside.name} ({counted(len(beside), 'line')}), and was kept."
        )
    for arrival in arrivals:
        if arrival.by_engine and not sources.has_delivery(arrival.source, arrival.lang):
            remarks.append(f"No delivery of this source is in {language_name(arrival.lang)} yet.")
        if not arrival.by_engine and arrival.lang == UNKNOWN_LANGUAGE:
            remarks.append(
                "Nothing states its language, so some checks are off. Set it (--lang), or edit it later."
            )
        if fix := arrival.fitted.fix:
            remarks.append(f"Realigned: {listed([fix.describe(step).lower() for step in fix.steps])}.")
        elif arrival.fitted.moved:
            remarks.append("Its segments differ from the source's in order or number, and were paired by id.")
        if marked := sum(unit.declared_mt for unit in arrival.fitted.units):
            remarks.append(f"The file itself marks {counted(marked, 'segment')} as machine translation.")
    return list(dict.fromkeys(remarks))


def encoding_remarks(planned: PlannedFile, parsed: ParsedFile) -> list[str]:
    """Code pages look alike, so a guess at one is never silent."""
    if planned.options.encoding or not parsed.encoding or not is_code_page(parsed.encoding):
        return []
    option = "--source-encoding" if planned.role == Role.SOURCE else "--encoding"
    return [f"Read as {ENCODINGS[parsed.encoding]}. If letters look wrong, name its encoding ({option})."]


def by_reason(skipped: Iterable[SkippedRow]) -> list[str]:
    places = defaultdict(list)
    for row in skipped:
        places[row.reason].append(row.place)
    return [f"Left out, {reason}: {listed(each, 3)}." for reason, each in places.items()]


def _refuse_if_reversed(name: str, translations: list[Translation], sources: Sources) -> None:
    known = {source.digest for source in sources.known()}
    for units in (each.units for each in translations if known and each.units[0].source is not None):
        if (
            source_digest(unit.target for unit in units) in known
            and source_digest(unit.source or "" for unit in units) not in known
        ):
            raise VetraError(
                f"{name} seems to have its columns the other way round: what would be its translation is a "
                "source of this project. Say which language is the source (--source-lang), "
                "or which column (--columns)."
            )


def _arrival(planned: PlannedFile, translation: Translation, sources: Sources) -> Arrival:
    of_pair, named = named_languages(planned.path)
    lang, units = translation.lang or named, translation.units
    if units[0].source is None:
        source = sources.of_lines(planned, units, lang)
        fitted = fit_lines(planned, units, source)
    elif planned.role == Role.ENGINE:
        source, fitted = fit_by_source(planned.file.name, units, sources.known())
    else:
        source, fitted = sources.of_bilingual(planned, translation), Fitted(units)
    by_engine = translation.by_engine or planned.role == Role.ENGINE
    if by_engine and not lang:
        lang = _only_language(planned, sources.languages_of(source))
    source_lang = planned.options.source_lang or source.lang or translation.source_lang or of_pair
    return Arrival(
        planned.name,
        translation.label,
        by_engine,
        lang or UNKNOWN_LANGUAGE,
        source,
        source_lang or UNKNOWN_LANGUAGE,
        fitted,
    )


def _only_language(planned: PlannedFile, delivered: set[str]) -> str:
    if len(set(map(base_language, delivered))) != 1:
        raise VetraError(
            f"{planned.file.name}: nothing says which language this engine output is in. "
            "Name the language (--lang), or put its code in the file's name."
        )
    return min(delivered)


def _name(planned: PlannedFile, translation: Translation, *, alone: bool) -> str:
    if translation.by_engine and not (alone and planned.named_by_user and planned.role == Role.ENGINE):
        return translation.label or planned.name
    is_language = planned.role == Role.ENGINE and translation.label == translation.lang
    return planned.name if alone or is_language else f"{planned.name} ({translation.label})"
