"""Files that ship with Vetra: the language table, icons, themes, report templates and the demo."""

from pathlib import Path

ROOT = Path(__file__).parent
