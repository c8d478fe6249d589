import json
import pickle
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest

from tests.building import deliver
from tests.text_files import lines_of
from vetra.assessment.questions import Answers, Question
from vetra.errors import VetraError
from vetra.formats.workbook import SheetColumn, Table, write_workbook
from vetra.marks import Mark, band_of
from vetra.workflows.history import undo
from vetra.workflows.ratings.adding import add_scores
from vetra.workflows.ratings.raters import list_raters
from vetra.workflows.ratings.reading import error_spans_by_version
from vetra.workflows.ratings.removing import remove_scores
from vetra.workflows.ratings.storing import follow_languages
from vetra.workflows.texts import list_deliveries
from vetra_db.history import latest_entry_id
from vetra_db.tables import texts as tables

N = None


def revision(project):
    with project.reading() as connection:
        return latest_entry_id(connection)


def test_means_bands_and_disagreement(delivery, load, column):
    load("line,score,rater\n1,24.9,a\n2,25,a\n3,49.9,a\n3,50.1,b\n4,90,a\n4,70,b")
    assert column(delivery) == [24.9, 25, 50, 80, N, N]
    assert column(delivery, "raters") == [1, 1, 2, 2, N, N]
    marks = column(delivery, "marks")
    assert [band_of(each) for each in marks] == ["defective", "suspect", "ok", "ok", "unscored", "unscored"]
    assert [Mark.RATERS_DISAGREE in each for each in marks] == [False, False, True, False, False, False]


@pytest.mark.parametrize("text", ["line,score\n1,20\n1,60\n2,90", "line,score,rater\n1,20,a\n1,60,b\n2,90,a"])
@pytest.mark.parametrize("second_name", ["scores.csv", "scores (1).csv"])
def test_the_same_scores_twice_change_nothing(project, delivery, load, column, text, second_name):
    load(text)
    before = revision(project)
    assert load(text, second_name).landings[0].known == 3
    assert revision(project) == before
    assert column(delivery, "raters")[:2] == [2, 1]


def test_a_corrected_file_replaces_and_another_raters_file_adds(delivery, load, column):
    load("line,score\n1,20\n2,90", "anna.csv")
    assert load("line,score\n1,30\n2,90", "anna.csv").landings[0].revised == 1
    load("line,score\n1,70", "ben.csv")
    assert column(delivery)[:2] == [50, 90]


def test_files_of_one_name_in_two_folders_are_two_raters(project, delivery, column, tmp_path):
    for rater, score in [("anna", 20), ("ben", 60)]:
        (tmp_path / "in" / rater).mkdir(parents=True)
        (tmp_path / "in" / rater / "scores.csv").write_text(f"line,score\n1,{score}")
    add_scores(project, [tmp_path / "in"], Answers())
    assert column(delivery)[0] == 40


def test_the_latest_score_stands_whatever_the_order(delivery, load, column):
    rows = ["u,de,1,TGT,eng,deu,80,1700000050,1700000060", "u,de,1,TGT,eng,deu,20,1700000000,1700000010"]
    assert load("\n".join(rows)).left_out == {"superseded by the same rater's later score": ["row 2"]}
    load(rows[1], "older.csv")
    assert column(delivery)[0] == 80


def test_one_file_for_many_deliveries(add_delivery, load, column):
    german, french, other = (
        add_delivery("de"),
        add_delivery("fr", lang="fr"),
        add_delivery("b", vendor="South"),
    )
    report = load(
        "language,vendor,line,score\nGerman,Vendor North,1,10\nfr,Vendor North,1,20\n"
        "de,south,1,30\nsv,South,1,40"
    )
    assert [column(each)[0] for each in (german, french, other)] == [10, 20, 30]
    assert report.left_out == {"another language": ["row 5"]}


def test_a_column_or_a_sheet_for_each_delivery(project, add_delivery, load, column, tmp_path):
    german, french = add_delivery("de"), add_delivery("fr", lang="fr")
    load("line,German,French\n1,15,25")
    headings = [SheetColumn("Line"), SheetColumn("Score")]
    sheets = [
        Table("fr", headings, [[2, 35]]),
        Table("de", headings, [[2, 45]]),
        Table("sv", headings, [[3, 55]]),
    ]
    (tmp_path / "all.xlsx").write_bytes(write_workbook(sheets))
    add_scores(project, [tmp_path / "all.xlsx"], Answers())
    assert (column(german)[:3], column(french)[:3]) == ([15, 45, N], [25, 35, N])


