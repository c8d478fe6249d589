import json

import pytest

from tests.formats.delivered import PHRASE, delimited, excel, xliff, zipped
from vetra.errors import Cancelled
from vetra.formats.tables import read_sheets
from vetra.workflows.importing.loading import import_files
from vetra.workflows.importing.requests import ImportRequest, plan_import
from vetra.workflows.project import Project
from vetra.workflows.texts import all_deliveries, delivery_texts, list_deliveries

SOURCE = ["The museum opens at 9.", "Tickets cost 12 euros.", "Room 3 is closed until 2031."]
GERMAN = ["Das Museum öffnet um 9.", "Karten kosten 12 Euro.", "Saal 3 ist bis 2031 geschlossen."]
FRENCH = ["Le musée ouvre à 9 h.", "Les billets coûtent 12 euros.", "La salle 3 est fermée jusqu'en 2031."]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else "\n".join([*content, ""]).encode())
        return path

    return write


@pytest.fixture
def path(tmp_path):
    return tmp_path / "job.vetra"


def texts(path):
    with Project(path) as project, project.reading() as connection:
        return {each.name: delivery_texts(connection, each) for each in all_deliveries(connection)}


def test_a_folder_needs_no_options(vetra, write, path):
    files = {
        "news-src.eng.txt": SOURCE,
        "DOCUMENT_IDS.tsv": ["a", "a", "b"],
        "news-ref.deu.txt": GERMAN,
        "news-ref.fra-CA.txt": [*FRENCH, "", " "],
        "mt/alpha.de.txt": GERMAN,
        "scores.de.csv": ["system,line,score", "news-ref.deu,2,10"],
        "README.md": ["Hello"],
    }
    folder = min(write(name, content).parent for name, content in files.items())
    assert "Left out README.md" in vetra("import", path, folder).output
    german, french = texts(path).values()
    assert [(each.delivery.source_lang, each.delivery.lang) for each in (german, french)] == [
        ("en", "de"),
        ("en", "fr-CA"),
    ]
    assert (german.source.docs, french.targets) == (["a", "a", "b"], FRENCH)
    assert (german.engines, french.engines) == ({"alpha.de": GERMAN}, {})
    rows = vetra("segments", path, "--delivery", "news-ref.deu", "--json").output.splitlines()
    assert [json.loads(row)["band"] for row in rows] == ["unscored", "defective", "unscored"]
    assert "Nothing new" in vetra("import", path, folder).output
    vetra("undo", path)
    assert texts(path) == {}


def test_a_bad_file_is_reported_and_stops_no_other(vetra, write, path):
    write("source.en.txt", SOURCE), write("a.de.txt", GERMAN), write("b.xlsx", b"PK\3\4 cut off")
    write("scores.csv", ["line,score", "1,10"])
    result = vetra("import", path, write("c.fr.txt", FRENCH[:2]).parent, status=1)
    assert "b.xlsx is damaged" in result.stderr
    assert "c.fr.txt has 2 lines, but source.en.txt has 3." in result.stderr
    assert "scores.csv: it may belong to a delivery that was refused" in result.stdout
    assert list(texts(path)) == ["a.de"]


def test_a_refusal_leaves_no_project_behind(vetra, write, path):
    source, engine = write("en.txt", SOURCE), write("alpha.txt", GERMAN)
    result = vetra("import", path, write("de.txt", GERMAN[:1]), "--source", source, "--mt", engine, status=1)
    assert (result.stdout, path.exists()) == ("", False)
    result = vetra(
        "import", path, write("de.txt", GERMAN), "--source", source, "--docs", write("d", ["a"]), status=1
    )
    assert "d has 1 line, but en.txt has 3" in result.stderr
    assert "--source" in vetra("import", path, write("de.txt", GERMAN), status=1).stderr
    assert not path.exists()


def test_realign_takes_the_proposed_fix(vetra, write, path):
    arguments = [write("de.txt", [GERMAN[0], "", *GERMAN[1:]]), "--source", write("en.txt", SOURCE)]
    assert "The drift starts at line 2" in vetra("import", path, *arguments, status=1).stderr
    assert "drop empty line 2" in vetra("import", path, *arguments, "--realign").output
    assert (texts(path)["de"].targets, texts(path)["de"].delivery.realigned) == (GERMAN, True)


