import csv
import shutil
import subprocess

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.building import deliver
from tests.vendor import DELIVERED, RIGHT, Vendor, rated_delivery
from vetra.errors import VetraError
from vetra.formats.lines import on_one_line
from vetra.formats.tables import read_sheets
from vetra.formats.workbook import SheetColumn, Table, write_workbook
from vetra.marks import Mark
from vetra.model import Decision, Origin
from vetra.review_terms import Verdict
from vetra.workflows import history
from vetra.workflows.decisions import decide
from vetra.workflows.project import Project
from vetra.workflows.repairs.applying import apply_returns
from vetra.workflows.repairs.batches import batch_rows, list_batches, segment_rounds
from vetra.workflows.repairs.releasing import ReleaseOptions, release
from vetra.workflows.repairs.returning import read_returns
from vetra.workflows.repairs.sending import next_batches, send_batches
from vetra.workflows.versioning import NewVersion, add_versions


def correct(project, segment_id, text):
    with project.change("Correct") as change:
        add_versions(change, [NewVersion(segment_id, text, (), Origin.CORRECTED, "tester")])


@pytest.fixture
def back(tmp_path):
    return tmp_path / "back.xlsx"


def test_a_return_is_one_step_that_can_be_undone_and_is_not_made_twice(
    project, delivery, send, take_back, segments, back
):
    vendor = Vendor(*send()).repair(1).repair(2).comment(3, "It is right.").delete(5)
    correct(project, delivery.segment_ids[1], "Karten gibt es an Bord.")
    before = segments(delivery)
    outcomes = take_back(vendor.make_a_mess().save(back))
    assert outcomes == {1: "repaired", 2: "stale", 3: "disputed", 5: "missing", 6: "unchanged"}
    first, second, third, *_ = segments(delivery)
    assert (first.target, first.da, first.marks) == (RIGHT[0], None, Mark.REPAIRED)
    assert second.target == "Karten gibt es an Bord." and third.marks & Mark.DISPUTED
    (batch,) = list_batches(project)
    assert (batch.waiting, batch.to_check, batch.outcomes.total()) == (0, 2, 5)

    steps = len(history.entries(project))
    assert take_back(back)[1] == "duplicate"
    assert len(history.entries(project)) == steps
    history.undo(project)
    assert segments(delivery) == before and list_batches(project)[0].returned_at is None


def test_her_reply_goes_out_next_round_and_the_dispute_stays_on_record(
    project, delivery, send, take_back, back
):
    take_back(Vendor(*send()).comment(3, "It is right.").comment(6, "A set phrase.").save(back))
    decide(project, [delivery.segment_ids[2]], Decision(Verdict.REPAIR, note="Dogs pay nothing."))
    decide(project, [delivery.segment_ids[5]], Decision(Verdict.ACCEPT, note="Agreed."))
    second = Vendor(*send())
    assert second.lines == [1, 2, 3, 5]
    assert (
        "In round 1 you wrote: “It is right.”\nReviewer: Dogs pay nothing." in second.cell(3, "Reason").value
    )
    take_back(second.comment(3, "Still right.").save(back))
    decide(project, [delivery.segment_ids[2]], Decision(Verdict.ACCEPT))
    assert [
        (row.round, row.comment, row.ruling_text) for row in segment_rounds(project, delivery.segment_ids[2])
    ] == [
        (1, "It is right.", "Returned: Dogs pay nothing."),
        (2, "Still right.", "Accepted"),
    ]


def test_last_rounds_workbook_neither_undoes_repairs_nor_answers_this_round(
    project, delivery, send, take_back, segments, back
):
    first = Vendor(*send()).repair(1, "Die Fähre fährt um acht Uhr ab.").delete(5)
    take_back(first.save(back))
    correct(project, delivery.segment_ids[0], RIGHT[0])
    send()
    assert take_back(back)[1] == "stale"
    assert segments(delivery)[0].target == RIGHT[0] and list_batches(project)[0].waiting == 4
    assert take_back(first.repair(2).save(back))[2] == "repaired"
    assert list_batches(project)[0].waiting == 3


def test_a_batch_may_come_back_in_parts(project, delivery, send, take_back, segments, tmp_path):
    (path,) = send()
    one = Vendor(path).repair(1).comment(3, "No.").save(tmp_path / "one.xlsx")
    two = Vendor(path).repair(2).save(tmp_path / "two.xlsx")
    take_back(one)
    take_back(two)
    assert [row.outcome for row in batch_rows(project, 1)][:3] == ["repaired", "repaired", "disputed"]


def test_another_projects_workbook_is_refused(project, delivery, send, tmp_path):
    with Project.create(tmp_path / "other.vetra") as other:
        rated_delivery(other)
        with pytest.raises(VetraError, match="this project did not send"):
            read_returns(other, send())


