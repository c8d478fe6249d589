import pytest

from tests.building import deliver
from vetra.model import Origin
from vetra.workflows.versioning import NewVersion, add_versions

SOURCES = ["The cat sleeps here", "The dog eats there", "A bird sings today", "We go home now"]
TARGETS = ["Die Katze schläft hier", "Der Hund frisst dort", "Ein Vogel singt heute", "Wir gehen jetzt heim"]
ENGINE = ["Die Katze schläft hier", "Der Hund isst dort", "Ein Vogel sang gestern", None]


@pytest.fixture
def delivery(project):
    return deliver(project, SOURCES, TARGETS, docs=["a", "a", "b", "b"], engines={"MT": ENGINE})


@pytest.fixture
def rival(project, delivery):
    return deliver(
        project, SOURCES, [*TARGETS[:3], "Wir gehen nun heim"], name="other", vendor="Vendor South"
    )


@pytest.fixture
def repair(project):
    def run(delivery, line, text, origin=Origin.REPAIRED):
        with project.change("Repair") as change:
            add_versions(change, [NewVersion(delivery.segment_ids[line - 1], text, (), origin, "vendor", 1)])

    return run
