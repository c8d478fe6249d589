import numpy as np
import pytest
from scipy.stats import binomtest

from tests.workflows.overview.building import rated
from vetra.overview.patterns import HEATS, histogram
from vetra.overview.scorecard import by_vendor, wilson_interval
from vetra.workflows.browsing import SegmentIndex
from vetra.workflows.correcting import correct
from vetra.workflows.overview import across
from vetra.workflows.overview.board import grouped, load_board
from vetra.workflows.overview.scorecards import delivery_scorecards
from vetra.workflows.overview.status import delivery_statuses
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate


@pytest.mark.parametrize(("found", "trials"), [(0, 10), (10, 10), (49, 294), (1, 1)])
def test_the_interval_is_scipys(found, trials):
    assert wilson_interval(found, trials) == pytest.approx(
        binomtest(found, trials).proportion_ci(method="wilson")
    )


def test_histogram_edges():
    counts = histogram(np.array([0, 24.99, 25, 100, np.nan]))
    assert {place: count for place, count in enumerate(counts) if count} == {0: 1, 4: 1, 5: 1, 19: 1}


def test_new_text_does_not_improve_the_first_pass(project):
    german, spanish = rated(project, [10, 90]), rated(project, [40, 80, 80], lang="es")
    correct(project, {german.segment_ids[0]: "Die Fähre fährt ab Montag wieder."})
    rate(project, RatingTask(german.segment_ids[0]), OwnRating(100))
    (card,) = by_vendor(delivery_scorecards(project, SegmentIndex(project), delivery_statuses(project)))
    assert card.first_defect_ids == (german.segment_ids[0], spanish.segment_ids[0])
    assert (card.defect_rate, card.coverage) == (2 / 5, 5 / 8)
    assert (card.repair_effort, card.turnaround, card.post_edit_share) == (None, None, None)


def test_the_board_puts_the_worst_first_and_sums_its_groups(project):
    rated(project, [90, 90], vendor="")
    rated(project, [10, 30], lang="es", vendor="")
    board = load_board(project, SegmentIndex(project))
    assert [row.title for row in board.rows] == ["Spanish", "German"]
    ((total, _),) = grouped(board.rows, "By vendor")
    assert (total.title, total.counts["unscored"], sum(total.histogram)) == ("No vendor named", 4, 4)
    assert [total.title for total, _ in grouped(board.rows, "By status")] == ["To review", "To sign off"]


def test_documents_and_lines_across_languages(project):
    deliveries = [rated(project, [90, 10]), rated(project, [20, 30, 90], lang="es")]
    index = SegmentIndex(project)
    heat = across.heat_map(project, index, deliveries, HEATS[1])
    assert [[heat.share(row, column) for column in (0, 1)] for row in (0, 1)] == [[0.5, None], [1, 0]]
    assert heat.segment_ids(1, 1) == list(deliveries[1].segment_ids[2:])
    worst = across.troubled_lines(project, index, deliveries, 1)
    assert [(each.line, each.flagged, each.mean_da) for each in worst] == [(2, 2, 20)]
    assert [each.da for each in across.line_everywhere(project, deliveries, 1)] == [20, 90]