def test_a_changed_file_of_the_same_name_changes_nothing(vetra, write, path):
    vetra("import", path, write("de.csv", delimited([["Source", "Target"], ["One", "Eins"]])))
    before = vetra("history", path).output
    changed = write("de.csv", delimited([["Source", "Target"], ["Two", "Zwei"]]))
    assert "import-repairs" in vetra("import", path, changed, status=1).stderr
    assert vetra("history", path).output == before
    vetra("import", path, changed, "--name", "second")
    assert "Nothing new" in vetra("import", path, changed).output
    assert list(texts(path)) == ["de", "second"]


def test_folders_tell_vendors_engines_and_languages_apart(vetra, write, path):
    members = {
        "source.txt": SOURCE,
        "North/de.txt": GERMAN,
        "South/de.txt": GERMAN,
        "engines/alpha/de.txt": GERMAN,
        "engines/beta/de.txt": GERMAN[::-1],
        "fr/news.txt": FRENCH,
        "mt/news.txt": FRENCH,
    }
    vetra(
        "import", path, write("job.zip", zipped({name: "\n".join(lines) for name, lines in members.items()}))
    )
    found = texts(path)
    assert {name: (each.delivery.vendor, each.delivery.lang) for name, each in found.items()} == {
        "de (North)": ("North", "de"),
        "de (South)": ("South", "de"),
        "news (fr)": ("", "fr"),
        "news (mt)": ("", "mt"),
    }
    assert list(found["de (North)"].engines) == ["de (alpha)", "de (beta)"]


def test_lang_picks_from_a_folder_and_relabels_nothing(vetra, write, path):
    write("news.en", SOURCE), write("news.de", GERMAN)
    result = vetra(
        "import", path, write("news.fr", FRENCH).parent, "--source-lang", "English", "--lang", "deu"
    )
    assert "its name says French" in result.output
    assert [each.targets for each in texts(path).values()] == [GERMAN]


def test_later_files_find_the_projects_source(vetra, write, path):
    vetra(
        "import", path, write("de.xlsx", excel(A=[["English", "German"], *zip(SOURCE, GERMAN, strict=True)]))
    )
    vetra("add-mt", path, write("alpha.txt", GERMAN))
    partial = write(
        "out.csv", delimited([["Source", "Target"], [SOURCE[2], "Saal zu."], ["Other", "Anders"]])
    )
    assert "its source is not in the project" in vetra("add-mt", path, partial, "--engine", "beta").output
    vetra("import", path, write("fr.txt", FRENCH))
    assert texts(path)["de"].engines == {"alpha": GERMAN, "beta": [None, None, "Saal zu."]}
    assert texts(path)["fr"].source.texts == SOURCE
    assert "--lang" in vetra("add-mt", path, write("gamma.txt", GERMAN), status=1).stderr
    assert "has 2 lines" in vetra("add-mt", path, write("gamma.de.txt", GERMAN[:2]), status=1).stderr


def test_sgml_files_are_joined_on_their_ids(vetra, write, path):
    def sgml(kind, docs):
        body = "".join(f'<doc docid="{doc}"><seg id="1">{text}</seg></doc>' for doc, text in docs)
        return f'<{kind} trglang="de">{body}</{kind}>'.encode()

    write("a.sgm", sgml("srcset", zip("xyz", SOURCE, strict=True)))
    result = vetra(
        "import",
        path,
        write("b.sgm", sgml("refset", [("y", "Y"), ("x", "X"), ("w", "W"), ("v", "V")])).parent,
    )
    assert texts(path)["b"].targets == ["X", "Y", ""]
    assert "not in the source: W" in result.output


def test_a_sorted_table_is_paired_by_its_ids_and_shifted_ids_are_refused(vetra, write, path):
    def table(name, heading, ids, lines):
        return write(name, delimited([["ID", heading], *zip(ids, lines, strict=True)]))

    vetra("import", path, table("de.csv", "German", "321", GERMAN[::-1]), "--source", write("en.txt", SOURCE))
    assert texts(path)["de"].targets == GERMAN
    shifted = [table("fr.csv", "French", "123", FRENCH), "--source", table("en.csv", "Source", "012", SOURCE)]
    assert "other ids: segment 3" in vetra("import", path, *shifted, status=1).stderr