def test_a_second_system_of_a_file_is_not_counted_twice_in_z_scores(project, add_delivery, load, column):
    first, second = add_delivery("first"), add_delivery("second")
    text = "u,A,1,TGT,eng,deu,40,1,2\nu,A,2,TGT,eng,deu,60,1,2\nu,B,1,TGT,eng,deu,80,1,2"
    load(text, system="A", delivery="first")
    load(text, system="B", delivery="second")
    assert (column(first, "da_z")[0], column(second, "da_z")[0]) == (-1, 1)
    assert list_raters(project)[0].profile.count == 3


@pytest.mark.parametrize(
    ("text", "answers", "option"),
    [
        ("line,score\n1,80", {}, "--delivery"),
        ("system,line,score\nA,1,80\nB,1,70", {"delivery": "de"}, "--system"),
        ("system,line,score\nA,1,80", {"delivery": "de", "system": "Z"}, "--system"),
        ("system,line,score\nDeepMT,1,80", {"delivery": "de"}, "--system"),
        ("item,score\n2,80", {"delivery": "de"}, "--ids"),
        ("line,score\n1,0.8", {"delivery": "de"}, "--out-of"),
    ],
)
def test_doubt_is_asked_about_and_changes_nothing(project, add_delivery, load, text, answers, option):
    add_delivery("de", engines={"DeepMT": ["Satz"] * 6})
    add_delivery("fr", lang="fr")
    before = revision(project)
    with pytest.raises(Question, match=f"(?s)scores.csv: .*{option}") as asked:
        load(text, **answers)
    assert revision(project) == before
    assert pickle.loads(pickle.dumps(asked.value)).choices == asked.value.choices


def test_scores_for_another_language_are_refused(delivery, load):
    with pytest.raises(VetraError, match="English to Czech"):
        load("u,de,1,TGT,eng,ces,40,1,2")


def test_percentages_as_excel_stores_them(delivery, load, column):
    load("line,score\n1,0.29\n2,1", out_of="1")
    assert column(delivery)[:2] == [29, 100]


def test_another_answer_about_the_ids_moves_the_scores(delivery, load, column):
    load("item,score\n2,80\n6,40", ids="from-1")
    load("item,score\n2,80\n6,40", ids="from-0")
    assert column(delivery) == [N, N, 80, N, N, N]


def test_a_repair_stays_unscored_until_it_is_rated(delivery, load, column, repair):
    load("line,score\n1,20\n2,90")
    repair(delivery, 1)
    assert load("line,score\n1,20\n2,90").landings[0].of_earlier_text == 1
    load("u,de,1,TGT,eng,deu,10,1600000000,1600000010", "late.csv")
    load("translation,score\nDies ist Satz 1 der Geschichte.,15", "by-text.csv")
    assert column(delivery)[:2] == [N, 90]
    load("line,score\n1,85", "again.csv")
    assert column(delivery)[:2] == [85, 90]


def test_new_scores_for_old_and_repaired_lines_alike_are_a_question(delivery, load, column, repair):
    repair(delivery, 1)
    with pytest.raises(Question, match="--rated"):
        load("line,score\n1,20\n2,90")
    load("line,score\n1,20\n2,90", rated="delivered")
    assert column(delivery)[:2] == [N, 90]


def test_scores_can_be_undone_or_removed(project, delivery, load, column):
    load("line,score\n1,20", "a.csv")
    load("line,score\n1,80", "b.csv")
    remove_scores(project, "a.csv")
    assert column(delivery)[0] == 80
    undo(project)
    undo(project)
    assert column(delivery)[0] == 20


def test_excluding_a_rater_moves_the_bands(project, delivery, load, column, vetra):
    load("line,score,rater\n1,70,Anna\n1,0,Ben\n2,10,Ben")
    raters = json.loads(vetra("raters", project.path, "--exclude", "ben", "--json").stdout)["raters"]
    assert [(each["name"], each["excluded"]) for each in raters] == [("Anna", False), ("Ben", True)]
    assert [band_of(marks) for marks in column(delivery, "marks")[:2]] == ["ok", "unscored"]
    vetra("raters", project.path, "--include", "Ben")
    assert column(delivery)[:2] == [35, 10]


