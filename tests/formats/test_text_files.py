"""Lines of text, their encodings, and the folders and ZIP files that they come in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.delivered import zipped
from vetra.errors import VetraError
from vetra.formats import limits
from vetra.formats.gathering import InputFile, expand
from vetra.formats.lines import read_lines
from vetra.formats.reading import read_file
from vetra.formats.rewriting import rewrite
from vetra.formats.values import ReadOptions


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n\ufeff"))),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_utf_8_is_read_as_utf_8(lines, end):
    lines = ["Müller Reë Gômî-Soçmônä \x1b[32m", *lines]
    assert read_lines("a.txt", "".join(line + end for line in lines).encode()) == lines


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("utf-16", "Grüße aus Köln"),
        ("cp1252", "Die Brücke ist für größere Fahrzeuge gesperrt."),
        ("cp1251", "Вчера вечером мы долго гуляли по старому городу и говорили о книгах."),
    ],
)
def test_encodings_that_windows_writes(encoding, line):
    assert read_lines("a.txt", line.encode(encoding)) == [line]


def test_a_named_encoding_is_used_or_refused():
    assert read_lines("a.txt", b"a\xf1o", "cp1252") == ["año"]
    with pytest.raises(VetraError, match="is not utf-8 text"):
        read_lines("a.txt", b"a\xf1o", "utf-8")
    with pytest.raises(VetraError, match="not an encoding"):
        read_lines("a.txt", b"a", "klingon")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_untouched_lines_keep_their_bytes(encoding):
    text = "\ufeffeins \r\nzwei\r\ndrei\u2028!\nvier"
    rewritten = rewrite("a.de", text.encode(encoding), ReadOptions(), "", {1: ("zwö", ())})
    assert rewritten == text.replace("zwei", "zwö").encode(encoding)


def test_a_repair_that_a_code_page_cannot_hold_makes_the_file_unicode():
    rewritten = rewrite("a.de", b"Gr\xfc\xdfe\nzwei\n", ReadOptions("cp1252"), "", {1: ("二", ())})
    assert rewritten == "Grüße\n二\n".encode("utf-8-sig")


@pytest.mark.parametrize("data", [b"%PDF-1.7\n", b"{\\rtf1 text}", b"one\ntw\0o\n"])
def test_other_documents_are_not_taken_for_text(data):
    with pytest.raises(VetraError, match=r"news\.de"):
        read_file("news.de", data, ReadOptions())


def test_folders_and_zip_files_are_opened_and_a_bad_one_stops_nothing(tmp_path):
    inner = zipped({"fr.txt": "salut"})
    members = {"../de.txt": "hallo", "more/inner.zip": inner, "__MACOSX/._de.txt": "x"}
    for name, data in {"a.zip": zipped(members), "b.zip": b"PK\3\4", "c.txt": b"c", "~$c.xlsx": b""}.items():
        (tmp_path / name).write_bytes(data)
    found = {
        file.path.relative_to(tmp_path).as_posix(): file[1] for file in expand([tmp_path, tmp_path / "c.txt"])
    }
    assert "damaged" in found.pop("b.zip")
    assert found == {"a.zip/de.txt": b"hallo", "a.zip/more/inner.zip/fr.txt": b"salut", "c.txt": b"c"}


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("FILE_BYTES", 50, "limit for one file"),
        ("UNPACKED_BYTES", 50, "unpacks to more"),
        ("ARCHIVE_MEMBERS", 1, "unpacks to more"),
        ("ARCHIVE_DEPTH", 1, "nests ZIP files"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, value, cause):
    path = tmp_path / "a.zip"
    path.write_bytes(zipped({"de.txt": "hallo", "inner.zip": zipped({"fr.txt": "salut"})}))
    assert all(isinstance(file, InputFile) for file in expand([path]))
    monkeypatch.setattr(limits, limit, value)
    *_, refused = expand([path])
    assert cause in refused.reason


def test_a_tab_in_some_lines_makes_no_table():
    (translation,) = read_file("a.txt", b"1.\tEins\n2.\tZwei\nEnde\n", ReadOptions()).translations
    assert [unit.target for unit in translation.units] == ["1.\tEins", "2.\tZwei", "Ende"]
