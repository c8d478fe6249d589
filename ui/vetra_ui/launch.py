"""The program's entry point. Qt is loaded only by the commands that need it."""

import multiprocessing
from pathlib import Path

from vetra.parallel import tune_process


class QtDesktop:
    def open_window(self, project: Path | None) -> None:
        from vetra_ui.system_libraries import require_screen

        require_screen()
        from vetra_ui.application import run

        run(project)

    def print_pdf(self, html: str) -> bytes:
        from vetra_ui.system_libraries import require_qt

        require_qt()
        from vetra_ui.pdf import print_pdf

        return print_pdf(html)


def main() -> None:
    multiprocessing.freeze_support()
    tune_process()
    from vetra.cli.main import vetra

    vetra(obj=QtDesktop(), prog_name="vetra")