def test_wmt22_livonian(project, shared_data, column, vetra):
    folder, system = shared_data / "wmt22-en-liv", "generaltest2022.en-liv.ref.A.liv.txt"
    texts = [lines_of(folder / f"generaltest2022.en-liv.{part}") for part in ("src.en", "ref.A.liv")]
    delivery = deliver(project, *texts, name="reference", lang="liv")
    said = vetra("add-scores", project.path, folder / "appraise-scores.csv", "--system", system, "--json")
    bands = Counter(map(band_of, column(delivery, "marks")))
    assert bands == {"defective": 11, "suspect": 38, "unscored": 126, "ok": 245}

    (report,) = json.loads(said.stdout)["files"]
    assert report["landings"][0]["added"] + sum(map(len, report["left_out"].values())) == 2702

    rows = pd.read_csv(folder / "appraise-scores.csv", header=None).loc[lambda table: table[3] == "TGT"]
    rows["z"] = rows.groupby(0)[6].transform(lambda scores: (scores - scores.mean()) / scores.std())
    expected = rows[rows[1] == system].groupby(2)["z"].mean().to_dict()
    assert {line: z for line, z in enumerate(column(delivery, "da_z"), 1) if z is not None} == pytest.approx(
        expected
    )


@pytest.mark.parametrize(("with_documents", "first_line"), [(True, 0), (False, 0), (False, 1)])
def test_wmt24_esa_lands_on_the_right_lines(project, shared_data, column, with_documents, first_line):
    folder = shared_data / "wmt" / "wmt24-en-cs"
    source, target, docs = (
        lines_of(folder / f"{name}.txt")[first_line:] for name in ("source", "refA", "docs")
    )
    delivery = deliver(
        project, source, target, name="czech", lang="cs", docs=docs if with_documents else None
    )
    add_scores(project, [folder / "appraise-esa.csv"], Answers(system="refA"))
    line = 413 - first_line
    with project.reading() as connection:
        (errors,) = error_spans_by_version(connection, [column(delivery, "version_id")[line]]).values()
    assert [target[line][slice(*error.span)] for error in errors] == ["Vyměněno", "nový kus"]
    assert sum(da is not None for da in column(delivery)) == 297


def test_raters_follow_a_delivery_whose_language_is_put_right(project, add_delivery, load, column):
    delivery = replace(add_delivery(lang="und"), lang="de")
    load("line,score,rater\n1,20,Anna")
    with project.change("Set the language") as change:
        change.update_row(tables.delivery, delivery.id, lang="de")
        follow_languages(change, delivery)
    assert load("line,score,rater\n1,20,Anna").landings[0].known == 1
    assert [(rater.name, rater.lang) for rater in list_raters(project)] == [("Anna", "de")]


@pytest.mark.parametrize("names", [("Anna", None), (None, "Anna")])
def test_naming_the_rater_only_once_doubles_nothing(delivery, load, column, names):
    for name in names:
        load("line,score\n1,20", rater=name)
    assert column(delivery, "raters")[0] == 1


@pytest.mark.parametrize(("choice", "mean"), [(0, 50), (1, 80)])
def test_a_quite_different_file_of_the_same_name_is_a_question(delivery, load, column, choice, mean):
    first, second = ("".join(f"{line},{score}\n" for line in range(1, 7)) for score in (20, 80))
    load(first)
    with pytest.raises(Question, match="--rater") as asked:
        load(second)
    load(second, rater=asked.value.choices[choice].answer)
    assert column(delivery) == [mean] * 6


def test_scores_inside_a_delivery_keep_their_published_z_scores(project, column, vetra, tmp_path):
    file = tmp_path / "dev.en-de.tsv"
    heading = "index\toriginal\ttranslation\tscores\tz_scores\n"
    file.write_text(heading + "0\tYes.\tJa.\t[20, 40]\t[-2, -1]\n1\tNo.\tNein.\t[90]\t[0.5]\n")
    vetra("import", project.path, file)
    assert "3 already loaded" in vetra("add-scores", project.path, file).stdout
    (delivery,) = list_deliveries(project)
    assert [column(delivery, name) for name in ("da", "da_z", "raters")] == [[30, 90], [-1.5, 0.5], [2, 1]]
