import pytest

from tests.vendor import rated_delivery
from vetra.workflows.repairs.applying import apply_returns
from vetra.workflows.repairs.returning import read_returns
from vetra.workflows.repairs.sending import next_batches, send_batches
from vetra.workflows.segments import load_segments


@pytest.fixture
def delivery(project):
    return rated_delivery(project)


@pytest.fixture
def send(project, tmp_path):
    return lambda: send_batches(project, next_batches(project), tmp_path / "out")


@pytest.fixture
def take_back(project):
    """Applies files, and gives each listed line of the delivery with its outcome."""

    def run(*paths, **options):
        plan = read_returns(project, paths, **options)
        apply_returns(project, plan)
        return {line.target and line.target.line: line.reading.outcome for line in plan.lines}

    return run


@pytest.fixture
def segments(project):
    def load(delivery):
        with project.reading() as connection:
            return load_segments(connection, delivery.segment_ids)

    return load
