"""The window's features, in the order of their commands and sections."""

from vetra_ui.checks.feature import FEATURE as CHECKS
from vetra_ui.estimation.feature import FEATURE as ESTIMATION
from vetra_ui.evidence.feature import FEATURE as EVIDENCE
from vetra_ui.importing.feature import FEATURE as IMPORTING
from vetra_ui.metrics.feature import FEATURE as METRICS
from vetra_ui.overview.feature import FEATURE as OVERVIEW
from vetra_ui.project.feature import FEATURE as PROJECT
from vetra_ui.ratings.feature import FEATURE as RATINGS
from vetra_ui.repairs.feature import FEATURE as REPAIRS
from vetra_ui.review.feature import CLOSING_SECTIONS
from vetra_ui.review.feature import FEATURE as REVIEW

FEATURES = (
    IMPORTING,
    OVERVIEW,
    REVIEW,
    CHECKS,
    RATINGS,
    EVIDENCE,
    REPAIRS,
    METRICS,
    ESTIMATION,
    PROJECT,
    CLOSING_SECTIONS,
)

# The screens in the order of her round.
RAIL = (
    "Board",
    "Intake",
    "Evidence",
    "Spot check",
    "Raters",
    "Review",
    "Repairs",
    "Vendors",
    "Metrics",
    "Estimate",
)
