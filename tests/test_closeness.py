import unicodedata

import pytest

from vetra.closeness import closest_engines, word_differences
from vetra.postedit.letters import bare


def test_the_closest_engine_is_one_that_covers_the_line():
    korean = "대통령이 말했다"
    engines = {"A": [unicodedata.normalize("NFD", korean), None, None], "B": ["말했다", "abxy", None]}
    values, names = closest_engines([korean, "abcd", "alone"], engines)
    assert (values[:2].tolist(), names) == ([100, 50], ["A", "B", None])


@pytest.mark.parametrize(
    ("first", "second", "only_first", "only_second"),
    [
        ("The big dog barks.", "The small old dog barks!", ["big", "."], ["small old", "!"]),
        ("总统今天发言", "总统昨天发言", ["今"], ["昨"]),
        ("राष्ट्रपति बोले", "प्रधानमंत्री बोले", ["राष्ट्रपति"], ["प्रधानमंत्री"]),
        ("Cafe\u0301", "Café", [], []),
        ("", "Word", [], ["Word"]),
    ],
)
def test_differences_are_words_or_characters_as_the_script_has_it(first, second, only_first, only_second):
    spans = word_differences(first, second)
    found = [
        [text[start:end] for start, end in side] for text, side in zip((first, second), spans, strict=True)
    ]
    assert found == [only_first, only_second]


def test_tags_written_as_text_count_in_no_measure_of_similarity():
    tagged, plain = "{b>Fetter<b} Text{2}", "Fetter Text"
    assert closest_engines([tagged], {"A": [plain]})[0].tolist() == [100]
    assert bare([tagged]) == bare([plain])
