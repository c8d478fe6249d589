"""Which number to trust: each column's correlation with the DA scores, and a scatter plot of it."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.metrics.trust import Agreement, agreements
from vetra_ui.metrics.dialogs import ask_for_column
from vetra_ui.metrics.page import Page, chosen_deliveries, split
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, label, panel
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.table import Table

if TYPE_CHECKING:
    from vetra_ui.widgets.charts import Scatter

_COLUMNS: list[TableColumn[Agreement]] = [
    TableColumn("Column", lambda row: row.title),
    TableColumn("Segments", lambda row: len(row.values), 7, ","),
    TableColumn(
        "Pearson", lambda row: row.coefficients[0], 6, "+.3f", help="How close the points lie to a line"
    ),
    TableColumn("Spearman", lambda row: row.coefficients[1], 6, "+.3f", help="How alike the two orders are"),
    TableColumn(
        "Agreement", lambda row: row.in_words, 17, help="By Spearman: moderate from 0.3, strong from 0.6"
    ),
]


class TrustPage(Page):
    title = "Agreement with DA"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table("Correlations with DA", _COLUMNS)
        self.table.selectionModel().selectionChanged.connect(lambda: self._plot())
        self._beside = column()
        advice = label(
            "Trust a column as far as it agrees with the raters. Click a point to read its segment.",
            "muted",
            wrap=False,
        )
        add = button("Add a metric column…", partial(ask_for_column, session), icon_name="columns")
        self.lay_out(
            [advice, STRETCH, add], split(Qt.Orientation.Horizontal, {self.table: 1, panel(self._beside): 1})
        )

    @cached_property
    def scatter(self) -> "Scatter":
        from vetra_ui.widgets.charts import Scatter

        self._beside.addWidget(made := Scatter("DA against the chosen column", self._review))
        return made

    def load(self) -> None:
        self.compute(partial(agreements, deliveries=chosen_deliveries(self.session)), self._present)

    def _present(self, found: list[Agreement]) -> None:
        self.table.show_rows(found)
        if not found:
            self.say(
                "Nothing to correlate yet",
                "Load DA scores and add a column: it takes segments that have both.",
            )
            return
        self.show_result()
        if not self.table.current_row():
            self.table.selectRow(0)

    def _plot(self) -> None:
        from vetra_ui.widgets.charts import Series

        for chosen in self.table.selected_rows()[:1]:
            points = Series("A rated segment", "accent", chosen.values, chosen.da, chosen.segment_ids)
            self.scatter.show_series([points], chosen.title, "DA score")

    def _review(self, segment_id: int) -> None:
        owners = tuple(each.id for each in self.session.deliveries if segment_id in each.segment_ids)
        self.session.review(SegmentQuery(owners), segment_id)
