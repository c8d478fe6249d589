"""The evidence on one delivery, laid out. Every part of it leads into Review."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from vetra.postedit.flores import FloresFigure
from vetra.postedit.groups import Group
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.postedit.evidence import Evidence, Example
from vetra.workflows.postedit.reporting import flores_of
from vetra_ui.evidence import columns
from vetra_ui.evidence.strip import DocumentStrip
from vetra_ui.session import Session
from vetra_ui.widgets.basics import Item, card, column, label, panel, refill, row, scrolling
from vetra_ui.widgets.charts import Scatter, Series
from vetra_ui.widgets.table import Table

_STRIP_LEGEND = "The documents from first to last, each filled to its estimated share. Click one to read it."
_ENGINE_ROWS_IN_VIEW = 4
_SIDE_WIDTH_IN_CHARACTERS = 54


class EvidenceView(QWidget):
    went_to_review = Signal()

    def __init__(self, session: Session, buttons: Item = None, below_tables: Item = None) -> None:
        super().__init__()
        self.session = session
        self.evidence: Evidence
        self._flores_counted: object = None
        self.verdict, self.flores = QWidget(), label(role="muted")
        self.strip = DocumentStrip(self._review_group)
        self.examples = Table("Most telling segments", columns.EXAMPLES, lines=3, opened=self._review_example)
        self.documents, self.translators = (
            Table(f"{name}s", columns.group_columns(name), opened=lambda group, _: self._review_group(group))
            for name in ("Document", "Translator")
        )
        self.engines = Table(
            "Engines", columns.ENGINES, opened=lambda engine, _: self._review_engine(engine.name)
        )
        self.plot = Scatter("Closeness of each segment", self._review_point, self._describe_point)
        self.tabs = QTabWidget()
        self.tabs.addTab(
            panel(column(self.examples, label(columns.LEGEND, "muted"), spacing=4)), "Most telling"
        )
        self.tabs.addTab(self.documents, "Documents")
        self.tabs.addTab(self.translators, "Translators")
        side = scrolling(column(self.engines, card(self.plot)))
        side.setFixedWidth(_SIDE_WIDTH_IN_CHARACTERS * self.fontMetrics().horizontalAdvance("0"))
        top = card(*filter(None, [self.verdict, self.strip, label(_STRIP_LEGEND, "muted"), buttons]))
        body = row(column(*filter(None, [self.tabs, self.flores, below_tables])), side, spacing=12)
        self.setLayout(layout := column(top, body, spacing=12))
        layout.setStretch(1, 1)

    def show_evidence(self, evidence: Evidence) -> None:
        self.evidence, summary = evidence, evidence.summary
        can_rule = not summary.suspect_is_delivery
        refill(
            self.verdict,
            label(summary.headline, "title"),
            label(" ".join([summary.explanation, *evidence.remarks])),
            *([label(" ".join(summary.advice), "warning")] if summary.advice else []),
            spacing=3,
        )
        self.strip.show_documents(evidence.documents)
        self.examples.show_rows(evidence.examples, columns.EXAMPLES + [columns.EXAMPLE_STATE] * can_rule)
        for table, name, groups in (
            (self.documents, "Document", evidence.documents),
            (self.translators, "Translator", evidence.translators),
        ):
            table.show_rows(groups, columns.group_columns(name) + columns.GROUP_STATE * can_rule)
        self.tabs.setTabVisible(self.tabs.indexOf(self.translators), bool(evidence.translators))
        self._show_engines()
        self._show_plot()
        # BLEU is slow, and a ruling changes nothing that it counts.
        if (counted := (evidence.delivery, summary)) != self._flores_counted:
            self._flores_counted = counted
            self.flores.setText("FLORES-101 rule: counting…")
            self.session.run.query(self, lambda project: flores_of(evidence), self._show_flores)

    def _show_engines(self) -> None:
        engines, table = self.evidence.summary.engines, self.engines
        table.show_rows(sorted(engines, key=lambda each: (-each.flagged, -(each.likeness or 0))))
        rows_height = min(len(engines), _ENGINE_ROWS_IN_VIEW) * table.verticalHeader().defaultSectionSize()
        table.setFixedHeight(
            rows_height + table.horizontalHeader().sizeHint().height() + 2 * table.frameWidth()
        )

    def _show_plot(self) -> None:
        sample, summary = self.evidence.sample, self.evidence.summary
        has_others = len(summary.engines) > 1
        places = np.arange(len(sample.segments))
        x = sample.to_others if has_others else np.array([each.line for each in sample.segments])
        self.plot.show_series(
            [
                Series(title, meaning, x[chosen], sample.to_suspect[chosen], places[chosen])
                for title, meaning, chosen in (
                    ("Not flagged", "muted", ~sample.flagged),
                    ("Flagged", "machine", sample.flagged),
                )
            ],
            "Closeness to the nearest other" if has_others else "Line",
            f"Closeness to {summary.suspect or 'the engine'}",
            square=(0, 100) if has_others else None,
        )

    def _show_flores(self, figure: FloresFigure) -> None:
        self.flores.setText(f"For reference: {figure.description}")

    def _describe_point(self, place: int) -> str:
        segment = self.evidence.sample.segments[place]
        return f"Line {segment.line}\n{segment.target}"

    def _review_point(self, place: int) -> None:
        self._review(None, "", self.evidence.sample.segments[place].id)

    def _review_group(self, group: Group) -> None:
        self._review(self.evidence.segment_ids([group]), group.name)

    def _review_example(self, example: Example, column_title: str) -> None:
        ids = [each.segment.id for each in self.evidence.examples]
        self._review(ids, "Most telling segments", example.segment.id)

    def _review_engine(self, name: str) -> None:
        traced = [each for each in self.evidence.traced if each.name == name]
        self._review(
            self.evidence.segment_ids(traced) if traced else None, f"Traced to {name}" * bool(traced)
        )

    def _review(self, segment_ids: list[int] | None, title: str, cursor: int | None = None) -> None:
        chosen = None if segment_ids is None else tuple(segment_ids)
        self.session.review(
            SegmentQuery((self.evidence.delivery.id,), segment_ids=chosen, title=title), cursor
        )
        self.went_to_review.emit()
