"""Times the Board, scorecards, reports, hand-over and merge on a large project.

    vetra import ntrex.vetra ../shared/data/ntrex
    python tests/benchmarks/overview.py ntrex.vetra

It works on a copy, in which it names six vendors and gives a fifth of the segments a random score.
"""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from vetra.assessment.score_rows import Address, ScoreRow
from vetra.model import Decision
from vetra.overview.patterns import HEATS
from vetra.reporting.subject import FORMATS, Subject
from vetra.review_terms import Verdict
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.decisions import decide
from vetra.workflows.overview import across
from vetra.workflows.overview.board import load_board
from vetra.workflows.overview.reports import write_report
from vetra.workflows.overview.scorecards import delivery_scorecards
from vetra.workflows.overview.status import delivery_statuses
from vetra.workflows.project import Project
from vetra.workflows.ratings.storing import NewRating, Rater, store_ratings
from vetra.workflows.reviewers.handing_over import hand_over
from vetra.workflows.reviewers.merging import merge
from vetra.workflows.reviewers.reading import read_merge
from vetra.workflows.texts import list_deliveries
from vetra_db.rows import fetch_columns
from vetra_db.tables import texts
from vetra_ui.pdf import print_pdf


@contextmanager
def timed(title: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"{title:<45}{time.perf_counter() - wall:7.2f} s{time.process_time() - cpu:7.2f} s CPU", flush=True)


def score(project: Project, deliveries: list, rater: str) -> None:
    chance = Random(rater)
    with project.change("Add random scores") as change:
        for delivery in deliveries:
            change.update_row(texts.delivery, delivery.id, vendor=f"Vendor {delivery.id % 6 + 1}")
            (version_ids,) = fetch_columns(
                change.connection, texts.segment, ["version_id"], delivery_id=delivery.id
            )
            who, skill = Rater.of(delivery, rater), chance.uniform(4, 12)
            ratings = [
                NewRating(who, "", ScoreRow(0, Address(), round(100 * chance.betavariate(skill, 1.5))), each)
                for each in chance.sample(version_ids, delivery.size // 5)
            ]
            store_ratings(change, ratings)


def measure(project: Project, folder: Path) -> None:
    index = SegmentIndex(project)
    deliveries = across.by_source(index.deliveries)[0]
    print(f"{len(index.deliveries)} deliveries, {sum(each.size for each in index.deliveries):,} segments")
    with timed("Status of every delivery"):
        statuses = delivery_statuses(project)
    for title in ("Board, the first time", "Board, again"):
        with timed(title):
            load_board(project, index)
    with timed("Heat map"):
        across.heat_map(project, index, deliveries, HEATS[0])
    with timed("Worst source lines"):
        across.troubled_lines(project, index, deliveries, 500)
    with timed("One line in every language"):
        across.line_everywhere(project, deliveries, 1)
    with timed("Scorecards"):
        delivery_scorecards(project, index, statuses)
    for suffix, name in FORMATS.items():
        with timed(f"Project report, {name}"):
            write_report(project, Subject(), folder / f"report{suffix}", print_pdf)
    handed, path = deliveries[:10], folder / "colleague.vetra"
    with timed("Hand over 10 deliveries"):
        hand_over(project, handed, path)
    with Project(path, "colleague") as colleague:
        decide(
            colleague,
            [each for delivery in handed for each in delivery.segment_ids],
            Decision(Verdict.ACCEPT),
        )
        score(colleague, handed, "rater-2")
    with timed("Compare, with every segment decided"):
        plan = read_merge(project, path)
    with timed("Merge"):
        merge(project, plan)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, Project(Path(shutil.copy(sys.argv[1], scratch))) as copy:
        score(copy, list_deliveries(copy), "rater-1")
        measure(copy, Path(scratch))