def test_doubtful_repairs_are_flagged_and_only_the_harmless_doubt_reaches_the_vendor(
    project, send, take_back, segments, back
):
    engine = [None, "Tickets werden direkt an Bord verkauft.", *[None] * 5]
    delivery = rated_delivery(project, engines={"Engine": engine})
    take_back(
        Vendor(*send())
        .repair(1, "Die Fähre fährt, um zehn Uhr ab.")
        .repair(2, engine[1])
        .repair(3)
        .save(back)
    )
    assert [bool(each.marks & Mark.DOUBTFUL_REPAIR) for each in segments(delivery)[:3]] == [True, True, False]
    decide(project, delivery.segment_ids[:2], Decision(Verdict.REPAIR))
    second = Vendor(*send())
    assert "only punctuation" in second.cell(1, "Reason").value
    assert "Engine" not in second.cell(2, "Reason").value


def test_the_flag_on_a_pasted_repair_follows_the_engines(
    project, delivery, send, take_back, segments, back, vetra
):
    pasted = "Tickets werden direkt an Bord verkauft."
    take_back(Vendor(*send()).repair(1, "Die Fähre fährt, um zehn Uhr ab.").repair(2, pasted).save(back))

    def doubtful():
        return [each.line for each in segments(delivery) if each.marks & Mark.DOUBTFUL_REPAIR]

    assert doubtful() == [1]
    vetra("add-mt", project.path, resent(back.with_name("Engine.txt"), {2: pasted}), "--lang", "de")
    assert doubtful() == [1, 2] and "the same as Engine" in batch_rows(project, 1)[1].notes[0]
    vetra("remove", project.path, "--delivery", delivery.name, "--engine", "Engine")
    assert doubtful() == [1]


def test_rows_with_unknown_ids_are_counted_in_their_batch_once(project, delivery, send, take_back, back):
    vendor = Vendor(*send()).repair(1)
    vendor.sheet.append(["17", "Line 99", None, None, None, "Noch ein Satz."])
    take_back(vendor.save(back))
    take_back(vendor.repair(2).save(back))
    assert list_batches(project)[0].outcomes == {"repaired": 2, "unchanged": 3, "unknown": 1}


@pytest.mark.parametrize(
    ("code_page", "texts", "repair"),
    [
        ("cp1252", ["Il traghetto è già partito.", "Sì."], "Il traghetto partirà più tardi."),
        ("cp1252", ["El barco sale hoy.", "Mañana."], "¿El barco sale mañana?"),
        ("cp1254", ["Gemi bugün gidiyor.", "Yarın değil."], "Gemi yarın sabah kalkmış."),
        ("cp1250", ["A hajó ma indul.", "Később."], "A hajó később indul."),
        ("cp1251", ["Паром уходит.", "Да."], "Паром уже ушёл."),
        ("cp932", ["船は今日出ます。", "はい。"], "船は明日の朝に出ます。"),
    ],
)
@pytest.mark.parametrize("column", ["Repaired translation", "Current translation"])
def test_a_csv_save_in_a_windows_code_page_reads_the_same(
    project, send, take_back, segments, tmp_path, code_page, texts, repair, column
):
    delivery = deliver(project, ["The ferry leaves.", "Yes."], texts)
    decide(project, delivery.segment_ids[:1], Decision(Verdict.REPAIR))
    vendor = Vendor(*send())
    vendor.cell(1, column).value = repair
    with (tmp_path / "back.csv").open("w", encoding=code_page, newline="") as file:
        csv.writer(file, delimiter=";").writerows(vendor.sheet.values)
    take_back(tmp_path / "back.csv")
    assert segments(delivery)[0].target == repair


def test_held_text_is_used_when_she_takes_it(project, delivery, send, segments, back):
    plan = read_returns(project, [Vendor(*send()).comment(1, RIGHT[0]).save(back)])
    with pytest.raises(VetraError, match="no text that was held back"):
        plan.taking([1])
    apply_returns(project, plan.taking([0]))
    assert segments(delivery)[0].target == RIGHT[0]


def test_a_csv_save_that_lost_letters_is_refused(project, delivery, send, tmp_path):
    with (tmp_path / "back.csv").open("w", encoding="ascii", errors="replace", newline="") as file:
        csv.writer(file).writerows(Vendor(*send()).repair(1).sheet.values)
    with pytest.raises(VetraError, match="CSV UTF-8"):
        read_returns(project, [tmp_path / "back.csv"])


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_save_through_libreoffice_reads_the_same(delivery, send, take_back, segments, back, tmp_path):
    Vendor(*send()).repair(1).repair(2, "- 1/2 =").save(back)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "ods", back], cwd=tmp_path, check=True)
    assert list(take_back(tmp_path / "back.ods").values()) == ["repaired"] * 2 + ["unchanged"] * 3
    assert segments(delivery)[1].target == "- 1/2 ="


