import pytest

from tests.building import deliver
from vetra.errors import VetraError
from vetra.marks import POST_EDIT_MARKS, Mark
from vetra.metrics.catalogue import METRICS
from vetra.workflows.marking import set_marks
from vetra.workflows.metrics.bias import reference_bias

SOURCES = [f"Line {number}" for number in range(20)]
COPIED, BETTER, HONEST = (["a b c d"] * 20, ["w x y d"] * 20, ["w x y z"] * 20)


def flag(project, delivery, lines):
    with project.change("Flag") as change:
        marks = [Mark.POST_EDITED * (line in lines) for line in range(delivery.size)]
        set_marks(change, delivery.segment_ids, POST_EDIT_MARKS, marks)


def test_the_copied_engine_falls_without_the_post_edited_documents(project):
    engines = {"copied": COPIED, "better": BETTER, "scraps": ["w"] + [None] * 19}
    docs = [f"d{number // 5}" for number in range(20)]
    biased = deliver(project, SOURCES, COPIED[:15] + HONEST[15:], name="A", docs=docs, engines=engines)
    flag(project, deliver(project, SOURCES, HONEST, name="B"), [])
    flag(project, biased, [*range(13), 19])
    bias = reference_bias(project, biased, METRICS["ter"])
    assert [(each.title, each.segments, each.standings[0].system) for each in bias.rankings] == [
        ("A", 20, "copied"),
        ("A without suspected post-edits", 5, "better"),
        ("B", 20, "better"),
    ]
    last = bias.rankings[-1]
    assert bias.movement(last, last.standing_of("copied")) == "+75.0, down 1"
    assert last.lead_over_next(last.standings[0]) == "yes (p = 0.001)"
    assert bias.remarks == ["scraps is left out: it covers only 1 line."]


def test_a_delivery_without_engines_is_refused(project):
    with pytest.raises(VetraError, match="no engines to rank"):
        reference_bias(project, deliver(project, SOURCES, HONEST), METRICS["bleu"])
