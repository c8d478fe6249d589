"""What this feature adds to the window."""

from collections.abc import Callable

from vetra.workflows.browsing import SegmentQuery
from vetra_ui.parts import Command, Feature
from vetra_ui.review.screen import ReviewScreen
from vetra_ui.review.sections import ContextSection, EnginesSection, PastSection
from vetra_ui.session import Session


def _screen(session: Session) -> ReviewScreen:
    screen = session.window.findChild(ReviewScreen)
    assert screen
    return screen


def _on_selection(title: str, run: Callable[[ReviewScreen], None], shortcut: str, icon: str = "") -> Command:
    return Command("Segment", title, lambda session: run(_screen(session)), "selection", shortcut, icon)


def _search(session: Session) -> None:
    session.show_screen(ReviewScreen.title)
    search = _screen(session).tools.search
    search.setFocus()
    search.selectAll()


def _show_document(screen: ReviewScreen) -> None:
    if current := screen.grid.current():
        segment = current.segment
        screen.session.review(SegmentQuery((segment.delivery.id,), doc=segment.doc), segment.id)


FEATURE = Feature(
    screens=[ReviewScreen],
    commands=[
        Command("Edit", "Search", _search, shortcut="Ctrl+F", icon="search"),
        _on_selection("Accept", ReviewScreen.accept, "A", "accept"),
        _on_selection("Mark for repair…", ReviewScreen.mark_for_repair, "R", "repair"),
        _on_selection("Mark for repair like the last", ReviewScreen.repeat_repair, "Shift+R"),
        _on_selection("Correct the text…", ReviewScreen.correct, "E", "edit"),
        _on_selection("Reopen", ReviewScreen.reopen, "U"),
        _on_selection("Next to review", lambda screen: screen.go_to_flagged(1), "N", "next"),
        _on_selection("Previous to review", lambda screen: screen.go_to_flagged(-1), "P"),
        _on_selection("Show its document", _show_document, "D"),
    ],
)
# These close the detail pane, below the sections of the other features.
CLOSING_SECTIONS = Feature(sections=[EnginesSection, PastSection, ContextSection])
