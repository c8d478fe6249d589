"""Adding a metric column, and loading scores and synonyms."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QMessageBox

from vetra.languages import language_name
from vetra.metrics.catalogue import METRICS
from vetra.metrics.comparands import Comparand
from vetra.model import Delivery, Measure
from vetra.wording import counted, listed
from vetra.workflows.metrics.columns import add_column
from vetra.workflows.metrics.imported import ImportedScores, ScoreFile, import_metric_scores, look_into
from vetra.workflows.metrics.pairs import list_comparands
from vetra.workflows.metrics.synonyms import load_synonyms
from vetra_ui.metrics.comparand_box import ComparandBox
from vetra_ui.metrics.page import chosen_deliveries, metric_box
from vetra_ui.session import Session
from vetra_ui.widgets.basics import label
from vetra_ui.widgets.dialogs import Dialog, choose_file, form, tell

_USUAL_NAMES = ["COMET", "COMET-src", "BLEURT"]


def ask_for_column(session: Session) -> None:
    deliveries = chosen_deliveries(session)
    session.run.query(
        session,
        partial(list_comparands, deliveries=deliveries),
        partial(_open_column_dialog, session, deliveries),
    )


def _open_column_dialog(session: Session, deliveries: list[Delivery], titles: dict[Comparand, str]) -> None:
    metrics, against, meaning = metric_box("chrf"), ComparandBox(), label(role="muted")
    against.offer(titles)

    def explain() -> None:
        metric = METRICS[metrics.currentData()]
        meaning.setText(f"{metric.description} {metric.direction.capitalize()} is closer.")

    def added(measure: Measure) -> None:
        session.measures_changed.emit()
        session.say(f"Review now has the column {measure.title}.")

    def add() -> None:
        work = partial(
            add_column, deliveries=deliveries, metric=METRICS[metrics.currentData()], comparand=against.chosen
        )
        session.run.job("Computing the column", work, added)

    metrics.currentIndexChanged.connect(explain)
    explain()
    fields = form({"Compare with": against, "Metric": metrics})
    dialog = Dialog(session.window, "Add a metric column", fields, meaning, action="Add")
    dialog.accepted.connect(add)
    dialog.open()


def choose_metric_scores(session: Session) -> None:
    delivery = session.chosen_delivery
    if path := choose_file(session.window, f"COMET or BLEURT scores of {delivery.name}"):
        session.run.query(
            session,
            lambda _: look_into(path, delivery),
            partial(_open_import_dialog, session, delivery, path),
        )


def _open_import_dialog(session: Session, delivery: Delivery, path: Path, found: ScoreFile) -> None:
    title, system, lower = QComboBox(editable=True), QComboBox(), QCheckBox("Lower is better")
    title.addItems(_USUAL_NAMES)
    title.setEditText(found.title)
    system.addItems(found.systems)
    system.setCurrentIndex(system.findText(found.own_system) if found.own_system is not None else -1)

    def imported(done: ImportedScores) -> None:
        session.say(
            summary := f"Loaded {done.title} for {counted(done.segments, 'segment')} of {delivery.name}."
        )
        if left_out := [f"{each.place} ({each.reason})" for each in done.skipped]:
            tell(
                session.window,
                f"{summary}\n\nLeft out: {listed(left_out, 20)}.",
                QMessageBox.Icon.Information,
            )

    def load() -> None:
        work = partial(
            import_metric_scores,
            delivery=delivery,
            path=path,
            title=title.currentText(),
            system=system.currentText(),
            higher_is_better=not lower.isChecked(),
        )
        session.run.change(work, imported)

    fields = form({"Column": title, **({"Scored file": system} if any(found.systems) else {})})
    advice = label(
        "The scores are ranked and coloured within this delivery: languages have no common scale.", "muted"
    )
    dialog = Dialog(session.window, f"Scores of {delivery.name}", fields, lower, advice, action="Import")
    dialog.action_button.setEnabled(system.currentIndex() >= 0)
    system.currentIndexChanged.connect(lambda: dialog.action_button.setEnabled(True))
    dialog.accepted.connect(load)
    dialog.open()


def choose_synonyms(session: Session) -> None:
    lang = session.chosen_delivery.lang
    title = f"{language_name(lang)} synonyms: one set a line, or WordNet's data.noun"
    if path := choose_file(session.window, title):
        session.run.change(
            partial(load_synonyms, lang=lang, path=path),
            lambda sets: session.say(f"METEOR now has {counted(sets, 'set')} of synonyms."),
        )
