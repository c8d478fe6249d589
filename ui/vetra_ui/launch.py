"""The program's entry point."""

import multiprocessing


def main() -> None:
    multiprocessing.freeze_support()
    from vetra.cli.main import vetra

    vetra()
