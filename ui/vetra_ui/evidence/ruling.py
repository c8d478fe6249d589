"""Confirming and dismissing flags from the window."""

from collections.abc import Callable, Sequence

from vetra.workflows.postedit.flags import Ruling
from vetra.workflows.postedit.ruling import rule_on_segments
from vetra.workflows.project import Project
from vetra_ui.session import Session

Rule = Callable[[Project, Sequence[int], Ruling], int]


def rule(session: Session, segment_ids: Sequence[int], ruling: Ruling, how: Rule = rule_on_segments) -> None:
    session.run.change(
        lambda project: how(project, segment_ids, ruling), lambda count: session.say(ruling.outcome(count))
    )


def rule_on_selection(ruling: Ruling, session: Session) -> None:
    rule(session, session.selected_ids().tolist(), ruling)
