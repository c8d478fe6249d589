"""Writing an estimate into the project."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from vetra.estimation.basis import NOT_A_RATING, Basis
from vetra.estimation.embedding import Floats
from vetra.estimation.meaning_checks import MISPLACED, OMISSION, Judged
from vetra.metrics.correlation import percentiles
from vetra.model import Delivery, Measure
from vetra.wording import counted
from vetra.workflows.checks.recording import replace_findings
from vetra.workflows.estimation.reading import MEANING_MATCH, PREDICTED_DA
from vetra.workflows.measures import store_measure
from vetra.workflows.project import Project
from vetra_db.change import Change
from vetra_db.queries.measures import put
from vetra_db.rows import Connection, fetch_columns
from vetra_db.tables.estimation import estimate
from vetra_db.tables.texts import segment


class Outcome(NamedTuple):
    delivery: Delivery
    version_ids: list[int]
    basis: Basis
    predicted: Floats
    judged: Judged | None


def store_outcomes(project: Project, outcomes: Sequence[Outcome]) -> None:
    """Findings go into the history. Predictions can be made again, and stay outside it."""
    with project.change(f"Check the meaning of {counted(len(outcomes), 'delivery', 'deliveries')}") as change:
        for outcome in outcomes:
            (current,) = fetch_columns(
                change.connection, segment, ["version_id"], id=outcome.delivery.segment_ids
            )
            if not current:
                continue  # removed while the estimate ran
            _store_predictions(change.connection, outcome)
            if outcome.basis.model:
                _store_meaning(change, outcome, current)


def _store_predictions(connection: Connection, outcome: Outcome) -> None:
    basis = outcome.basis
    measure = Measure(PREDICTED_DA, "Predicted DA", f"{basis.verdict}. {NOT_A_RATING}", decimals=0)
    store_measure(
        connection, measure, outcome.delivery, outcome.version_ids, outcome.predicted.round(2).tolist()
    )
    row = vars(basis) | {
        "delivery_id": outcome.delivery.id,
        "accuracy": basis.accuracy and json.dumps(basis.accuracy._asdict()),
    }
    put(connection, estimate, **{name: [value] for name, value in row.items()})


def _store_meaning(change: Change, outcome: Outcome, current: list[int]) -> None:
    delivery, versions, judged = outcome.delivery, outcome.version_ids, outcome.judged
    # Each signature drops the values that were stored under another.
    how = f"cosine by {outcome.basis.model}; compare it only within one delivery" if judged else "withheld"
    measure = Measure(MEANING_MATCH, "Meaning match", how, decimals=2)
    if judged:
        matches = judged.matches.astype(float).round(4)
        places = percentiles(matches).tolist()
        store_measure(change.connection, measure, delivery, versions, matches.tolist(), percentile=places)
    else:
        store_measure(change.connection, measure, delivery, [], [])
    unchanged = {line for line, version_id in enumerate(versions) if version_id == current[line]}
    findings = [finding for finding in (judged.findings if judged else ()) if finding.line in unchanged]
    replace_findings(change, delivery, findings, lambda check: check in (MISPLACED, OMISSION))
