"""What this feature adds to the window."""

from pathlib import Path

from vetra_ui.checks.findings_section import FindingsSection, dismiss_selected
from vetra_ui.checks.intake import IntakeScreen
from vetra_ui.checks.setup import add_glossary_file, choose_glossary, show_setup
from vetra_ui.parts import Command, Feature
from vetra_ui.session import Session


def _take_termbases(session: Session, paths: list[Path]) -> bool:
    if not paths or any(path.suffix.lower() != ".tbx" for path in paths):
        return False
    for path in paths:
        add_glossary_file(session, path)
    return True


FEATURE = Feature(
    screens=[IntakeScreen],
    commands=[
        Command("File", "Add a glossary…", choose_glossary, needs="project"),
        Command("Segment", "Dismiss its findings", dismiss_selected, "selection", "X"),
        Command("Tools", "Checks, rules and glossaries…", show_setup, needs="project"),
    ],
    sections=[FindingsSection],
    take_files=_take_termbases,
)
