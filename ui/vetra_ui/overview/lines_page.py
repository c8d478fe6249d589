"""One source line across all languages, beside the lines that trouble most of them."""

from functools import partial

from PySide6.QtWidgets import QSpinBox, QSplitter

from vetra.languages import language_name
from vetra.model import Delivery, Segment
from vetra.overview.patterns import TroubledLine
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.overview import across
from vetra_ui.overview.source_page import SourcePage
from vetra_ui.review.columns import score_pill, status_pills
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, card, column, label, panel, row
from vetra_ui.widgets.cells import TableColumn
from vetra_ui.widgets.marked_text import MarkedText, MarkedTextView
from vetra_ui.widgets.table import Table

_MOST_LINES = 500
_TRANSLATION_COLUMNS: list[TableColumn[Segment]] = [
    TableColumn("Language", lambda each: language_name(each.delivery.lang), 13),
    TableColumn("Translation", MarkedText.target_of),
    TableColumn("DA", lambda each: [score_pill(each)], 5, sort_key=lambda each: each.da),
    TableColumn("Status", lambda each: status_pills(each.marks), 13),
]


class LinesPage(SourcePage):
    title = "Source lines"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._deliveries: list[Delivery] = []
        columns: list[TableColumn[TroubledLine]] = [
            TableColumn("Line", lambda each: each.line, 5, "d"),
            TableColumn("Source", self._source_text),
            TableColumn("Flagged", lambda each: each.flagged, 4, "d", help="In how many deliveries"),
            TableColumn("DA", lambda each: each.mean_da, 3, ".0f", help="The mean over the rated deliveries"),
        ]
        self.lines = Table("Source lines, worst first", columns, lines=2, opened=lambda *_: self._review())
        self.translations = Table(
            "The line in every language",
            _TRANSLATION_COLUMNS,
            lines=2,
            opened=lambda each, _: self._review(each.id),
        )
        self.number = QSpinBox(minimum=1, prefix="Line ")
        self.number.setKeyboardTracking(False)
        self.number.setAccessibleName("Line number")
        self._source = MarkedTextView(name="Source")
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.lines)
        chosen = column(card(self._source), self.translations)
        chosen.setStretch(1, 1)
        splitter.addWidget(panel(chosen))
        splitter.setSizes([4000, 6000])
        advice = label("Worst first. A line that fails everywhere points at the source.", "muted", wrap=False)
        self.setLayout(column(row(self.sources, advice, STRETCH, self.number), splitter))
        self.setFocusProxy(self.lines)
        self.lines.selectionModel().currentRowChanged.connect(self._follow_cursor)
        self.number.valueChanged.connect(self._load_line)

    def load(self, deliveries: list[Delivery]) -> None:
        work = partial(
            across.troubled_lines, index=self.session.index, deliveries=deliveries, most=_MOST_LINES
        )
        self.session.run.query(self, work, partial(self._present, deliveries))

    def _present(self, deliveries: list[Delivery], lines: list[TroubledLine]) -> None:
        self._deliveries = deliveries
        self.number.setMaximum(deliveries[0].size)
        self.lines.show_rows(lines)
        if not self.lines.current_row():
            self.lines.selectRow(0)
        self._load_line()

    def _source_text(self, line: TroubledLine) -> MarkedText:
        return MarkedText(line.source, self._deliveries[0].source_lang, self._deliveries[0].source_script)

    def _follow_cursor(self) -> None:
        if current := self.lines.current_row():
            self.number.setValue(current.line)

    def _load_line(self) -> None:
        if self._deliveries:
            work = partial(across.line_everywhere, deliveries=self._deliveries, line=self.number.value())
            self.session.run.query(self, work, self._present_line)

    def _present_line(self, segments: list[Segment]) -> None:
        self.translations.show_rows(segments)
        if segments:
            self._source.show_text(MarkedText.source_of(segments[0]))

    def _review(self, segment_id: int | None = None) -> None:
        review_line(self.session, self._deliveries, self.number.value(), segment_id)


def review_line(session: Session, deliveries: list[Delivery], line: int, segment_id: int | None) -> None:
    ids = across.line_ids(deliveries, line)
    session.review(SegmentQuery(segment_ids=ids, title=f"Line {line:,} in every language"), segment_id)


def review_selected_line(session: Session) -> None:
    for segment_id in session.selected_ids()[:1].tolist():
        own = next(each for each in session.deliveries if segment_id in each.segment_ids)
        deliveries = [each for each in session.deliveries if each.source_set_id == own.source_set_id]
        review_line(session, deliveries, own.segment_ids.index(segment_id) + 1, segment_id)
