"""The Evidence screen."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedLayout, QWidget

from vetra.postedit.verdict import Summary
from vetra.wording import counted
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.postedit.evidence import Evidence, evidence_on
from vetra.workflows.postedit.flags import Ruling
from vetra.workflows.postedit.ruling import rule_on_declared, rule_on_open_flags
from vetra_ui.evidence.comparing import compare_with_another
from vetra_ui.evidence.engine_sheets import get_engine_output
from vetra_ui.evidence.report import ask_for_report
from vetra_ui.evidence.ruling import Rule, rule
from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.widgets.basics import STRETCH, button, card, column, empty_state, label, panel, row
from vetra_ui.widgets.dialogs import confirm

if TYPE_CHECKING:
    from vetra_ui.evidence.view import EvidenceView


class EvidenceScreen(Screen):
    title = "Evidence"
    icon = "evidence"
    shows = "delivery"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.evidence: Evidence
        self.declared_text = label(role="machine")
        self.confirm_declared = button("Confirm them…", self._confirm_declared)
        review_declared = button("Review them", partial(self._review, "declared-mt"))
        self.declared = card(line := row(self.declared_text, review_declared, self.confirm_declared))
        line.setStretch(0, 1)
        self.declared.hide()
        self.review_flags = button(
            "Review the flags", partial(self._review, "post-edited"), "primary", "review"
        )
        self.confirm_all = button("Confirm all…", self._confirm_all)
        self.dismiss_all = button("Dismiss all", partial(self._rule_on_all, Ruling.DISMISS))
        rulings = [button(each.capitalize(), partial(self._rule_on_rows, each)) for each in Ruling]
        self.on_rows = panel(row(label("Selected rows:", "muted", wrap=False), *rulings, STRETCH))
        self.view = self._make_view()
        self.unchecked = empty_state(
            "evidence",
            "Not checked for post-editing",
            " ".join([Summary().explanation, *Summary().advice]),
            button("Get engine output…", partial(get_engine_output, session), "primary"),
            button("Compare with another delivery…", partial(compare_with_another, session)),
        )
        self.pages = QStackedLayout()
        for page in (QWidget(), self.unchecked, self.view):
            self.pages.addWidget(page)
        self.setLayout(layout := column(self.declared, self.pages, spacing=12))
        layout.setStretch(1, 1)

    def refresh(self) -> None:
        self.session.run.query(self, partial(evidence_on, delivery=self.session.chosen_delivery), self._show)

    def _make_view(self) -> "EvidenceView":
        from vetra_ui.evidence.view import EvidenceView

        buttons = row(
            self.review_flags,
            self.confirm_all,
            self.dismiss_all,
            STRETCH,
            button("Get engine output…", partial(get_engine_output, self.session)),
            button("Compare with…", partial(compare_with_another, self.session)),
            button("Evidence report…", partial(ask_for_report, self.session), icon_name="report"),
        )
        return EvidenceView(self.session, buttons, self.on_rows)

    def _show(self, evidence: Evidence) -> None:
        self.evidence, whole = evidence, evidence.whole
        self.declared.setVisible(bool(whole.declared))
        self.declared_text.setText(
            f"The file itself marks {counted(whole.declared, 'segment')} as machine translation. "
            "That is the translation tool's own record. A segment without the mark may still be MT."
        )
        self.confirm_declared.setVisible(not evidence.post_editing_allowed)
        self.review_flags.setText(f"Review {counted(whole.open_flags, 'open flag')}")
        for each in (self.review_flags, self.confirm_all, self.dismiss_all):
            each.setEnabled(bool(whole.open_flags))
        if evidence.summary.engines:
            self.view.show_evidence(evidence)
        self.pages.setCurrentWidget(self.view if evidence.summary.engines else self.unchecked)

    def _review(self, filter_key: str) -> None:
        self.session.review(SegmentQuery((self.evidence.delivery.id,), filter_key))

    def _confirm_all(self) -> None:
        flags = counted(self.evidence.whole.open_flags, "open flag")
        self._ask(f"Confirm the {flags}?", rule_on_open_flags)

    def _confirm_declared(self) -> None:
        self._ask("Confirm the segments that the file marks as MT?", rule_on_declared)

    def _ask(self, question: str, how: Rule) -> None:
        confirm(
            self,
            f"{question} They go into the next batch, to be translated again from scratch.",
            "Confirm",
            partial(rule, self.session, self.evidence.delivery.segment_ids, Ruling.CONFIRM, how),
        )

    def _rule_on_all(self, ruling: Ruling) -> None:
        rule(self.session, self.evidence.delivery.segment_ids, ruling, rule_on_open_flags)

    def _rule_on_rows(self, ruling: Ruling) -> None:
        view = self.view
        if view.examples.isVisible() and (examples := view.examples.selected_rows()):
            rule(self.session, [each.segment.id for each in examples], ruling)
        elif groups := [
            group
            for table in (view.documents, view.translators)
            if table.isVisible()
            for group in table.selected_rows()
        ]:
            rule(self.session, self.evidence.segment_ids(groups), ruling, rule_on_open_flags)
        else:
            self.session.say("Select some rows first.")
