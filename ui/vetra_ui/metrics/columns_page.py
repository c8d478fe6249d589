"""The project's optional columns, and how each was made."""

from functools import partial

from vetra.model import Measure
from vetra.workflows.measures import list_measures
from vetra.workflows.metrics.removal import remove_column
from vetra_ui.metrics.dialogs import ask_for_column, choose_metric_scores, choose_synonyms
from vetra_ui.metrics.page import Page
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.table import Table

_COLUMNS: list[TableColumn[Measure]] = [
    TableColumn("Column", lambda row: row.title, 32),
    TableColumn("Better is", lambda row: "higher" if row.higher_is_better else "lower", 8),
    TableColumn("Signature", lambda row: row.signature),
]


class ColumnsPage(Page):
    title = "Columns"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table("Optional columns", _COLUMNS)
        self._for_one_delivery = [
            button(
                "Import COMET or BLEURT scores…", partial(choose_metric_scores, session), icon_name="import"
            ),
            button("Load synonyms for METEOR…", partial(choose_synonyms, session)),
        ]
        self._remove = button("Remove", self._remove_selected, icon_name="remove")
        self.table.selectionModel().selectionChanged.connect(lambda: self._enable_removal())
        add = button("Add a metric column…", partial(ask_for_column, session), "primary", "columns")
        self.lay_out([add, *self._for_one_delivery, STRETCH, self._remove], self.table)

    def load(self) -> None:
        for each in self._for_one_delivery:
            each.setEnabled(bool(self.session.delivery))
        self.session.run.query(self, list_measures, self._present)

    def _present(self, measures: list[Measure]) -> None:
        self.table.show_rows(measures)
        self._enable_removal()
        if measures:
            self.show_result()
        else:
            self.say(
                "No optional columns", "A column puts a metric beside each segment, in Review and in exports."
            )

    def _enable_removal(self) -> None:
        self._remove.setEnabled(bool(self.table.selected_rows()))

    def _remove_selected(self) -> None:
        for measure in self.table.selected_rows():
            self.session.run.change(
                partial(remove_column, name=measure.key), lambda _: self.session.measures_changed.emit()
            )
