"""Saving the evidence report."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QRadioButton

from vetra.model import Delivery
from vetra.progress import Progress
from vetra.saving import safe_file_name
from vetra.workflows.postedit.evidence import Evidence
from vetra.workflows.project import Project
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, choose_place_to_save


def ask_for_report(session: Session) -> None:
    from vetra.workflows.postedit.reporting import Audience, evidence_page

    delivery = session.chosen_delivery
    has_confirmed = bool(session.index.counts(delivery.segment_ids)["mt-confirmed"])
    for_vendor, internal = QRadioButton("For the &vendor"), QRadioButton("For &my own use")
    for_vendor.setEnabled(has_confirmed)
    (for_vendor if has_confirmed else internal).setChecked(True)
    dialog = Dialog(
        session.window,
        "Evidence report",
        for_vendor,
        label(
            "It quotes only confirmed segments, and no MT text."
            if has_confirmed
            else "Confirm some flags first.",
            "muted",
        ),
        internal,
        label("It also quotes unconfirmed flags, each beside the engine's text.", "muted"),
        action="Save…",
    )

    def save() -> None:
        audience = Audience.VENDOR if for_vendor.isChecked() else Audience.INTERNAL
        name = "evidence" if for_vendor.isChecked() else "evidence, internal"
        _save(session, delivery, name, partial(evidence_page, delivery=delivery, audience=audience))

    dialog.accepted.connect(save)
    dialog.open()


def save_comparison(session: Session, evidence: Evidence) -> None:
    _save(session, evidence.delivery, "comparison, internal", partial(_comparison_page, evidence))


def _comparison_page(evidence: Evidence, project: Project) -> str:
    from vetra.workflows.postedit.reporting import Audience, page_of

    return page_of(evidence, Audience.INTERNAL)


def _save(session: Session, delivery: Delivery, kind: str, page: Callable[[Project], str]) -> None:
    name = f"{safe_file_name(f'{delivery.name} {kind}')}.html"
    if path := choose_place_to_save(
        session.window, "Save the report", name, "Web page (*.html);;PDF (*.pdf)"
    ):
        session.run.job(
            "Writing the report", partial(_write, page, path), lambda _: session.say(f"Saved {path}.")
        )


def _write(page: Callable[[Project], str], path: Path, project: Project, progress: Progress) -> None:
    from vetra.workflows.postedit.reporting import save_page
    from vetra_ui.pdf import print_pdf

    save_page(page(project), path, print_pdf, overwrite=True)
