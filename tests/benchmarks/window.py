"""How quickly the window answers, from the action to the painted frame.

    python -m tests.benchmarks.window NTREX_FOLDER PROJECT [--vendors 4]

The project is built if it does not exist: all of NTREX once for each vendor, with a random score on every
third segment so that there is something to sort and filter. Four vendors make a million segments.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from tests.building import set_means
from vetra.workflows.browsing import SegmentQuery
from vetra.workflows.history import undo
from vetra.workflows.importing.loading import import_files
from vetra.workflows.importing.requests import ImportRequest, plan_import
from vetra.workflows.project import Project
from vetra.workflows.texts import list_deliveries
from vetra_ui.application import prepare
from vetra_ui.shell.main_window import MainWindow

FIRST_PAINT = """
import pathlib, sys, time
from PySide6.QtWidgets import QApplication
from vetra_ui.application import prepare
from vetra_ui.shell.main_window import MainWindow
prepare(application := QApplication([]))
window = MainWindow()
window.show()
session = window.open_project(pathlib.Path(sys.argv[1]))
while not session.run.idle:
    application.processEvents()
    time.sleep(0.001)
window.repaint()
window.close()
"""


def import_ntrex(project, folder, vendor, progress=lambda *_: None):
    import_files(project, plan_import(ImportRequest([folder], vendor=vendor)), progress=progress)


def build(path, folder, vendors):
    generator = random.Random(0)
    with Project.create(path) as project:
        for number in range(vendors):
            import_ntrex(project, folder, f"Vendor {number + 1}")
        with project.change("Score at random") as change:
            for delivery in list_deliveries(project):
                ids = delivery.segment_ids[::3]
                scores = [min(100, max(0, generator.gauss(78, 18))) for _ in ids]
                set_means(change, ids, scores)


class Stopwatch:
    def __init__(self, window):
        self.window = window

    def settle(self):
        while not self.window.session.run.idle:
            QApplication.processEvents()
            time.sleep(0.0005)
        self.window.repaint()

    def time(self, title, *actions):
        times = []
        for action in actions:
            QApplication.processEvents()
            self.settle()
            start = time.perf_counter()
            action()
            self.settle()
            times.append((time.perf_counter() - start) * 1000)
        print(f"{title:44} median {median(times):6.0f} ms   worst {max(times):6.0f} ms", flush=True)


def scroll(title, grid, going_on):
    bar, frames = grid.verticalScrollBar(), []
    while going_on(len(frames)):
        start = time.perf_counter()
        bar.setValue(bar.value() + 3)
        grid.viewport().repaint()
        QApplication.processEvents()
        frames.append((time.perf_counter() - start) * 1000)
        time.sleep(0.016)
    print(
        f"{title:44} median {median(frames):6.1f} ms   95% {quantiles(frames, n=20)[-1]:8.1f} ms", flush=True
    )


def review_timings(watch, session, review):
    grid, chips = review.grid, review.filters.chips
    titles = [column.title for column in grid.segments.columns]

    def sort(title, order):
        return partial(grid.horizontalHeader().setSortIndicator, titles.index(title), order)

    def search(text):
        return partial(session.review, SegmentQuery(search=text))

    up, down = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
    watch.time("Sort all by DA", *[sort("DA", up), sort("DA", down)] * 3)
    watch.time(
        "Filter all, sorted", *(chips[key].click for key in ["suspect", "unscored", "to-repair", "all"] * 2)
    )
    watch.time("Decide", *[review.accept] * 9)
    watch.time("Undo", *[partial(session.run.change, undo)] * 9)
    watch.time("Select all", grid.selectAll)
    watch.time("Search all languages", *map(search, ["总统", "президент", "parliament", "الرئيس", ""]))
    chosen = random.Random(0).sample(session.deliveries, 9)
    watch.time("Switch delivery", *(partial(session.choose_delivery, each.id) for each in chosen))
    watch.time("Switch to all deliveries", partial(session.choose_delivery, None))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ntrex", type=Path)
    parser.add_argument("project", type=Path)
    parser.add_argument("--vendors", type=int, default=4)
    arguments = parser.parse_args()
    if not arguments.project.exists():
        build(arguments.project, arguments.ntrex, arguments.vendors)
    for title, command in [
        ("Start the program and open the project", [sys.executable, "-c", FIRST_PAINT, arguments.project]),
        ("vetra status", ["vetra", "status", arguments.project]),
        ("vetra --help", ["vetra", "--help"]),
    ]:
        times = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append((time.perf_counter() - start) * 1000)
        print(f"{title:44} median {median(times):6.0f} ms   worst {max(times):6.0f} ms", flush=True)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, tempfile.mkdtemp())
    prepare(QApplication([]))
    window = MainWindow()
    window.resize(1600, 900)
    window.show()
    session, watch = window.open_project(arguments.project), Stopwatch(window)
    print(f"{sum(delivery.size for delivery in session.deliveries):,} segments")
    for title in window.workspace.titles[::-1]:
        watch.time(f"Show {title}, first time", partial(session.show_screen, title))
    session.choose_delivery(None)
    watch.time("Show Review, all deliveries", partial(session.show_screen, "Review"))
    review = window.workspace.screen_in_view
    review_timings(watch, session, review)
    scroll("Scroll", review.grid, lambda frames: frames < 300)
    session.run.job("Importing", partial(import_ntrex, folder=arguments.ntrex, vendor="Late vendor"))
    scroll("Scroll during an import", review.grid, lambda frames: frames < 400)
    session.run.cancel_job()
    watch.settle()
    window.close()


if __name__ == "__main__":
    main()