def resent(path, changes):
    path.write_text(
        "".join(f"{changes.get(line, text)}\n" for line, text in enumerate(DELIVERED, 1)), "utf-8"
    )
    return path


@pytest.mark.parametrize("name", ["de.txt", "final version.txt"])
def test_a_whole_file_sent_again_gets_the_same_treatment(
    project, delivery, send, take_back, segments, tmp_path, name
):
    send()
    correct(project, delivery.segment_ids[1], RIGHT[1])
    path = resent(tmp_path / name, {1: RIGHT[0], 7: "Wir wünschen eine gute Reise."})
    assert take_back(path) == {
        1: "repaired",
        2: "stale",
        3: "unchanged",
        5: "unchanged",
        6: "unchanged",
        7: "repaired",
    }
    assert [each.target for each in segments(delivery)[:2]] == RIGHT[:2]
    assert batch_rows(project, 1)[-1].notes == ["Nobody asked for this change."]
    send()
    steps = len(history.entries(project))
    take_back(path)
    assert len(history.entries(project)) == steps


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n".join(DELIVERED[1:]), "has 6 lines, but the delivery has 7"), ("Autre chose.\n" * 7, "--delivery")],
)
def test_a_whole_file_that_does_not_fit_is_refused(project, delivery, tmp_path, text, cause):
    (tmp_path / "de.txt").write_text(text, "utf-8")
    with pytest.raises(VetraError, match=cause):
        read_returns(project, [tmp_path / "de.txt"])


def test_a_whole_file_is_known_by_the_lines_sent_back_too(delivery, send, take_back, tmp_path):
    send()
    assert (
        take_back(resent(tmp_path / "de.txt", {4: "Es dauert eine Stunde.", 7: "Gute Reise!"}))[7]
        == "repaired"
    )


def test_lines_that_changed_places_in_a_whole_file_are_held(delivery, take_back, tmp_path):
    path = resent(tmp_path / "de.txt", {1: DELIVERED[1], 2: DELIVERED[0]})
    assert take_back(path) == {1: "unknown", 2: "unknown"}


def test_a_score_file_is_sent_to_the_right_place(project, delivery, tmp_path):
    (tmp_path / "scores.csv").write_text("Line,Score\n1,20\n", "utf-8")
    with pytest.raises(VetraError, match="add-scores"):
        read_returns(project, [tmp_path / "scores.csv"])


def test_a_whole_file_that_lost_letters_is_refused(project, delivery, tmp_path):
    (tmp_path / "de.txt").write_text("\n".join(DELIVERED), "ascii", "replace")
    with pytest.raises(VetraError, match="line 1: the text came back with other letters"):
        read_returns(project, [tmp_path / "de.txt"], delivery_name="de")


@settings(max_examples=4, phases=[Phase.generate])  # each example is a whole project
@given(st.lists(st.tuples(st.text(), st.none() | st.text()), min_size=25, max_size=40))
def test_any_text_survives_the_way_out_back_and_into_the_release(tmp_path_factory, pairs):
    # The shared start keeps a repair from being a date, a remark such as "OK", or like another row's.
    delivered = [f"Zeile{on_one_line(text)}".replace("\0", "") for text, _ in pairs]
    typed = [
        None if more is None else f"{text}!{more}" for text, (_, more) in zip(delivered, pairs, strict=True)
    ]
    folder = tmp_path_factory.mktemp("any")
    with Project.create(folder / "p.vetra") as project:
        delivery = deliver(project, ["One."] * len(pairs), delivered)
        decide(project, delivery.segment_ids, Decision(Verdict.REPAIR))
        (path,) = send_batches(project, next_batches(project), folder)
        heading, *rows = (row.cells for row in read_sheets(path.name, path.read_bytes())[0].rows)
        assert [row[heading.index("Current translation")] for row in rows] == delivered
        for row, text in zip(rows, typed, strict=True):
            row[heading.index("Repaired translation")] = text
        path.write_bytes(write_workbook([Table("Repairs", list(map(SheetColumn, heading)), rows)]))
        apply_returns(project, read_returns(project, [path]))
        assert [row.answer or None for row in batch_rows(project, 1)] == typed
        release(project, folder, ReleaseOptions(force=True))
    released = [on_one_line(new or old) for old, new in zip(delivered, typed, strict=True)]
    assert (folder / "de.txt").read_bytes().decode().split("\n") == [*released, ""]
