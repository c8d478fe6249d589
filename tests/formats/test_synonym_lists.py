import pytest

from vetra.errors import VetraError
from vetra.formats.synonym_lists import read_synonyms


@pytest.mark.parametrize("separator", [", ", ";", "\t"])
def test_one_set_a_line(tmp_path, separator):
    path = tmp_path / "synonyms.txt"
    path.write_text("My list\ncar,auto,motor car\n\nbig,large\n".replace(",", separator))
    assert read_synonyms(path) == [["car", "auto"], ["big", "large"]]


def test_a_wordnet_folder(tmp_path):
    (tmp_path / "data.adj").write_text(
        "  1 A licence heads the file\n00000010 00 s 03 big(a) 0 large 1 king_size 0 000 | gloss\n"
    )
    assert read_synonyms(tmp_path) == [["big", "large"]]


def test_a_file_without_synonyms_is_refused(tmp_path):
    path = tmp_path / "prose.txt"
    path.write_text("Just a sentence.\n")
    with pytest.raises(VetraError, match="holds no synonyms"):
        read_synonyms(path)
