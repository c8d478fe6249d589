"""Reference bias: how the ranking of the engines depends on the delivery that they are scored against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from vetra.errors import VetraError
from vetra.marks import POST_EDIT_MARKS
from vetra.metrics.catalogue import Metric
from vetra.metrics.scoring import Job
from vetra.metrics.significance import RESAMPLES, SEED, Standing, rank_systems
from vetra.model import Delivery, DeliveryTexts
from vetra.progress import Progress, unwatched
from vetra.wording import counted
from vetra.workflows.metrics.counting import count, settings_for
from vetra.workflows.metrics.pairs import rivals_of
from vetra.workflows.project import Project
from vetra.workflows.texts import all_deliveries, each_delivery_texts

_FEWEST_SEGMENTS = 2


@dataclass(frozen=True)
class Ranking:
    reference: str  # a delivery's name
    without_suspected: bool
    segments: int
    standings: list[Standing]

    @property
    def title(self) -> str:
        return self.reference + (" without suspected post-edits" if self.without_suspected else "")

    def standing_of(self, engine: str) -> Standing:
        return next(each for each in self.standings if each.system == engine)

    def lead_over_next(self, standing: Standing) -> str:
        """Whether the gap to the engine below is more than chance: `yes (p = 0.001)`."""
        if not (below := self.standings[self.standings.index(standing) + 1 :]):
            return ""
        engine = below[0].system
        return f"{'yes' if standing.differs_from(engine) else 'no'} (p = {standing.p_values[engine]:.3f})"


@dataclass(frozen=True)
class ReferenceBias:
    metric: Metric
    signature: str
    rankings: list[Ranking]  # the first is against the whole delivery
    remarks: list[str]

    @property
    def method(self) -> str:
        return f"{self.metric.name}, {self.metric.direction} is better: {self.signature}"

    def movement(self, ranking: Ranking, standing: Standing) -> str:
        """Since the first ranking: `-31.5, down 2`."""
        if ranking is self.rankings[0]:
            return ""
        before = self.rankings[0].standing_of(standing.system)
        climb = before.rank - standing.rank
        places = f"up {climb}" if climb > 0 else f"down {-climb}" if climb else "same rank"
        return f"{standing.score - before.score:+.{self.metric.decimals}f}, {places}"


def reference_bias(
    project: Project, delivery: Delivery, metric: Metric, *, progress: Progress = unwatched
) -> ReferenceBias:
    with project.reading() as connection:
        references = list(
            each_delivery_texts(connection, [delivery, *rivals_of(delivery, all_deliveries(connection))])
        )
        settings = settings_for(connection, delivery)
    engines, lines, remarks = _common_ground(references[0])
    rankings = []
    for texts in references:
        targets = [texts.targets[line] for line in lines]
        jobs = [
            Job(metric, settings, [output[line] or "" for line in lines], targets)
            for output in engines.values()
        ]
        counts = dict(zip(engines, count(project, jobs, progress), strict=True))
        suspected = _in_suspected_documents(texts)
        selections = {False: list(range(len(lines)))}
        if len(honest := [row for row, line in enumerate(lines) if not suspected[line]]) < _FEWEST_SEGMENTS:
            remarks.append(
                f"{texts.delivery.name} is suspected throughout, so no part of it can stand alone."
            )
        elif len(honest) < len(lines):
            selections[True] = honest
        for without_suspected, rows in selections.items():
            chosen = {engine: each[rows] for engine, each in counts.items()}
            standings = rank_systems(
                jobs[0].scorer, chosen, higher_is_better=metric.higher_is_better, progress=progress
            )
            rankings.append(Ranking(texts.delivery.name, without_suspected, len(rows), standings))
    return ReferenceBias(metric, f"{jobs[0].signature}|bs:{RESAMPLES}|seed:{SEED}", rankings, remarks)


def _common_ground(texts: DeliveryTexts) -> tuple[dict[str, list[str | None]], list[int], list[str]]:
    """The engines to rank, the lines that they all cover, and remarks on what is left out."""
    delivery = texts.delivery
    covered = {name: delivery.size - output.count(None) for name, output in texts.engines.items()}
    engines = {
        name: texts.engines[name] for name, size in covered.items() if 2 * size >= max(covered.values())
    }
    lines = [line for line, outputs in enumerate(zip(*engines.values(), strict=True)) if None not in outputs]
    if len(lines) < _FEWEST_SEGMENTS:
        raise VetraError(
            f"{delivery.name} has no engines to rank. Load the outputs of some for the same lines (add-mt)."
        )
    remarks = [
        f"{name} is left out: it covers only {counted(size, 'line')}."
        for name, size in covered.items()
        if name not in engines
    ]
    if len(lines) < delivery.size:
        remarks.append(f"Lines that not every engine covers are left out: {delivery.size - len(lines):,}.")
    return engines, lines, remarks


def _in_suspected_documents(texts: DeliveryTexts) -> Sequence[bool]:
    """A document is suspected when half of its segments are. A line without one stands for itself."""
    docs = [doc or line for line, doc in enumerate(texts.source.docs)]
    sizes = Counter(docs)
    flagged = Counter(doc for doc, marks in zip(docs, texts.marks, strict=True) if marks & POST_EDIT_MARKS)
    return [2 * flagged[doc] >= sizes[doc] for doc in docs]
