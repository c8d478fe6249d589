"""The Review screen: filters, the grid, and the detail pane."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSplitter, QStackedWidget

from vetra.model import Decision
from vetra.review_terms import MQM_CATEGORIES, Verdict
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.decisions import decide
from vetra.workflows.viewing import View, fill_metrics, load_view, recount
from vetra_ui import preferences
from vetra_ui.parts import DetailSection, Screen
from vetra_ui.review.deciding import CorrectionDialog, RepairDialog, ReplacementDialog
from vetra_ui.review.detail import DetailPane
from vetra_ui.review.filter_bar import FilterBar
from vetra_ui.review.grid import SegmentGrid
from vetra_ui.review.metric_filler import MetricFiller
from vetra_ui.review.tool_bar import ToolBar
from vetra_ui.session import Session
from vetra_ui.widgets.basics import button, column, empty_state


class ReviewScreen(Screen):
    title = "Review"
    icon = "review"
    shows = "delivery or all"

    def __init__(
        self, session: Session, sections: Sequence[type[DetailSection]], actions: Sequence[QAction]
    ) -> None:
        super().__init__(session)
        self._view: View | None = None
        self._is_behind = False  # the project changed while she was on another screen
        self._wanted_segment: int | None = None
        self._last_repair = Decision(Verdict.REPAIR, MQM_CATEGORIES[0], "major")
        self.filters = FilterBar()
        self.grid = SegmentGrid(session)
        self.grid.addActions(actions)
        self.tools = ToolBar(self.grid, self._ask)
        self.detail = DetailPane(
            session,
            sections,
            [
                button("Accept (A)", self.accept, icon_name="accept"),
                button("Repair (R)", self.mark_for_repair, icon_name="repair"),
                button("Correct (E)", self.correct, icon_name="edit"),
            ],
        )
        self._metrics = MetricFiller(session, self.grid)
        self._lay_out()
        self._connect()

    def refresh(self) -> None:
        """After a decision the rows stay where they are, so that she keeps her place."""
        view, query, chosen = self._view, self.session.view, self.session.delivery
        was_away, self._is_behind = self._is_behind, False
        delivery_ids = (chosen.id,) if chosen else query.delivery_ids if len(query.delivery_ids) > 1 else ()
        if delivery_ids != query.delivery_ids:
            self._ask(delivery_ids=delivery_ids, doc=None, segment_ids=None, title="")
        elif view and not was_away and (view.query, view.deliveries) == (query, self.session.deliveries):
            self._reload_rows()
            self.session.run.query(
                self, partial(recount, index=self.session.index, view=view), self._show_counts
            )
        else:
            self._ask()

    def accept(self) -> None:
        self._decide(Decision(Verdict.ACCEPT))

    def reopen(self) -> None:
        self._decide(Decision(Verdict.UNDECIDED))

    def mark_for_repair(self) -> None:
        if count := len(self.grid.selected_ids()):
            RepairDialog(self.session, count, self._last_repair, self._decide).open()

    def repeat_repair(self) -> None:
        self._decide(self._last_repair)

    def correct(self) -> None:
        segment_ids = self.grid.selected_ids()
        if len(segment_ids) > 1:
            ReplacementDialog(self.session, segment_ids.tolist()).open()
        elif current := self.grid.current():
            CorrectionDialog(self.session, current.segment).open()

    def go_to_flagged(self, direction: int) -> None:
        positions = np.flatnonzero(self.session.index.matching(self.grid.segments.ids, "to-review"))[
            ::direction
        ]
        ahead = positions[(positions - self.grid.currentIndex().row()) * direction > 0]
        if len(positions):
            self.grid.go_to(int(ahead[0] if len(ahead) else positions[0]))
        else:
            self.session.say("Nothing in this view is left to review.")

    def _lay_out(self) -> None:
        show_all = button("Show all segments", partial(self._ask, filter="all", search=""))
        self._body = QStackedWidget()
        self._body.addWidget(self.grid)
        self._body.addWidget(
            empty_state("search", "No segments match", "Try another filter or search.", show_all)
        )
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        self._splitter.addWidget(self._body)
        self._splitter.addWidget(self.detail)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([900, 340])
        self._splitter.restoreState(preferences.REVIEW_SPLIT.get())
        self.setLayout(layout := column(self.tools, self.filters, self._splitter))
        layout.setStretch(2, 1)
        self.setFocusProxy(self.grid)

    def _connect(self) -> None:
        session, grid = self.session, self.grid
        session.selected_ids = grid.selected_ids
        session.review_requested.connect(self._show_requested)
        session.changed.connect(self._note_change)
        session.measures_changed.connect(self._ask)
        self.filters.chosen.connect(self._choose_filter)
        self._splitter.splitterMoved.connect(lambda: preferences.REVIEW_SPLIT.set(self._splitter.saveState()))
        grid.sort_requested.connect(self._sort)
        grid.columns_chosen.connect(self._ask)
        grid.doubleClicked.connect(self.correct)
        grid.selectionModel().currentRowChanged.connect(lambda: self.detail.show_row(grid.current()))

    def _note_change(self) -> None:
        self._is_behind = self.isHidden()

    def _choose_filter(self, key: str) -> None:
        self._ask(filter=key)
        self.grid.setFocus()

    def _sort(self, column: str | None, descending: bool) -> None:
        ask = partial(self._ask, sort=column, descending=descending)
        if self._view and column and column in self.grid.shown_measures:
            work = partial(fill_metrics, segment_ids=self._view.scope.tolist(), keys=[column])
            self.session.run.job("Computing the column", work, lambda _: ask())
        else:
            ask()

    def _show_requested(self, query: SegmentQuery, segment_id: int | None) -> None:
        self.session.view, self._wanted_segment = query, segment_id
        self._ask()

    def _ask(self, **changes: Any) -> None:
        session = self.session
        session.view = query = replace(session.view, **changes)
        work = partial(
            load_view,
            index=session.index,
            query=query,
            earlier=self._view,
            abandoned=lambda: session.view is not query,
        )
        session.run.query(self, work, self._show)

    def _show(self, view: View) -> None:
        before, self._view, query = self._view, view, view.query
        self.session.view = query
        current = self.grid.current() if before and before.query == query else None
        wanted = self._wanted_segment or (current.segment.id if current else -1)
        self._wanted_segment = None
        self.grid.measures = view.measures
        self.grid.show_segments(view.ids, query, unused_columns=view.unused_columns)
        self._body.setCurrentIndex(0 if len(view.ids) else 1)
        self.detail.setVisible(bool(len(view.ids)))
        self.filters.show_counts(view.counts, query.filter)
        self.tools.describe(query, len(view.ids))
        if len(view.ids):
            self.grid.go_to(int(np.argmax(view.ids == wanted)))
        self._metrics.start()

    def _show_counts(self, view: View) -> None:
        if self._view and view.query == self._view.query:
            if view.lacks_rows or (view.measures, view.unused_columns) != (
                self._view.measures,
                self._view.unused_columns,
            ):
                self._ask()
            self.filters.show_counts(view.counts, view.query.filter)

    def _reload_rows(self) -> None:
        self.grid.set_lines_per_row(preferences.LINES_PER_ROW.get())
        self.grid.reload_rows()
        self.detail.show_row(self.grid.current())
        self._metrics.start()

    def _decide(self, decision: Decision) -> None:
        positions = self.grid.selected_positions()
        if len(positions):
            if decision.verdict is Verdict.REPAIR:
                self._last_repair = decision
            ids = self.grid.segments.ids[positions]
            seen = self.grid.segments.seen_versions(ids)
            work = partial(decide, segment_ids=ids.tolist(), decided=decision, seen=seen)
            self.session.run.change(work, self.session.say)
            self.grid.go_to(int(positions[-1]) + 1)
            self.grid.setFocus()
