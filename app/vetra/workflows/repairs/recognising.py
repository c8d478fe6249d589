"""Working out which delivery a file is a revision of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats.gathering import InputFile
from vetra.formats.reading import read_file
from vetra.formats.scores import is_score_file
from vetra.formats.values import ParsedFile, ReadOptions, Translation, Unit
from vetra.model import Delivery
from vetra.workflows.repairs.batches import latest_rows
from vetra.workflows.texts import all_deliveries, delivery_texts, original_of
from vetra_db.queries import batches as queries
from vetra_db.rows import Connection

_LINES_TO_LOOK_UP = 40
_MOST_CANDIDATES = 3
# Another vendor's translation of the same source has a few lines in common; a revision has most.
_LEAST_SHARE_KNOWN = 0.3


class Match(NamedTuple):
    share: float
    delivery: Delivery
    units: list[Unit]


def deliveries_in(
    connection: Connection, file: InputFile, named: Delivery | None, encoding: str | None
) -> list[Match]:
    """For each translation in the file, the delivery that it is a revision of."""
    if is_score_file(file.name, file.data):
        raise VetraError(f"{file.name} holds scores, not repairs. Load it as scores (add-scores).")

    @cache
    def parsed(options: ReadOptions) -> ParsedFile:
        return read_file(file.name, file.data, replace(options, encoding=encoding))

    deliveries = {each.id: each for each in all_deliveries(connection)}
    same_name = [each for each in deliveries.values() if each.file_name.casefold() == file.name.casefold()]
    candidates = [named] if named else same_name
    if not candidates:
        translations = parsed(ReadOptions()).translations
        candidates = [deliveries[key] for each in translations for key in _deliveries_like(connection, each)]
    best: dict[str, Match] = {}
    for delivery in candidates:
        original = original_of(connection, delivery)
        options = original.options if delivery in same_name else ReadOptions()
        options = replace(options, likely_languages=(delivery.lang, delivery.source_lang))
        if translation := _own_translation(parsed(options), original.label):
            match = Match(_share_known(connection, delivery, translation), delivery, translation.units)
            rival = best.get(translation.label)
            if (named or match.share >= _LEAST_SHARE_KNOWN) and (not rival or match.share > rival.share):
                best[translation.label] = match
    if not best:
        raise VetraError(
            f"{file.name} is neither a repair workbook with its IDs nor much like any delivery. "
            "If it is a delivery sent again, say which one (--delivery)."
        )
    return list(best.values())


def _deliveries_like(connection: Connection, translation: Translation) -> Sequence[int]:
    sample = translation.units[:: len(translation.units) // _LINES_TO_LOOK_UP + 1]
    texts = [unit.target for unit in sample if unit.target]
    return queries.deliveries_with_texts(connection, texts)[:_MOST_CANDIDATES]


def _own_translation(parsed: ParsedFile, label: str) -> Translation | None:
    human = [each for each in parsed.translations if not each.by_engine]
    return next((each for each in human if each.label == label or len(human) == 1), None)


def _share_known(connection: Connection, delivery: Delivery, translation: Translation) -> float:
    """How many of the lines the file still has: of all, or of those never sent for repair if that is more."""
    sent = latest_rows(connection, delivery.segment_ids)
    returned = {unit.target for unit in translation.units}
    kept = [target in returned for target in delivery_texts(connection, delivery).targets]
    unsent = [each for each, key in zip(kept, delivery.segment_ids, strict=True) if key not in sent]
    return max(fmean(kept), fmean(unsent) if unsent else _LEAST_SHARE_KNOWN)
