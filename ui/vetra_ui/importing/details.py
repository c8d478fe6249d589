"""The fields in which she corrects what was guessed about the chosen files."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QWidget

from vetra.errors import VetraError
from vetra.formats.decoding import ENCODINGS, NEVER_GUESSED
from vetra.languages import known_languages, language_name, require_language
from vetra.wording import listed
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.importing.preview import FilePreview
from vetra_ui.widgets.basics import STRETCH, column, label
from vetra_ui.widgets.dialogs import form

Correction = Callable[[PlannedFile], PlannedFile]


def with_options(**said: Any) -> Correction:
    return lambda planned: replace(planned, options=replace(planned.options, **said))


class FileDetails(QWidget):
    def __init__(self, correct: Callable[[Correction], None]) -> None:
        super().__init__()
        self._correct = correct
        self.role, self.encoding = QComboBox(), QComboBox()
        self.name, self.vendor, self.lang, self.source_lang = (QLineEdit() for _ in range(4))
        self._complaint = label("", "bad")
        self.role.addItems(list(Role))
        self.encoding.addItem("Detect")
        for encoding, title in (ENCODINGS | NEVER_GUESSED).items():
            self.encoding.addItem(title, encoding)
        self.encoding.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        completer = QCompleter([language_name(tag) for tag in known_languages()], self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.lang.setCompleter(completer)
        self.source_lang.setCompleter(completer)
        fields: dict[str, QWidget] = {
            "&Role": self.role,
            "&Name": self.name,
            "&Vendor": self.vendor,
            "&Language": self.lang,
            "&Source language": self.source_lang,
            "&Encoding": self.encoding,
        }
        self.setLayout(column(form(fields), self._complaint, STRETCH))
        self.role.currentTextChanged.connect(
            lambda role: correct(lambda each: replace(each, role=Role(role)))
        )
        self.encoding.currentIndexChanged.connect(
            lambda: correct(with_options(encoding=self.encoding.currentData()))
        )
        self.name.textEdited.connect(self._rename)
        self.vendor.textEdited.connect(lambda text: correct(lambda each: replace(each, vendor=text.strip())))
        self.lang.editingFinished.connect(lambda: self._take_language(self.lang, "lang"))
        self.source_lang.editingFinished.connect(lambda: self._take_language(self.source_lang, "source_lang"))

    def present(self, chosen: list[PlannedFile]) -> None:
        """Of several files, only what they have in common is shown."""
        self._complaint.clear()
        _fill(self.name, {each.name for each in chosen})
        _fill(self.vendor, {each.vendor for each in chosen})
        _fill(self.lang, {_named(each.options.lang) for each in chosen})
        _fill(self.source_lang, {_named(each.options.source_lang) for each in chosen})
        roles = {each.role for each in chosen}
        with QSignalBlocker(self.role), QSignalBlocker(self.encoding):
            self.role.setCurrentIndex(self.role.findText(min(roles)) if len(roles) == 1 else -1)
            self.encoding.setCurrentIndex(max(0, self.encoding.findData(chosen[0].options.encoding)))
        self.name.setEnabled(roles == {Role.ENGINE} or (roles == {Role.DELIVERY} and len(chosen) == 1))
        self.vendor.setEnabled(Role.DELIVERY in roles)
        self.lang.setEnabled(bool(roles & {Role.DELIVERY, Role.ENGINE}))
        self.source_lang.setEnabled(bool(roles & {Role.DELIVERY, Role.SOURCE}))

    def present_guesses(self, preview: FilePreview | None) -> None:
        self.lang.setPlaceholderText(listed([*map(language_name, preview.langs)], 2) if preview else "")
        self.source_lang.setPlaceholderText(_named(preview.source_lang) if preview else "")
        detected = (
            ENCODINGS.get(preview.encoding or "") if preview and not self.encoding.currentData() else None
        )
        self.encoding.setEnabled(
            not preview or bool(preview.encoding or preview.refusal or not preview.format)
        )
        self.encoding.setItemText(0, f"Detected: {detected}" if detected else "Detect")

    def commit(self) -> bool:
        """Take up a language that is still being typed, and say whether all is in order."""
        self._take_language(self.lang, "lang")
        self._take_language(self.source_lang, "source_lang")
        return not self._complaint.text()

    def _rename(self, text: str) -> None:
        name = text.strip()
        self._correct(lambda each: replace(each, name=name or each.path.stem, named_by_user=bool(name)))

    def _take_language(self, field: QLineEdit, option: str) -> None:
        if field.text() == field.property("taken"):
            return
        try:
            tag = require_language(field.text()) if field.text().strip() else None
        except VetraError as error:
            self._complaint.setText(str(error))
            return
        self._complaint.clear()
        field.setProperty("taken", field.text())
        self._correct(with_options(**{option: tag}))


def _named(tag: str | None) -> str:
    return language_name(tag) if tag else ""


def _fill(field: QLineEdit, values: set[str]) -> None:
    field.setText(values.pop() if len(values) == 1 else "")
    field.setProperty("taken", field.text())
    field.setCursorPosition(0)
