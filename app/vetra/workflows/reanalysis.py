"""All that is worked out again when a delivery's text or engines change."""

from collections.abc import Sequence
from typing import Any

from vetra.model import Delivery
from vetra.progress import Progress, unwatched
from vetra.workflows.analysis import Analysis, analyse
from vetra.workflows.checks.running import CHECKING
from vetra.workflows.closeness import CLOSENESS
from vetra.workflows.postedit.screening import SCREENING
from vetra.workflows.repairs.engine_likeness import ENGINE_LIKENESS
from vetra_db.change import Change

AGAINST_ENGINES: list[Analysis[Any]] = [CLOSENESS, SCREENING, ENGINE_LIKENESS]
EVERYTHING: list[Analysis[Any]] = [CHECKING, *AGAINST_ENGINES]


def analyse_text(change: Change, deliveries: Sequence[Delivery], progress: Progress = unwatched) -> None:
    """For deliveries that are new, or have new versions."""
    analyse(change, deliveries, EVERYTHING, progress)


def analyse_engines(change: Change, deliveries: Sequence[Delivery], progress: Progress = unwatched) -> None:
    """For deliveries whose engines have changed."""
    analyse(change, deliveries, AGAINST_ENGINES, progress)
