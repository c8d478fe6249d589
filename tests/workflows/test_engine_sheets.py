import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.building import contents, deliver
from tests.postedit.inventing import invent
from tests.text_files import lines_of
from vetra.formats.engine_sheet import KINDS, read_sheet, write_sheet
from vetra.workflows.texts import engine_texts

TEXT = invent()
ALPHA = TEXT.engines["alpha"]


@pytest.fixture
def delivery(project):
    return deliver(project, TEXT.sources, TEXT.edited["alpha"], docs=TEXT.docs)


@pytest.fixture
def translated(vetra, project, delivery, tmp_path):
    """Exports the source, and puts the engine's text in its place."""

    def translate(name, *options):
        vetra("export-source", project.path, "--out", path := tmp_path / name, *options)
        sheet = read_sheet(name, path.read_bytes())
        assert sheet.texts == {line: TEXT.sources[line - 1] for line in sheet.texts}
        path.write_bytes(write_sheet(name, sheet.code, {line: ALPHA[line - 1] for line in sheet.texts}))
        return path

    return translate


def loaded(project, delivery):
    with project.reading() as connection:
        return engine_texts(connection, delivery)


@pytest.mark.parametrize("suffix", KINDS)
def test_the_translation_lands_on_its_lines_and_is_screened(vetra, project, delivery, translated, suffix):
    vetra("read-mt", project.path, translated(f"alpha{suffix}"))
    assert loaded(project, delivery) == {"alpha": ALPHA}
    assert json.loads(vetra("evidence", project.path, "--json").output)["verdict"] == "post-edited"


def test_add_mt_reads_it_too_and_answers_in_json_when_asked(vetra, project, delivery, translated):
    path = translated("alpha.txt")
    (file,) = json.loads(vetra("add-mt", project.path, path, "--json").stdout)["files"]
    assert (file["file"], file["role"], file["refusal"]) == (str(path), "engine", None)
    assert file["outcomes"] == ["120 lines of German from alpha"]
    assert loaded(project, delivery) == {"alpha": ALPHA}


def test_a_sample_covers_whole_documents(vetra, project, delivery, translated):
    vetra("read-mt", project.path, translated("part.txt", "--sample", 30), "--engine", "alpha")
    texts = loaded(project, delivery)["alpha"]
    assert all(text in (None, own) for text, own in zip(texts, ALPHA, strict=True))
    assert (
        sorted(sum(map(bool, texts[start : start + 20])) for start in range(0, 120, 20)) == [0] * 4 + [20] * 2
    )


def test_text_without_its_numbers_is_aligned_by_content(vetra, project, shared_data, tmp_path):
    folder = shared_data / "wmt" / "wmt22-de-en"
    source, targets, output = (
        lines_of(folder / name)[:200] for name in ("source.txt", "refA.txt", "mt/ONLINE-A.txt")
    )
    delivery = deliver(project, source, targets, lang="en")
    (tmp_path / "alpha.txt").write_text("\n".join(output[:90] + output[91:]), "utf-8")
    assert "aligned with the source" in vetra("read-mt", project.path, tmp_path / "alpha.txt").output
    assert loaded(project, delivery)["alpha"][100:] == output[100:]


def test_markers_survive_what_engines_do_to_them():
    returned = (
        "Übersetzt von X\r\n[#0] 123.456.789\r\n\r\n[ # 1 ] eins [#٢] zwei\r\n【＃1 204】drei [3]\r\n[#5]\r\n"
    )
    sheet = read_sheet("engine.txt", returned.encode("utf-16"))
    assert (sheet.code, sheet.texts) == (123456789, {1: "eins", 2: "zwei", 1204: "drei [3]"})
    assert [row.reason for row in sheet.skipped] == ["no number before it", "no translation"]


@pytest.mark.parametrize("suffix", [".xlsx", ".txt"])
@given(
    st.dictionaries(
        st.integers(1, 10**6), st.from_regex(r"\A[=<&\w][ \w,.'<>&=#]{0,20}\w\Z"), min_size=1, max_size=4
    )
)
def test_round_trip(suffix, lines):
    sheet = read_sheet(name := f"source{suffix}", write_sheet(name, 123456789, lines))
    assert (sheet.code, sheet.texts) == (123456789, lines)


def test_refusals_leave_the_project_as_it_was(vetra, project, translated, tmp_path):
    def refusal(*arguments):
        return vetra("read-mt", project.path, *arguments, status=1).output

    good, source, foreign = translated("alpha.txt"), tmp_path / "source.txt", tmp_path / "foreign.txt"
    vetra("export-source", project.path, "--out", source)
    foreign.write_bytes(write_sheet(foreign.name, 111111111, {1: ALPHA[0]}))
    before = contents(project)
    assert "still in the source's language" in refusal(good, source)
    assert "a source that this project does not have" in refusal(foreign)
    assert "the deliveries are in German" in refusal(good, "--lang", "fr")
    assert contents(project) == before
    deliver(project, TEXT.sources, invent(script="Thai").honest, name="th", lang="th")
    assert "which language" in refusal(good)
    assert "does not look like Thai" in refusal(good, "--lang", "th")
