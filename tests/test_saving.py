import pytest

from vetra.errors import VetraError
from vetra.saving import WouldOverwrite, safe_file_name, save_files


@pytest.mark.parametrize(
    ("text", "name"),
    [("../../up", "_.._up"), ("A/B: C?", "A_B_ C_"), ("nul", "_nul"), ("..", "_"), ("é" * 300, "é" * 100)],
)
def test_names_stay_inside_their_folder(text, name):
    assert safe_file_name(text) == name


def test_nothing_is_overwritten_unasked(tmp_path):
    (tmp_path / "old").write_bytes(b"hers")
    contents = {tmp_path / "new": b"1", tmp_path / "old": b"2"}
    with pytest.raises(WouldOverwrite):
        save_files(contents)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"old": b"hers"}
    save_files(contents, overwrite=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == contents


def test_a_workbook_that_excel_holds_open_stops_all_files(tmp_path):
    for name in ("open.xlsx", "~$open.xlsx"):
        (tmp_path / name).write_bytes(b"hers")
    with pytest.raises(VetraError, match="open in a spreadsheet program"):
        save_files({tmp_path / "first.xlsx": b"1", tmp_path / "open.xlsx": b"2"}, overwrite=True)
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {b"hers"}
