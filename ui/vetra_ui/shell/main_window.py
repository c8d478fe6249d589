"""The window, and the one project that is open in it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QLockFile
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from vetra.errors import VetraError
from vetra.workflows.project import SUFFIX, Project
from vetra_ui import preferences
from vetra_ui.features import FEATURES, RAIL
from vetra_ui.parts import Feature, Screen
from vetra_ui.review.screen import ReviewScreen
from vetra_ui.session import Session
from vetra_ui.shell.menus import fill_menus
from vetra_ui.shell.project_actions import ProjectActions
from vetra_ui.shell.status_bar import StatusBar
from vetra_ui.shell.still_working import StillWorking
from vetra_ui.shell.welcome import Welcome, remember_project
from vetra_ui.shell.workspace import Workspace
from vetra_ui.theme import apply_theme, icon
from vetra_ui.widgets.dialogs import PROJECT_FILES, choose_file, choose_place_to_save, fit_to_screen, tell
from vetra_ui.widgets.painting import forget_layouts


class MainWindow(QMainWindow):
    def __init__(self, features: Sequence[Feature] = FEATURES) -> None:
        super().__init__()
        self._features = features
        self._lock: QLockFile | None = None
        self.session: Session | None = None
        self.workspace: Workspace | None = None
        self.project_actions: ProjectActions | None = None
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("vetra", "accent"))
        self.resize(1340, 720)
        fit_to_screen(self)
        self.restoreGeometry(preferences.WINDOW_GEOMETRY.get())
        self.close_project()

    def open_project(self, path: Path) -> Session | None:
        if self.session and self.session.project.path.resolve() == path.resolve():
            return self.session
        lock = QLockFile(f"{path.resolve()}.lock")
        lock.setStaleLockTime(0)
        try:
            # In a read-only folder there can be no lock, and no need of one.
            if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
                raise VetraError(
                    f"{path.name} is already open in another window. Use that one, or close it first."
                )
            session = Session(Project(path, preferences.AUTHOR.get()), self)
        except VetraError as error:
            lock.unlock()
            tell(self, str(error))
            return None
        self._end_session()
        self._lock = lock
        remember_project(path)
        self._begin(session)
        return session

    def browse(self) -> None:
        if path := choose_file(self, "Open a project", PROJECT_FILES):
            self.open_project(path)

    def new_project(self, path: Path | None = None) -> Session | None:
        path = path or choose_place_to_save(
            self, "Save the new project as", f"Project{SUFFIX}", PROJECT_FILES
        )
        if not path:
            return None
        try:
            Project.create(path).close()
        except VetraError as error:
            tell(self, str(error))
            return None
        return self.open_project(path)

    def try_demo(self) -> None:
        from vetra.workflows.demo import default_demo_path, fill_demo

        path = default_demo_path()
        session = self.open_project(path) if path.exists() else self.new_project(path)
        if session and not session.deliveries:
            session.run.job("Building the demo", fill_demo)

    def close_project(self) -> None:
        self._end_session()
        self.setWindowTitle("Vetra")
        self.statusBar().hide()
        self.setCentralWidget(
            Welcome(
                try_demo=self.try_demo,
                new_project=self.new_project,
                browse=self.browse,
                open_project=self.open_project,
            )
        )
        fill_menus(self)

    def leave_project(self, leave: Callable[[], object]) -> None:
        """Leaving would cancel long work, which may be as small as a correction that she has just typed."""
        if self.session and self.session.run.has_jobs:
            question = StillWorking(self.session)
            question.accepted.connect(self.close_project)
            question.accepted.connect(lambda: leave())
            question.open()
        else:
            leave()

    def restyle(self) -> None:
        apply_theme()
        forget_layouts()
        if self.workspace:
            self.workspace.refresh()

    def take_files(self, paths: list[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix.lower() == SUFFIX:
            self.leave_project(partial(self.open_project, paths[0]))
        elif session := self.session or self.new_project():
            # Import comes first among the features and takes anything, so it is asked last.
            any(
                feature.take_files(session, paths)
                for feature in reversed(self._features)
                if feature.take_files
            )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.session:
            self.session.look_for_outside_changes()

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.WINDOW_GEOMETRY.set(self.saveGeometry())
        if self.session and self.session.run.has_jobs:
            event.ignore()
            self.leave_project(self.close)
        else:
            self._end_session()

    def _begin(self, session: Session) -> None:
        features = self._features
        commands = [command for feature in features for command in feature.commands]
        actions = ProjectActions(session, commands)
        sections = [section for feature in features for section in feature.sections]
        kinds = sorted(
            (kind for feature in features for kind in feature.screens),
            key=lambda kind: RAIL.index(kind.title),
        )
        screens: dict[type[Screen], Callable[[], Screen]] = {kind: partial(kind, session) for kind in kinds}
        screens[ReviewScreen] = partial(ReviewScreen, session, sections, actions.in_menu("Segment"))
        workspace = Workspace(
            session, screens, actions.header_buttons(), actions.button_for(commands[0], "primary")
        )

        def update_actions() -> None:
            actions.update(reviewing=isinstance(workspace.screen_in_view, ReviewScreen))

        update_actions()
        workspace.screen_shown.connect(update_actions)
        session.run.refused.connect(lambda error: tell(self, str(error)))
        for feature in features:
            if feature.attach:
                feature.attach(session)
        self.session, self.workspace, self.project_actions = session, workspace, actions
        self.setWindowTitle(f"{session.project.name} – Vetra")
        self.setCentralWidget(workspace)
        workspace.show()  # Qt would do it later, perhaps after the first query has answered
        self.setStatusBar(StatusBar(session))
        fill_menus(self)

    def _end_session(self) -> None:
        if self.session and self.workspace:
            self.workspace.hide()  # or it would paint, and so open the project again
            self.workspace.deleteLater()
            self.session.close()
            self.session.deleteLater()
        if self._lock:
            self._lock.unlock()
        self.session = self.workspace = self.project_actions = self._lock = None
