"""Work off the UI thread: queries side by side, changes one at a time, results back on the UI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from vetra.errors import Cancelled, VetraError
from vetra.workflows.project import Project
from vetra_ui.jobs import JobProcess

Result = TypeVar("Result")
Failed = Callable[[VetraError], object]


class Runner(QObject):
    refused = Signal(object)  # a VetraError that the caller did not take up
    cancelled = Signal()
    progressed = Signal(str, int, int)
    job_ended = Signal()
    busy_changed = Signal()  # `has_jobs` may have another answer
    _finished = Signal(object)

    def __init__(
        self, project: Project, after_change: Callable[[], Callable[[], None]], parent: QObject
    ) -> None:
        """`after_change` runs on the writing thread, and what it returns on the UI thread."""
        super().__init__(parent)
        self._project = project
        self._after_change = after_change
        self._readers, self._writer = ThreadPoolExecutor(3), ThreadPoolExecutor(1)
        self._process = JobProcess()
        self._latest: dict[tuple[int, str], Future[Any]] = {}
        self._pending = 0
        self._jobs: set[Future[Any]] = set()
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return self._pending == 0

    @property
    def has_jobs(self) -> bool:
        """Whether long work is running, or waiting for its turn."""
        return not all(job.done() for job in self._jobs)

    def query(
        self, asker: QObject, work: Callable[[Project], Result], then: Callable[[Result], object]
    ) -> None:
        """Read. Only the latest answer for this asker and `then` is delivered, if the asker still exists."""
        if self._closed:
            return
        key = (id(asker), getattr(getattr(then, "func", then), "__qualname__", ""))
        if earlier := self._latest.get(key):
            earlier.cancel()
        future = self._latest[key] = self._readers.submit(work, self._project)

        def conclude() -> None:
            if self._latest.get(key) is future and self._latest.pop(key) and isValid(asker):
                self._conclude(future, then, None)

        self._when_done(future, conclude)

    def change(
        self,
        work: Callable[[Project], Result],
        then: Callable[[Result], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Write something quick. The window has caught up with the change before `then` is called."""
        if not self._closed:
            self._write(work, then, failed)

    def job(
        self,
        title: str,
        work: Callable[..., Result],
        then: Callable[[Result], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Run `work(project, progress=...)` in another process, with progress and Cancel. It must pickle."""
        if not self._closed:
            self._jobs = {job for job in self._jobs if not job.done()}
            self._jobs.add(self._write(partial(self._run_job, title, work), then, failed))
            self.busy_changed.emit()

    def cancel_job(self) -> None:
        self._process.cancel()

    def close(self) -> None:
        """Cancel the long work, and finish saving the quick changes."""
        self._closed = True
        self._process.cancel()
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()
        self._process.close()

    def _write(
        self,
        work: Callable[[Project], Result],
        then: Callable[[Result], object] | None,
        failed: Failed | None,
    ) -> Future[Result]:
        future = self._writer.submit(work, self._project)
        caught_up = self._writer.submit(self._after_change)

        def conclude() -> None:
            self._conclude(caught_up, lambda announce: announce(), None)
            self.busy_changed.emit()
            self._conclude(future, then, failed)

        self._when_done(caught_up, conclude)
        return future

    def _run_job(self, title: str, work: Callable[..., Result], project: Project) -> Result:
        self._process.forget_cancellation()  # first, or closing at this moment would wait for the whole job
        if self._closed:
            raise Cancelled
        self.progressed.emit(title, 0, 0)
        try:
            return self._process.run(project, work, self.progressed.emit)
        finally:
            self.job_ended.emit()

    def _when_done(self, future: Future[Any], conclude: Callable[[], None]) -> None:
        self._pending += 1
        future.add_done_callback(lambda _: self._finished.emit(conclude))

    def _deliver(self, conclude: Callable[[], None]) -> None:
        try:
            if not self._closed:
                conclude()
        finally:
            self._pending -= 1

    def _conclude(
        self, future: Future[Result], then: Callable[[Result], object] | None, failed: Failed | None
    ) -> None:
        try:
            result = future.result()
        except VetraError as error:
            if failed:
                failed(error)
            elif isinstance(error, Cancelled):
                self.cancelled.emit()
            else:
                self.refused.emit(error)
        else:
            if then:
                then(result)
