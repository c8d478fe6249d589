"""The dialogs in which she has public engines translate the source, and reads the results back."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QMessageBox, QSpinBox

from vetra.formats.engine_sheet import KINDS
from vetra.languages import language_name
from vetra.saving import safe_file_name
from vetra.workflows.postedit.engine_sheets import ReadBack, export_source, is_engine_sheet, read_back
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, caption, label, row
from vetra_ui.widgets.dialogs import Dialog, choose_files, choose_place_to_save, form, tell

_USUAL_SAMPLE = 500


class EngineOutputDialog(Dialog):
    def __init__(self, session: Session) -> None:
        self._session, self._delivery = session, session.chosen_delivery
        self.only_sample = QCheckBox("&Only a sample of whole documents, about")
        self.sample = QSpinBox(
            minimum=1, maximum=self._delivery.size, value=_USUAL_SAMPLE, suffix=" segments"
        )
        self.sample.setAccessibleName("Size of the sample")
        self.sample.setEnabled(False)
        self.only_sample.toggled.connect(self.sample.setEnabled)
        super().__init__(
            session.window,
            "Get engine output",
            label("1. Export the source", "heading"),
            row(self.only_sample, self.sample, STRETCH),
            row(button("Export…", self._export, "primary", "export"), STRETCH),
            label("2. Have two or three engines translate it", "heading"),
            label(
                f"Use each engine's document translation, into {language_name(self._delivery.lang)}. "
                "That sends the source to the engine's maker, so check that you may."
            ),
            label("3. Read the results back", "heading"),
            row(button("Read back…", self._read_back, icon_name="import"), STRETCH),
        )

    def _export(self) -> None:
        name = f"{safe_file_name(f'{self._session.project.name} source')}.docx"
        kinds = ";;".join(f"{title} (*{suffix})" for suffix, title in KINDS.items())
        if path := choose_place_to_save(self, "Export the source", name, kinds):
            sample = self.sample.value() if self.only_sample.isChecked() else None
            work = partial(export_source, delivery=self._delivery, path=path, sample=sample, overwrite=True)
            session = self._session
            session.run.job(
                "Exporting the source", work, lambda done: session.say(f"Wrote {done} to {path}.")
            )

    def _read_back(self) -> None:
        kinds = f"Translated documents ({' '.join(f'*{suffix}' for suffix in KINDS)})"
        if paths := choose_files(self, "Choose the engines' translations", kinds):
            self.accept()
            ReadBackDialog(self._session, paths).open()


class ReadBackDialog(Dialog):
    def __init__(self, session: Session, paths: Sequence[Path]) -> None:
        self._session = session
        self.engines = {path: QLineEdit(path.stem) for path in paths}
        self.lang = QComboBox()
        for lang in sorted({each.lang for each in session.deliveries}, key=language_name):
            self.lang.addItem(language_name(lang), lang)
        self.lang.setCurrentIndex(self.lang.findData(session.delivery.lang) if session.delivery else 0)
        names = {
            f"{number}. {caption(path.name)}": field
            for number, (path, field) in enumerate(self.engines.items(), 1)
        }
        super().__init__(
            session.window,
            "Read engine output back",
            form({"Translated &into": self.lang}),
            label("Which engine translated each file?", "heading"),
            form({**names}),
            action="Load",
        )
        self.accepted.connect(self._load)

    def _load(self) -> None:
        files = [(path, field.text()) for path, field in self.engines.items()]
        work = partial(read_back, files=files, lang=self.lang.currentData())
        self._session.run.job("Reading engine output", work, partial(_report, self._session))


def get_engine_output(session: Session) -> None:
    EngineOutputDialog(session).open()


def take_engine_sheets(session: Session, paths: list[Path]) -> bool:
    if taken := bool(paths) and all(is_engine_sheet(session.project, path) for path in paths):
        ReadBackDialog(session, paths).open()
    return taken


def _report(session: Session, results: list[ReadBack]) -> None:
    lines = [line for result in results for line in result.lines_to_show()]
    if any(result.skipped or result.remark for result in results):
        tell(session.window, "\n".join(lines), QMessageBox.Icon.Information)
    session.say(" ".join(lines))
