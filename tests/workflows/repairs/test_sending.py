from zipfile import ZipFile

import pytest

from tests.building import deliver
from tests.vendor import SOURCES, Vendor, rated_delivery
from vetra.errors import VetraError
from vetra.model import Decision
from vetra.review_terms import Verdict
from vetra.saving import WouldOverwrite
from vetra.workflows.decisions import decide
from vetra.workflows.repairs.batches import list_batches, stop_waiting
from vetra.workflows.repairs.sending import copies_of_batches, next_batches, send_batches


def test_the_batch_follows_scores_and_decisions_and_says_why(project, delivery, send):
    decide(project, [delivery.segment_ids[5]], Decision(Verdict.ACCEPT))
    decide(project, [delivery.segment_ids[6]], Decision(Verdict.REPAIR, "Style", "minor", "=Too stiff"))
    vendor = Vendor(*send())
    assert vendor.lines == [1, 2, 3, 5, 7]
    assert vendor.cell(1, "Reason").value.startswith("Defective: scored 10 of 100.")
    assert vendor.cell(7, "Reason").value == "Reviewer (Style, minor): =Too stiff"
    assert vendor.cell(2, "Context").value == f"Before: {SOURCES[0]}\nAfter: {SOURCES[2]}"


def test_a_workbook_holds_nothing_of_engines_raters_or_other_vendors(project, send):
    rated_delivery(project, engines={"SecretEngine": [f"Maschinentext {n}" for n in range(7)]})
    other = deliver(project, SOURCES, [f"Konkurrenztext {n}" for n in "abcdefg"], name="b", vendor="Rival")
    decide(project, other.segment_ids, Decision(Verdict.REPAIR))
    with ZipFile(send()[0]) as workbook:
        everything = b"".join(map(workbook.read, workbook.namelist())).decode()
    assert "Vendor North" in everything
    for secret in ["SecretEngine", "Maschinentext", "Rater Seven", "Rival", "Konkurrenztext"]:
        assert secret not in everything


def test_deliveries_share_a_workbook_only_under_one_vendors_name(project, send):
    for name, vendor in [("a", "../Acme"), ("b", "../Acme"), ("c", "../ACME"), ("d", ""), ("e", "")]:
        added = deliver(project, [f"Source {name}"], [f"Ziel {name}"], name=name, vendor=vendor)
        decide(project, added.segment_ids, Decision(Verdict.REPAIR))
    assert [(path.parent.name, path.name, len(Vendor(path).lines)) for path in send()] == [
        ("out", "_Acme_de_round-1.xlsx", 2),
        ("out", "_ACME_de_round-1_part-2.xlsx", 1),
        ("out", "d_de_round-1.xlsx", 1),
        ("out", "e_de_round-1.xlsx", 1),
    ]


def test_a_file_in_the_way_leaves_everything_as_it_was(project, delivery, tmp_path):
    (outgoing,) = next_batches(project)
    (tmp_path / outgoing.file_name).write_text("mine")
    with pytest.raises(WouldOverwrite):
        send_batches(project, [outgoing], tmp_path)
    assert (tmp_path / outgoing.file_name).read_text() == "mine"
    assert list_batches(project) == []


def test_a_preview_that_is_out_of_date_is_not_sent(project, delivery, tmp_path):
    preview = next_batches(project)
    decide(project, [delivery.segment_ids[0]], Decision(Verdict.ACCEPT))
    with pytest.raises(VetraError, match="changed since the preview"):
        send_batches(project, preview, tmp_path)


def test_rows_that_are_out_go_again_only_as_a_copy_or_once_she_stops_waiting(
    project, delivery, send, tmp_path
):
    first = Vendor(*send())
    assert send() == []
    copy = Vendor(*send_batches(project, copies_of_batches(project), tmp_path / "copy"))
    assert list(copy.sheet.values) == list(first.sheet.values)
    (batch,) = list_batches(project)
    stop_waiting(project, batch.id)
    assert Vendor(*send()).lines == first.lines


def test_a_segment_too_long_for_excel_is_named_and_does_not_stop_the_rest(project):
    added = deliver(project, ["One.", "Two."], ["Eins.", "zwei " * 7000])
    decide(project, added.segment_ids, Decision(Verdict.REPAIR))
    (outgoing,) = next_batches(project)
    assert len(outgoing.requests) == 1
    assert outgoing.warnings == ["Left out, being too long for an Excel cell: line 2."]


def test_a_workbook_that_excel_has_open_is_not_replaced(project, delivery, send, tmp_path):
    (path,) = send()
    path.write_text("being edited")
    path.with_name(f"~${path.name}").touch()
    with pytest.raises(VetraError, match="open in a spreadsheet program"):
        send_batches(project, copies_of_batches(project), path.parent, overwrite=True)
    assert path.read_text() == "being edited"
