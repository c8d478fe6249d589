"""Going to where a delivery's next step is done."""

from vetra.model import Delivery
from vetra.overview.standing import NextStep
from vetra.workflows.browsing import SegmentQuery
from vetra_ui.session import Session

_SCREENS = {"evidence": "Evidence", "send": "Repairs", "wait": "Repairs", "rate": "Spot check"}
_FILTERS = {"review": "to-review", "disputes": "disputed"}


def take_next_step(session: Session, delivery: Delivery, step: NextStep) -> None:
    if step.task in _FILTERS:
        session.review(SegmentQuery((delivery.id,), _FILTERS[step.task]))
    else:
        session.show_screen(_SCREENS.get(step.task, "Board"), delivery.id)
