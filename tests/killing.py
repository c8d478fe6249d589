"""Runs a command on copies of a project, and kills it for real at moments spread over its work.

    python -m tests.killing PROJECT FOLDER COMMAND [ARGUMENT]...

Time is counted in steps of SQLite's virtual machine, so every run stops at the same places.
"""

import os
import shutil
import signal
import sqlite3
import sys
from functools import partial
from pathlib import Path

from vetra.cli.main import vetra
from vetra_db import database

KILLS = 12
connect = sqlite3.connect


class Clock:
    ticks = 0
    fatal_tick = None

    @classmethod
    def tick(cls):
        cls.ticks += 1
        if cls.ticks == cls.fatal_tick:
            die()


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def watched_connection(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_progress_handler(Clock.tick, 20)
    return connection


def run(project, folder, command, arguments, name):
    Clock.ticks = 0
    vetra(
        [command, str(shutil.copy(project, Path(folder, f"{name}.vetra"))), *arguments], standalone_mode=False
    )


def main(project, folder, command, *arguments):
    sqlite3.connect = watched_connection
    database.CACHE_KIB = 8  # so that unfinished work reaches the disk
    run_as = partial(run, project, folder, command, arguments)
    run_as("whole")
    for number in range(1, KILLS + 1):
        if not (child := os.fork()):
            if number < KILLS:
                Clock.fatal_tick = Clock.ticks * number // KILLS
            else:
                database.Database.close = die  # committed, but with the log not yet folded into the file
            run_as(f"killed-{number:02}")
            os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


if __name__ == "__main__":
    main(*sys.argv[1:])
