"""What this feature adds to the window."""

from vetra_ui.parts import Feature

FEATURE = Feature()