def test_embedded_mt_becomes_an_engine_and_a_known_source_learns_tags(vetra, write, path):
    vetra("import", path, write("fr.txt", ["Rouge"]), "--source", write("en.txt", ["Red"]))
    unit = (
        '<trans-unit id="1" m:trans-origin="mt"><source><g id="1">Red</g></source>'
        '<target><g id="1">Rot</g></target>'
        '<alt-trans origin="machine-trans"><target>Rote</target></alt-trans></trans-unit>'
    )
    assert "marks 1 segment" in vetra("import", path, write("de.mxliff", xliff(unit, PHRASE))).output
    german = texts(path)["de"]
    assert (german.engines, german.source.tags) == ({"Embedded MT": ["Rote"]}, german.target_tags)
    assert json.loads(vetra("segments", path, "--delivery", "de", "--json").output)["declared_mt"]


def test_a_guessed_code_page_is_never_silent(vetra, write, path):
    table = write(
        "de.csv", delimited([["Source", "Target"], *zip(SOURCE, GERMAN, strict=True)], ";", "cp1252")
    )
    assert "If letters look wrong" in vetra("import", path, table).output


def test_cancelling_leaves_the_project_as_it_was(project, write):
    def cancel_when_analysing(activity, done, total):
        if activity == "Analysing":
            raise Cancelled

    files = plan_import(ImportRequest([write("de.txt", GERMAN)], write("en.txt", SOURCE)))
    with pytest.raises(Cancelled):
        import_files(project, files, progress=cancel_when_analysing)
    assert list_deliveries(project) == []


@pytest.mark.parametrize(("suffix", "shown"), [(".xlsx", "=12+1"), (".csv", "'=12+1")])
def test_a_filtered_view_exports_with_text_as_text(vetra, write, path, suffix, shown):
    vetra(
        "import", path, write("de.txt", [GERMAN[0], "=12+1", GERMAN[2]]), "--source", write("en.txt", SOURCE)
    )
    vetra("decide", path, "repair", 2, "--note", "Not German")
    out = path.with_suffix(suffix)
    vetra("export-segments", path, "--out", out, "--filter", "marked")
    headings, row = (row.cells for row in read_sheets(out.name, out.read_bytes())[0].rows)
    exported = dict(zip(headings, row, strict=True))
    assert [exported[key] for key in ("Line", "Translation", "Band", "Note")] == [
        "2",
        shown,
        "unscored",
        "Not German",
    ]
    assert "already exists" in vetra("export-segments", path, "--out", out, status=1).stderr


@pytest.mark.parametrize(
    ("lang", "code_page", "line"),
    [
        ("es", "cp1252", "El año que viene."),
        ("it", "cp1252", "Il museo è già chiuso."),
        ("hu", "cp1250", "Később nyit."),
        ("tr", "cp1254", "Müze yarın kapalı değil."),
        ("lt", "cp1257", "Muziejus uždarytas šią savaitę."),
    ],
)
def test_the_language_settles_the_code_page(vetra, write, path, lang, code_page, line):
    source = write("source.txt", "It’s £5 at the café.".encode("cp1252"))
    table = write("table.csv", delimited([["en", lang], ["Closed.", line]], ";", code_page))
    text = write(f"news.{lang}.txt", line.encode(code_page))
    vetra("import", path, text, "--source", source, "--source-lang", "en")
    vetra("add-mt", path, write("alpha.txt", line.encode(code_page)))
    vetra("import", path, table)
    by_name, by_heading = texts(path).values()
    assert by_name.source.texts == ["It’s £5 at the café."]
    assert by_name.targets == by_name.engines["alpha"] == by_heading.targets == [line]


def test_english_is_the_source_of_a_new_project(vetra, write, path):
    files = write("de.txt", GERMAN), write("en.txt", SOURCE)
    vetra("import", path, *files)
    assert "Nothing new" in vetra("import", path, *files).output
    assert [(each.source.texts, each.targets) for each in texts(path).values()] == [(SOURCE, GERMAN)]


def test_a_source_column_that_is_only_guessed_is_named_and_a_reversed_table_refused(vetra, write, path):
    def table(name, *columns):
        return write(name, [";".join(row) for row in zip(*columns, strict=True)])

    first = vetra("import", path, table("first.csv", ["English", *SOURCE], ["German", *GERMAN]))
    assert '"English" was taken as the source' in first.stdout
    backwards = table("second.csv", ["French", *FRENCH], ["English", *SOURCE])
    assert "the other way round" in vetra("import", path, backwards, status=1).stderr
    assert "taken as" not in vetra("import", path, backwards, "--source-lang", "en").stdout
    assert texts(path)["second"].targets == FRENCH
