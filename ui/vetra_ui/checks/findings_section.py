"""A segment's findings in Review's detail pane, and the ways to dismiss them."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from vetra.checks.names import REALIGNED, check_name
from vetra.languages import language_name
from vetra.model import Delivery, Segment
from vetra.wording import counted
from vetra.workflows.checks import dismissing
from vetra.workflows.checks.configuring import turn_off
from vetra.workflows.checks.findings import StoredFinding, findings_of_version
from vetra.workflows.project import Project
from vetra_ui.parts import DetailSection
from vetra_ui.session import Session
from vetra_ui.widgets.basics import Item, button, caption, column, label, refill, row

MEANINGS = {"error": "bad", "warning": "warning", "note": "muted"}


class FindingsSection(DetailSection):
    title = "Findings"

    @staticmethod
    def load(project: Project, segment: Segment) -> list[StoredFinding]:
        return findings_of_version(project, segment.version_id)

    def present(self, segment: Segment, loaded: list[StoredFinding]) -> None:
        refill(self, *(finding_block(self.session, segment.delivery, each) for each in loaded), spacing=8)


def finding_block(session: Session, delivery: Delivery, finding: StoredFinding) -> Item:
    name, ids = check_name(finding.check), [finding.id]
    if finding.dismissed_by:
        heading = label(f"{name} · dismissed by {finding.dismissed_by}", "muted")
        actions = [
            button(
                "Restore", lambda: session.run.change(partial(dismissing.restore, finding_ids=ids)), "link"
            )
        ]
    else:
        heading = label(f"{name} · {finding.severity}", MEANINGS[finding.severity])
        actions = [
            button(
                "Dismiss", lambda: session.run.change(partial(dismissing.dismiss, finding_ids=ids)), "link"
            ),
            _more(session, delivery, finding.check),
        ]
    for action in actions:
        action.setAccessibleName(f"{action.text()}: {name}")
    top = row(heading, *actions, spacing=2)
    top.setStretch(0, 1)
    return column(top, label(finding.message, "muted" if finding.dismissed_by else ""), spacing=0)


def dismiss_selected(session: Session) -> None:
    session.run.change(
        partial(dismissing.dismiss_on_segments, segment_ids=session.selected_ids().tolist()),
        lambda count: session.say(
            f"Dismissed {counted(count, 'finding')}." if count else "Nothing to dismiss."
        ),
    )


def dismiss_kind(session: Session, delivery: Delivery, check_id: str) -> None:
    session.run.change(
        partial(dismissing.dismiss_kind, delivery=delivery, check_id=check_id),
        lambda count: session.say(f"Dismissed {counted(count, 'finding')} in {delivery.name}."),
    )


def turn_off_for(session: Session, lang: str | None, check_id: str) -> None:
    session.run.job("Checking again", partial(turn_off, check_id=check_id, lang=lang))


def _more(session: Session, delivery: Delivery, check_id: str) -> QPushButton:
    more = button("More…", lambda: menu.popup(more.mapToGlobal(more.rect().bottomLeft())), "link")
    menu = QMenu(more)
    title = caption(f"Dismiss all of this kind in {delivery.name}")
    menu.addAction(title, lambda: dismiss_kind(session, delivery, check_id))
    if check_id != REALIGNED:
        title = caption(f"Turn this check off for {language_name(delivery.lang)}")
        menu.addAction(title, lambda: turn_off_for(session, delivery.lang, check_id))
    return more
