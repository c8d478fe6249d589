"""Comparing the chosen delivery with another, to see whether it is a copy."""

from functools import partial

from PySide6.QtWidgets import QComboBox

from vetra.workflows.postedit.comparing import comparable, compare_deliveries
from vetra.workflows.postedit.evidence import Evidence
from vetra_ui.evidence.report import save_comparison
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, label, row
from vetra_ui.widgets.dialogs import Dialog, form, tell


def compare_with_another(session: Session) -> None:
    delivery = session.chosen_delivery
    if not (others := comparable(delivery, session.deliveries)):
        tell(session.window, f"No other delivery has the same source as {delivery.name}.")
        return
    choice = QComboBox()
    choice.addItems([each.name for each in others])
    dialog = Dialog(
        session.window,
        "Compare with another delivery",
        label(f"Was {delivery.name} translated independently, or made by editing another delivery?"),
        form({"Compare &with": choice}),
        action="Compare",
    )
    dialog.accepted.connect(
        lambda: session.run.job(
            "Comparing",
            partial(compare_deliveries, delivery=delivery, other=others[choice.currentIndex()]),
            partial(_show, session),
        )
    )
    dialog.open()


def _show(session: Session, evidence: Evidence) -> None:
    from vetra_ui.evidence.view import EvidenceView

    report = button("Report…", partial(save_comparison, session, evidence), icon_name="report")
    view = EvidenceView(session, below_tables=row(report, STRETCH))
    dialog = Dialog(session.window, f"{evidence.delivery.name} beside {evidence.summary.suspect}", view)
    view.show_evidence(evidence)
    view.went_to_review.connect(dialog.accept)
    dialog.resize(session.window.size() * 0.92)
    dialog.open()
