"""Choosing what to report on, and in which format."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QComboBox

from vetra.progress import Progress
from vetra.reporting.subject import FORMATS, Subject
from vetra.saving import safe_file_name
from vetra.workflows.project import Project
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, choose_place_to_save, confirm, form

_FOR_VENDORS = "The vendor may see it: it has no MT text, no rater's name and nothing of another vendor's."


class ReportDialog(Dialog):
    def __init__(self, session: Session, vendor: str | None = None) -> None:
        self._session = session
        vendors = sorted({each.vendor for each in session.deliveries if each.vendor}, key=str.casefold)
        self._subjects = {
            "The whole project": Subject(),
            **{f"Vendor: {name}": Subject(vendor=name) for name in vendors},
            **{f"Delivery: {each.name}": Subject(delivery=each.name) for each in session.deliveries},
        }
        self.subject, self.format = QComboBox(), QComboBox()
        self.subject.addItems(list(self._subjects))
        self.subject.setCurrentText(f"Vendor: {vendor}" if vendor else "")
        for suffix, name in FORMATS.items():
            self.format.addItem(name, suffix)
        self.internal = QCheckBox("Include unconfirmed post-edit flags and the reasons for overrides")
        self._audience = label(role="muted")
        fields = form({"Report &on": self.subject, "&Format": self.format})
        super().__init__(session.window, "Report", fields, self.internal, self._audience, action="Save…")
        self.subject.currentIndexChanged.connect(self._explain)
        self.internal.toggled.connect(self._explain)
        self.accepted.connect(self._save)
        self._explain()

    def _chosen(self) -> Subject:
        return self._subjects[self.subject.currentText()]._replace(internal=self.internal.isChecked())

    def _explain(self) -> None:
        self.internal.setVisible(self.subject.currentIndex() > 0)
        self._audience.setText(
            "It holds unconfirmed post-edit flags, and is marked as not for vendors."
            if self._chosen().is_internal
            else _FOR_VENDORS
        )

    def _save(self) -> None:
        session, subject, suffix = self._session, self._chosen(), self.format.currentData()
        name = safe_file_name(f"{subject.delivery or subject.vendor or session.project.name} report") + suffix
        if path := choose_place_to_save(
            session.window, "Save the report", name, f"{FORMATS[suffix]} (*{suffix})"
        ):
            session.run.job(
                "Writing the report", partial(_write, subject, path), lambda _: _offer(session, path)
            )


def _write(subject: Subject, path: Path, project: Project, progress: Progress) -> None:
    from vetra.workflows.overview.reports import write_report
    from vetra_ui.pdf import print_pdf

    write_report(project, subject, path, print_pdf, overwrite=True, progress=progress)


def _offer(session: Session, path: Path) -> None:
    address = QUrl.fromLocalFile(path)
    confirm(
        session.window, f"The report is saved as {path}", "Open it", lambda: QDesktopServices.openUrl(address)
    )
