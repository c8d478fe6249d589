"""Going to where the next thing is done."""

from vetra.model import Delivery
from vetra.overview.standing import NextStep
from vetra.workflows.browsing import SegmentQuery
from vetra_ui.overview.sign_off_dialog import ask_to_sign_off
from vetra_ui.repairs.export_dialog import export_repairs
from vetra_ui.repairs.release_dialog import ReleaseDialog
from vetra_ui.session import Session

_SCREENS = {"intake": "Intake", "evidence": "Evidence", "wait": "Repairs", "rate": "Spot check"}
_FILTERS = {"disputes": "disputed", "review": "to-review"}


def take_next_step(session: Session, delivery: Delivery, step: NextStep) -> None:
    session.choose_delivery(delivery.id)
    if step.task in _SCREENS:
        session.show_screen(_SCREENS[step.task])
    elif step.task in _FILTERS:
        session.review(SegmentQuery((delivery.id,), _FILTERS[step.task]))
    elif step.task == "send":
        export_repairs(session, [delivery.id])
    elif step.task == "sign-off":
        ask_to_sign_off(session, [delivery])
    else:
        ReleaseDialog(session).open()
