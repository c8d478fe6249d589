"""Where the stand-alone program starts."""

import os
import sys

from vetra_ui.launch import main

# Without a console, Windows gives a program no streams to print to.
if sys.stdout is None:
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115

main()
