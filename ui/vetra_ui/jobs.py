"""The process for long work. In a thread it would hold Python's lock, and scrolling would stutter."""

import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from multiprocessing.queues import SimpleQueue
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import TypeVar

from vetra.errors import Cancelled, VetraError
from vetra.parallel import SPAWN, process_pool
from vetra.progress import Progress
from vetra.workflows.project import Project

Result = TypeVar("Result")
_SECONDS_BETWEEN_REPORTS = 0.05


class JobProcess:
    def __init__(self) -> None:
        self._reports: SimpleQueue[tuple[str, int, int]] = SPAWN.SimpleQueue()
        self._cancelled = SPAWN.Event()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, project: Project, work: Callable[..., Result], progress: Progress) -> Result:
        """Blocks until `work(project, progress=...)` has ended over there."""
        self._pool = self._pool or process_pool(1, _Reporter.connect, self._reports, self._cancelled)
        try:
            future: Future[Result] = self._pool.submit(_run, project.path, project.author, work)
            while not future.done():
                wait([future], _SECONDS_BETWEEN_REPORTS)
                while not self._reports.empty():
                    progress(*self._reports.get())
            return future.result()
        except BrokenExecutor as error:
            self.close()
            raise VetraError(
                "The work was stopped from outside, perhaps for lack of memory. Try it again."
            ) from error

    def cancel(self) -> None:
        self._cancelled.set()

    def forget_cancellation(self) -> None:
        self._cancelled.clear()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None


class _Reporter:
    """The job process's end of the line to the window."""

    reports: "SimpleQueue[tuple[str, int, int]]"
    cancelled: Event
    reported_at = 0.0

    @classmethod
    def connect(cls, reports: "SimpleQueue[tuple[str, int, int]]", cancelled: Event) -> None:
        cls.reports, cls.cancelled = reports, cancelled

    @classmethod
    def report(cls, activity: str, done: int, total: int) -> None:
        if cls.cancelled.is_set():
            raise Cancelled("Cancelled.")
        if time.monotonic() - cls.reported_at > _SECONDS_BETWEEN_REPORTS:
            cls.reported_at = time.monotonic()
            cls.reports.put((activity, done, total))


def _run(path: Path, author: str, work: Callable[..., Result]) -> Result:
    with Project(path, author) as project:
        return work(project, progress=_Reporter.report)
