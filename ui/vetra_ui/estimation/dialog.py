"""Choosing what to estimate and with which encoder, and fetching one if she asks."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from vetra.estimation.encoders import (
    DEFAULT_MODEL,
    Model,
    NoEncoder,
    NotDownloaded,
    download_model,
    find_model,
)
from vetra.progress import Progress
from vetra.wording import counted
from vetra.workflows.project import Project
from vetra_ui.preferences import Preference
from vetra_ui.session import Session
from vetra_ui.widgets.basics import button, label, row
from vetra_ui.widgets.dialogs import Dialog, choose_folder, form

_MODEL = Preference("encoder", DEFAULT_MODEL)
_WHY_AN_ENCODER = (
    "An encoder reads the meaning of both texts. It makes the predictions much better and adds a meaning "
    "match, but the first run takes minutes for each delivery. You can cancel it and resume later."
)


def ask_to_estimate(session: Session) -> None:
    """The dialog opens once it is known whether the encoder is there."""
    session.run.query(
        session, partial(_look_for, _MODEL.get()), lambda found: EstimateDialog(session, found).open()
    )


class EstimateDialog(Dialog):
    def __init__(self, session: Session, found: Model | NoEncoder) -> None:
        self._session, self._found = session, found
        self.scope = QComboBox()
        if session.delivery:
            self.scope.addItem(session.delivery.name, session.delivery.name)
        if len(session.deliveries) > 1 or not session.delivery:
            self.scope.addItem(f"All {counted(len(session.deliveries), 'delivery', 'deliveries')}", None)
        self.use_encoder = QCheckBox("Use an &encoder")
        # Left off while it would mean a download, which she must ask for.
        self.use_encoder.setChecked(isinstance(found, Model))
        self.model = QLineEdit(_MODEL.get(), placeholderText=DEFAULT_MODEL)
        self.model.setAccessibleName("The encoder's name or folder")
        self._browse = button("Folder…", self._choose_folder)
        self.status = label()
        super().__init__(
            session.window,
            "Estimate quality",
            form({"&Deliveries": self.scope}),
            self.use_encoder,
            label(_WHY_AN_ENCODER, "muted"),
            row(self.model, self._browse),
            self.status,
            action="Estimate",
        )
        self.use_encoder.toggled.connect(lambda: self._show(self._found))
        self.model.textChanged.connect(self._look)
        self.accepted.connect(self._start)
        self._show(found)

    @property
    def _name(self) -> str:
        return self.model.text().strip() or DEFAULT_MODEL

    def _choose_folder(self) -> None:
        if folder := choose_folder(self, "The encoder's folder"):
            self.model.setText(str(folder))

    def _look(self) -> None:
        self.action_button.setEnabled(False)
        self._session.run.query(self, partial(_look_for, self._name), self._show)

    def _show(self, found: Model | NoEncoder) -> None:
        self._found, wanted = found, self.use_encoder.isChecked()
        if isinstance(found, NotDownloaded):
            size = " (1.9 GB)" if self._name == DEFAULT_MODEL else ""
            status = f"It is not on this computer. It would be downloaded once{size} from Hugging Face."
        else:
            status = "It is on this computer, and works offline." if isinstance(found, Model) else str(found)
        self.status.setText(status)
        self.model.setEnabled(wanted)
        self._browse.setEnabled(wanted)
        self.action_button.setEnabled(not wanted or isinstance(found, Model | NotDownloaded))
        downloads = wanted and isinstance(found, NotDownloaded)
        self.action_button.setText("Download and estimate" if downloads else "Estimate")

    def _start(self) -> None:
        session, found = self._session, self._found
        run = partial(_estimate, session, self.scope.currentData())
        if not self.use_encoder.isChecked():
            run(None)
            return
        _MODEL.set(self._name)
        if isinstance(found, Model):
            run(found)
        else:
            session.run.job("Downloading the encoder", partial(_download, self._name), run)


def _look_for(name: str, _project: Project) -> Model | NoEncoder:
    try:
        return find_model(name)
    except NoEncoder as lack:
        return lack


def _download(name: str, _project: Project, progress: Progress) -> Model:
    return download_model(name, progress)


def _run_estimate(
    delivery_name: str | None, model: Model | None, project: Project, progress: Progress
) -> int:
    from vetra.workflows.estimation.estimating import estimate  # scipy loads in the job's process only

    return len(estimate(project, delivery_name, model, progress=progress).deliveries)


def _estimate(session: Session, delivery_name: str | None, model: Model | None) -> None:
    def finished(deliveries: int) -> None:
        session.measures_changed.emit()
        session.say(f"Estimated {counted(deliveries, 'delivery', 'deliveries')}.")

    session.run.job("Estimating quality", partial(_run_estimate, delivery_name, model), finished)
