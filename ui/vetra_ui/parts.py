"""What a feature adds to the window: screens, commands, sections of the detail pane, and files it takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from PySide6.QtWidgets import QWidget

from vetra.model import Segment
from vetra.workflows.project import Project
from vetra_ui.session import Session


class Screen(QWidget):
    """Made when first shown, and only once the project has a delivery."""

    title: ClassVar[str]
    icon: ClassVar[str]
    shows: ClassVar[Literal["project", "delivery", "delivery or all"]] = "project"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def refresh(self) -> None:
        """Called while in view, whenever the project, the chosen delivery or the theme is not as it was."""
        raise NotImplementedError


class DetailSection(QWidget):
    """A part of Review's detail pane."""

    title: ClassVar[str]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    @staticmethod
    def load(project: Project, segment: Segment) -> Any:
        """Runs off the UI thread. A false result hides the section."""
        raise NotImplementedError

    def present(self, segment: Segment, loaded: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Command:
    menu: Literal["File", "Edit", "Segment", "Delivery", "Tools"]
    title: str
    run: Callable[[Session], object]
    needs: Literal["project", "deliveries", "delivery", "selection"] = "deliveries"
    shortcut: str = ""
    icon: str = ""
    in_header: bool = False


@dataclass(frozen=True)
class Feature:
    screens: Sequence[type[Screen]] = ()
    commands: Sequence[Command] = ()
    sections: Sequence[type[DetailSection]] = ()
    take_files: Callable[[Session, list[Path]], bool] | None = None  # True if the dropped files were for it
    attach: Callable[[Session], object] | None = None  # called once for each project opened
