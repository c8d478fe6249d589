"""Editing and removing the chosen delivery."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit

from vetra.languages import language_name
from vetra.workflows.tidying import edit_delivery, engine_names, remove_delivery, remove_engine
from vetra_ui.fonts import choose_font_file
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, choose_file, confirm, form
from vetra_ui.widgets.painting import forget_layouts


def edit_details(session: Session) -> None:
    delivery = session.chosen_delivery
    name, vendor, lang, source_lang = map(
        QLineEdit, (delivery.name, delivery.vendor, delivery.lang, delivery.source_lang)
    )

    def save() -> None:
        details = {
            "name": name.text(),
            "vendor": vendor.text(),
            "lang": lang.text(),
            "source_lang": source_lang.text(),
        }
        session.run.job("Saving", partial(edit_delivery, delivery=delivery, **details))  # type: ignore[arg-type]

    fields = form({"Name": name, "Vendor": vendor, "Language": lang, "Source language": source_lang})
    advice = label("A language is a code or a name: de, deu, pt-BR or German.", "muted")
    dialog = Dialog(session.window, "Delivery", fields, advice, action="Save")
    dialog.accepted.connect(save)
    dialog.open()


def choose_font(session: Session) -> None:
    lang = session.chosen_delivery.lang
    if path := choose_file(session.window, f"Font for {language_name(lang)}", "Fonts (*.ttf *.otf *.ttc)"):
        choose_font_file(lang, path)
        forget_layouts()
        session.delivery_chosen.emit()


def choose_engine_to_remove(session: Session) -> None:
    delivery, engines = session.chosen_delivery, QComboBox()
    engines.addItems(engine_names(session.project, delivery))
    if not engines.count():
        session.say(f"No engine output is loaded for {delivery.name}.")
        return
    dialog = Dialog(session.window, "Remove an engine's output", form({"Engine": engines}), action="Remove")
    dialog.accepted.connect(
        lambda: session.run.job(
            "Removing", partial(remove_engine, delivery=delivery, name=engines.currentText())
        )
    )
    dialog.open()


def ask_to_remove(session: Session) -> None:
    delivery = session.chosen_delivery
    question = f"Remove {delivery.name} with its ratings, decisions and repairs? Undo brings it back."
    work = partial(remove_delivery, delivery=delivery)
    confirm(session.window, question, "Remove", lambda: session.run.job("Removing", work))
