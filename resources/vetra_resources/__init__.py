"""Files that ship with Vetra: the language table, icons, themes, report templates and the demo."""

from pathlib import Path

ROOT = Path(__file__).parent

# An installed copy carries the manual; a checkout has it in docs/.
MANUAL = ROOT / "manual" if (ROOT / "manual").is_dir() else ROOT.parents[1] / "docs"
