"""The Raters screen: who rated, how well, and whose ratings count."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QStackedLayout

from vetra.assessment.descriptions import describe_degraded_test
from vetra.assessment.raters import Reliability
from vetra.languages import language_name
from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.project import Project
from vetra.workflows.ratings.raters import RaterStanding, list_raters, rated_segment_ids, set_excluded
from vetra.workflows.ratings.removing import remove_scores, score_files
from vetra_ui.parts import Screen
from vetra_ui.ratings.loading import choose_scores
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, column, empty_state, label, panel, row
from vetra_ui.widgets.cells import Cell, TableColumn
from vetra_ui.widgets.dialogs import Dialog, form, tell
from vetra_ui.widgets.painting import Pill
from vetra_ui.widgets.table import Table

_MEANINGS = {Reliability.PASSED: "good", Reliability.FAILED: "bad", Reliability.TOO_FEW: "muted"}


def _degraded_test(rater: RaterStanding) -> Cell:
    test = rater.profile.degraded_test
    return [Pill(describe_degraded_test(test), _MEANINGS[test.reliability])] if test.pairs else None


_COLUMNS: list[TableColumn[RaterStanding]] = [
    TableColumn("Rater", lambda rater: f"Unnamed, in {rater.name}" if rater.unnamed else rater.name),
    TableColumn("Language", lambda rater: language_name(rater.lang), 14),
    TableColumn(
        "Ratings",
        lambda rater: rater.profile.count,
        7,
        ",",
        help="In this language pair, other systems' translations included",
    ),
    TableColumn("Mean", lambda rater: rater.profile.scale.mean, 6, ".1f"),
    TableColumn("Spread", lambda rater: rater.profile.scale.spread, 6, ".1f", help="Standard deviation"),
    TableColumn(
        "Seconds", lambda rater: rater.profile.seconds_per_item, 7, ".0f", help="Median time for an item"
    ),
    TableColumn(
        "Shared", lambda rater: rater.profile.agreement.shared, 6, ",", help="Items that others rated too"
    ),
    TableColumn(
        "Agreement",
        lambda rater: rater.profile.agreement.correlation,
        9,
        ".2f",
        help="Correlation with the others' mean on the shared items: 1 is perfect, 0 is chance",
    ),
    TableColumn(
        "Gap",
        lambda rater: rater.profile.agreement.gap,
        6,
        "+.1f",
        help="Points above or below the others on the shared items",
    ),
    TableColumn(
        "Degraded items",
        _degraded_test,
        34,
        sort_key=lambda rater: rater.profile.degraded_test.p_value,
        help="Whether they scored damaged copies below the originals (Mann-Whitney U, p up to 0.01)",
    ),
    TableColumn("Counts", lambda rater: [Pill("Excluded", "warning")] if rater.excluded else "Yes", 10),
]


class RatersScreen(Screen):
    title = "Raters"
    icon = "raters"
    shows = "delivery or all"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table("Raters", _COLUMNS, opened=lambda rater, _: self._review([rater]))
        self.summary = label(role="muted")
        self._exclude = button("Exclude", partial(self._set_excluded, excluded=True))
        self._include = button("Include", partial(self._set_excluded, excluded=False))
        self._segments = button("Show their segments", lambda: self._review(self.table.selected_rows()))
        self._disagreed = button("", lambda: session.review(self._disagreement()))
        actions = row(
            self._exclude,
            self._include,
            self._segments,
            self._disagreed,
            STRETCH,
            button("Remove a score file…", lambda: session.run.query(self, score_files, self._offer_removal)),
            button("Add scores…", partial(choose_scores, session), icon_name="add"),
        )
        self._pages = QStackedLayout(self)
        self._pages.addWidget(panel(column(actions, self.table, self.summary)))
        advice = "Load an Appraise export or a table of DA scores, or rate a sample on the Spot check screen."
        add = button("Add scores…", partial(choose_scores, session), "primary")
        self._pages.addWidget(empty_state("raters", "No ratings yet", advice, add))
        self.setFocusProxy(self.table)
        self.table.selectionModel().selectionChanged.connect(self._update_buttons)

    def refresh(self) -> None:
        delivery, disagreement = self.session.delivery, self._disagreement()

        def read(project: Project) -> tuple[list[RaterStanding], int]:
            return list_raters(project, delivery), len(self.session.index.select(disagreement))

        self.session.run.query(self, read, self._present)

    def _present(self, found: tuple[list[RaterStanding], int]) -> None:
        raters, disagreed = found
        self._pages.setCurrentIndex(0 if raters else 1)
        self.table.show_rows(raters)
        failed = sum(rater.profile.degraded_test.reliability == Reliability.FAILED for rater in raters)
        counts = [
            counted(len(raters), "rater"),
            f"{failed:,} failed the test on degraded items" * bool(failed),
            f"{sum(rater.excluded for rater in raters):,} excluded",
        ]
        self.summary.setText(
            f"{', '.join(filter(None, counts))}. A rater's scores count until you exclude them."
        )
        self._disagreed.setText(f"Where raters disagree ({disagreed:,})")
        self._disagreed.setEnabled(bool(disagreed))
        self._update_buttons()

    def _update_buttons(self) -> None:
        chosen = self.table.selected_rows()
        self._exclude.setEnabled(any(not rater.excluded for rater in chosen))
        self._include.setEnabled(any(rater.excluded for rater in chosen))
        self._segments.setEnabled(bool(chosen))

    def _set_excluded(self, *, excluded: bool) -> None:
        ids = [rater.id for rater in self.table.selected_rows()]
        self.session.run.change(partial(set_excluded, rater_ids=ids, excluded=excluded))

    def _scope(self) -> tuple[int, ...]:
        return (self.session.delivery.id,) if self.session.delivery else ()

    def _disagreement(self) -> SegmentQuery:
        return SegmentQuery(self._scope(), "raters-disagree")

    def _review(self, raters: list[RaterStanding]) -> None:
        title = f"Rated by {raters[0].name if len(raters) == 1 else counted(len(raters), 'rater')}"
        self.session.run.query(
            self,
            partial(rated_segment_ids, rater_ids=[rater.id for rater in raters]),
            lambda ids: self.session.review(SegmentQuery(self._scope(), segment_ids=tuple(ids), title=title)),
        )

    def _offer_removal(self, files: dict[str, int]) -> None:
        if not files:
            tell(self, "No scores have come from a file.")
            return
        choice = QComboBox()
        for name, count in files.items():
            choice.addItem(f"{name} ({counted(count, 'score')})", name)
        advice = label("Its scores leave the project, and the bands follow. You can undo this.", "muted")
        dialog = Dialog(self, "Remove a score file", form({"&File": choice}), advice, action="Remove")
        dialog.accepted.connect(
            lambda: self.session.run.change(partial(remove_scores, file_name=choice.currentData()))
        )
        dialog.open()
