"""Running analyses over deliveries: read here, compute on all cores, store here."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from vetra.model import Delivery, DeliveryTexts
from vetra.parallel import run_all, run_each
from vetra.progress import Progress, unwatched
from vetra.workflows.texts import each_delivery_texts
from vetra_db.change import Change
from vetra_db.rows import Connection

Result = TypeVar("Result")

_SEGMENTS_WORTH_WORKERS = 25_000


@dataclass(frozen=True)
class Analysis(Generic[Result]):
    prepare: Callable[[Connection, DeliveryTexts], Callable[[], Result] | None]
    """Gives the pure task, which may run in another process, or None where there is nothing to compute."""
    store: Callable[[Change, DeliveryTexts, Result | None], None]
    """Replaces what an earlier run stored."""


def analyse(
    change: Change,
    deliveries: Sequence[Delivery],
    analyses: Sequence[Analysis[Any]],
    progress: Progress = unwatched,
) -> None:
    waiting: deque[DeliveryTexts] = deque()

    def tasks() -> Iterator[Callable[[], list[Any]]]:
        for texts in each_delivery_texts(change.connection, deliveries):
            waiting.append(texts)
            yield partial(run_each, [analysis.prepare(change.connection, texts) for analysis in analyses])

    progress("Analysing", 0, len(deliveries))
    much_work = (
        len(deliveries) > 1 and sum(delivery.size for delivery in deliveries) > _SEGMENTS_WORTH_WORKERS
    )
    for done, results in enumerate(run_all(tasks(), in_parallel=much_work), 1):
        texts = waiting.popleft()
        for analysis, result in zip(analyses, results, strict=True):
            analysis.store(change, texts, result)
        progress("Analysing", done, len(deliveries))
