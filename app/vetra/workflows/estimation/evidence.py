"""Gathering what the project knows about a delivery's lines."""

import numpy as np

from vetra.checks.findings import SEVERITIES
from vetra.estimation.embedding import Floats
from vetra.estimation.features import Evidence
from vetra.estimation.meaning_checks import MISPLACED, OMISSION
from vetra.languages import base_language
from vetra.model import UNKNOWN_LANGUAGE, Delivery, DeliveryTexts
from vetra.text import composed
from vetra.workflows.checks.findings import findings_by_version
from vetra.workflows.estimation.reading import column_of
from vetra.workflows.measures import measures_by_id
from vetra.workflows.metrics.imported import is_imported
from vetra_db.rows import Connection


def languages_of(delivery: Delivery) -> tuple[str, str]:
    """Deliveries with the same answer share a model, as regional variants in one script do."""
    target = f"{base_language(delivery.lang)}-{delivery.script}"
    return base_language(delivery.source_lang), delivery.name if delivery.lang == UNKNOWN_LANGUAGE else target


def evidence_of(connection: Connection, texts: DeliveryTexts) -> Evidence:
    delivery = texts.delivery
    imported = [each for each, measure in measures_by_id(connection).items() if is_imported(measure.key)]
    scores: list[str | int] = ["closeness", *imported]
    return Evidence(
        languages_of(delivery),
        [composed(text) for text in texts.source.texts],
        [composed(text) for text in texts.targets],
        texts.source.docs,
        _finding_counts(connection, texts.version_ids),
        np.column_stack([column_of(connection, delivery, column) for column in scores]),
        column_of(connection, delivery, "da"),
        column_of(connection, delivery, "da_z"),
    )


def _finding_counts(connection: Connection, version_ids: list[int]) -> Floats:
    counts = np.zeros((len(version_ids), len(SEVERITIES)))
    findings = findings_by_version(connection, version_ids)
    for line, version_id in enumerate(version_ids):
        for finding in findings.get(version_id, ()):
            # An estimate must not feed on what the last one found.
            counts[line, SEVERITIES.index(finding.severity)] += finding.check not in (MISPLACED, OMISSION)
    return counts
