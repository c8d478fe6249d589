import pytest

from vetra.errors import VetraError
from vetra.marks import POST_EDIT_MARKS, Mark
from vetra.model import Origin
from vetra.saving import WouldOverwrite
from vetra.workflows.marking import set_marks
from vetra.workflows.metrics.dataset import Selection, export_data_set
from vetra.workflows.metrics.effort import effort_by_vendor, measure_edits


def mark(project, delivery, owned, marks):
    with project.change("Mark") as change:
        set_marks(change, delivery.segment_ids, owned, marks)


@pytest.fixture
def export(project, delivery, tmp_path):
    def run(**selection):
        done = export_data_set(project, [delivery], tmp_path / "qe", Selection(**selection), overwrite=True)
        return {path.name: path.read_text("utf-8").splitlines() for path in done.files}

    return run


def test_effort_of_each_edit_and_each_vendor(project, delivery, rival, repair):
    repair(rival, 1, "Die Katze ruht hier")
    repair(rival, 1, "Die Katze ruht hier", Origin.CORRECTED)
    repair(rival, 2, "Ein Hund isst da")
    mark(project, delivery, POST_EDIT_MARKS, [0, Mark.POST_EDITED, 0, 0])
    mark(project, rival, POST_EDIT_MARKS, [0] * 4)
    measured = measure_edits(project, [delivery, rival])
    assert [(edit.line, edit.title, effort.hter) for edit, effort in measured] == [
        (2, "Suspected post-edit of MT", 0.25),
        (1, "Repair, round 1", 0.25),
        (1, "Reviewer's correction, round 1", 0),
        (2, "Repair, round 1", 0.75),
    ]
    assert [
        (each.vendor, each.kind, each.segments, each.effort.hter) for each in effort_by_vendor(measured)
    ] == [
        ("Vendor North", "post-edit", 1, 0.25),
        ("Vendor South", "correction", 1, 0),
        ("Vendor South", "repair", 2, 0.5),
    ]


def test_repairs_are_exported_tokenised_with_hter_and_tags(project, delivery, repair, export, tmp_path):
    repair(delivery, 1, "Die Katze ruht\nhier.")
    repair(delivery, 2, "Ganz anders")
    assert export(highest_hter=0.5) == {
        "train.src": ["The cat sleeps here"],
        "train.mt": ["Die Katze schläft hier"],
        "train.pe": ["Die Katze ruht hier ."],
        "train.hter": ["0.400000"],
        "train.tags": ["OK OK OK OK OK BAD OK OK BAD"],
    }
    assert (tmp_path / "qe" / "post-editing" / "en-de" / "train.pe").exists()
    with pytest.raises(WouldOverwrite):
        export_data_set(project, [delivery], tmp_path / "qe", Selection())


def test_ratings_stay_with_the_text_that_was_rated(vetra, project, delivery, repair, export, tmp_path):
    (tmp_path / "da.csv").write_text("line,score,rater\n1,10,r1\n1,30,r2\n2,90,r1\n2,70,r2\n")
    vetra("add-scores", project.path, tmp_path / "da.csv")
    repair(delivery, 1, "Die Katze ruht hier")
    heading, row = (line.split("\t") for line in export(highest_da=50)["train.ende.df.short.tsv"])
    assert heading[:3] == ["index", "original", "translation"]
    assert row[:5] == ["0", "The cat sleeps here", "Die Katze schläft hier", "[10.0, 30.0]", "20.0"]
    assert float(row[6]) == pytest.approx(-(0.5**0.5))


def test_only_accepted_segments_give_pseudo_labels(project, delivery, export):
    with pytest.raises(VetraError, match="nothing to export"):
        export(pseudo_labels=True)
    mark(project, delivery, ~Mark(0), [0, Mark.ACCEPTED, Mark.OK | Mark.SEND_BACK, Mark.OK])
    files = export(pseudo_labels=True)
    assert (files["pseudo.mt"], files["pseudo.pe"]) == (["Der Hund isst dort"], ["Der Hund frisst dort"])
