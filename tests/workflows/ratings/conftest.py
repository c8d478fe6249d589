import pytest

from tests.building import deliver
from vetra.assessment.questions import Answers
from vetra.model import Origin
from vetra.workflows.ratings.adding import add_scores
from vetra.workflows.segments import load_segments
from vetra.workflows.versioning import NewVersion, add_versions


@pytest.fixture
def add_delivery(project):
    def add(name="de", size=6, **details):
        sources = [f"This is sentence {line} of the story." for line in range(1, size + 1)]
        targets = [f"Dies ist Satz {line} der Geschichte." for line in range(1, size + 1)]
        return deliver(project, sources, targets, name=name, **details)

    return add


@pytest.fixture
def delivery(add_delivery):
    return add_delivery()


@pytest.fixture
def load(project, tmp_path):
    def load_text(text, name="scores.csv", **answers):
        (tmp_path / name).write_text(text, "utf-8")
        return add_scores(project, [tmp_path / name], Answers(**answers))[0]

    return load_text


@pytest.fixture
def column(project):
    def values(delivery, name="da"):
        with project.reading() as connection:
            return [getattr(segment, name) for segment in load_segments(connection, delivery.segment_ids)]

    return values


@pytest.fixture
def repair(project):
    def repair_line(delivery, line, text="Ein ganz neuer Satz."):
        with project.change("Repair") as change:
            add_versions(
                change, [NewVersion(delivery.segment_ids[line - 1], text, (), Origin.REPAIRED, "vendor", 1)]
            )

    return repair_line
