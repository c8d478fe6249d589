"""An open project: the rail of screens, the header, and the screen in view."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from vetra_ui.parts import Screen
from vetra_ui.session import Session
from vetra_ui.shell.delivery_picker import DeliveryPicker
from vetra_ui.shell.rail import Rail
from vetra_ui.widgets.basics import STRETCH, column, empty_state, label, row


class Workspace(QWidget):
    screen_shown = Signal()

    def __init__(
        self,
        session: Session,
        screens: dict[type[Screen], Callable[[], Screen]],
        header_buttons: Sequence[QWidget],
        import_button: QWidget,
    ) -> None:
        super().__init__()
        self._session = session
        self._kinds = {kind.title: kind for kind in screens}
        self._makers = screens
        self._made: dict[type[Screen], Screen] = {}
        self._fresh: set[type[Screen]] = set()
        self._shown = next(iter(screens))
        self._title = label(role="title", wrap=False)
        self.picker = DeliveryPicker(session)
        self._stack = QStackedWidget()
        advice = "Drop files or a folder here: translations, their source, engine outputs and scores."
        self._empty = empty_state("import", "No deliveries yet", advice, import_button)
        self._busy = empty_state("history", "Working…", "The progress shows at the foot of the window.")
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self._busy)
        self._rail = Rail(list(screens), self.show_screen)
        header = row(self._title, self.picker, STRETCH, *header_buttons)
        header.insertSpacing(1, 12)
        self.setLayout(row(self._rail, column(header, self._stack, spacing=10, margin=12), spacing=0))
        session.screen_requested.connect(self.show_screen)
        session.changed.connect(self.refresh)
        session.run.busy_changed.connect(self._raise_page)
        session.delivery_chosen.connect(self.refresh)
        self.refresh()

    @property
    def titles(self) -> list[str]:
        return list(self._kinds)

    @property
    def screen_in_view(self) -> Screen | None:
        return self._made.get(self._shown) if self._session.deliveries else None

    def show_screen(self, title: str) -> None:
        self._shown = self._kinds[title]
        self._present()
        if screen := self.screen_in_view:
            screen.setFocus()

    def refresh(self) -> None:
        """The screen in view now, and the others when they are next shown."""
        self._fresh.clear()
        self._present()

    def _raise_page(self) -> None:
        blank = self._busy if self._session.run.has_jobs else self._empty
        self._stack.setCurrentWidget(self.screen_in_view or blank)

    def _present(self) -> None:
        kind, session = self._shown, self._session
        if kind.shows == "delivery" and session.deliveries and not session.delivery:
            session.choose_delivery(session.deliveries[0].id)
        self._title.setText(kind.title)
        self._rail.buttons[kind].setChecked(True)
        self.picker.offer(with_all=kind.shows == "delivery or all")
        self.picker.setVisible(kind.shows != "project" and bool(session.deliveries))
        if session.deliveries and kind not in self._made:
            self._made[kind] = self._makers[kind]()
            self._stack.addWidget(self._made[kind])
        screen = self.screen_in_view
        self._raise_page()
        if screen and kind not in self._fresh:
            self._fresh.add(kind)
            screen.refresh()
        self.screen_shown.emit()
