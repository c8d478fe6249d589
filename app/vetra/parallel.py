"""Spreading pure work over the machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

# Forking is unsafe beside Qt's threads, and Windows cannot do it.
SPAWN = multiprocessing.get_context("spawn")
_MOST_WORKERS = 8


def tune_process() -> None:
    """For every process of the program."""
    # Rows come by the hundred thousand and form no cycles, so frequent collections only cost time.
    gc.set_threshold(100_000, 50, 100)


def core_count() -> int:
    return min(os.cpu_count() or 1, _MOST_WORKERS)


def process_pool(
    workers: int, prepare: Callable[..., None] | None = None, *arguments: Any
) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, SPAWN, _start_worker, (prepare, arguments))


def run_all(tasks: Iterable[Callable[[], Result]], *, in_parallel: bool) -> Iterator[Result]:
    """Results in order, with only a few tasks in memory at a time.

    Tasks must pickle: use `functools.partial` of a module's function. Starting the workers takes most of a
    second, so ask for them only when there is much more work than that.
    """
    if not in_parallel or core_count() == 1:
        yield from (task() for task in tasks)
        return
    pool = process_pool(core_count())
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(task))
            if len(running) > 4 * core_count():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def run_each(tasks: Iterable[Callable[[], Result] | None]) -> list[Result | None]:
    """Several tasks as one, so that the text they share travels to a worker once."""
    return [task() if task else None for task in tasks]


def _start_worker(prepare: Callable[..., None] | None, arguments: tuple[Any, ...]) -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare(*arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
