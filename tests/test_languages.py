import pytest

from vetra.errors import VetraError
from vetra.languages import (
    code_pages_of,
    dominant_script,
    is_right_to_left,
    language_name,
    languages_in_file_name,
    parse_language,
    require_language,
)


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("deu", "de"),
        ("de_DE", "de-DE"),
        (" german ", "de"),
        ("German (Austria)", "de-AT"),
        ("German (de-CH)", "de-CH"),
        ("Chinese (Simplified)", "zh-Hans"),
        ("zho-CN", "zh-CN"),
        ("arb", "ar"),
        ("Source", None),
        ("Germany", None),
        ("", None),
    ],
)
def test_languages_as_people_write_them(text, tag):
    assert parse_language(text) == tag


@pytest.mark.parametrize(
    ("name", "source", "own"),
    [
        ("newstest2019-ref.zho-CN.txt", None, "zh-CN"),
        ("newstest2019-ref-2.spa.txt", None, "es"),
        ("newstest2019-ref.srp-Latn.txt", None, "sr-Latn"),
        ("generaltest2022.en-liv.ref.A.liv", "en", "liv"),
        ("generaltest2022.en-liv.src.en", "en", "en"),
        ("manual_en-de.xlsx", "en", "de"),
        ("manual EN-FR.csv", "en", "fr"),
        ("manual_en-US_pt-BR.csv", "en-US", "pt-BR"),
        ("manual_pt-br.txt", None, "pt-BR"),
        ("Manual French.txt", None, "fr"),
        ("google.mt.de.txt", None, "de"),
        ("my_delivery.txt", None, None),
        ("ONLINE-B.txt", None, None),
        ("job_de_final.xlsx", None, "de"),
        ("job_en-fr_v2.txt", "en", "fr"),
        ("job_es-419_2024-03-01.txt", None, "es-419"),
    ],
)
def test_languages_in_file_names(name, source, own):
    assert languages_in_file_name(name) == (source, own)


def test_a_language_without_a_name_is_taken_only_when_asked_for():
    assert parse_language("kit") is None
    assert require_language("kit") == "kit"
    with pytest.raises(VetraError, match="not a language"):
        require_language("Klingonese")


def test_names():
    assert [language_name(tag) for tag in ("pt-BR", "fa-AF", "liv")] == [
        "Portuguese (Brazil)",
        "Dari",
        "Livonian",
    ]


def test_direction_follows_the_text_and_not_its_first_letter():
    assert is_right_to_left(dominant_script(["BBC گزارش داد که هوا سرد است"]))
    assert not is_right_to_left(dominant_script(["It is cold"]))


@pytest.mark.parametrize(
    ("languages", "pages"),
    [
        (["es-MX", "en"], ["cp1252"]),
        (["en", "ru"], ["cp1251"]),
        (["pl", "de"], ["cp1250", "cp1252"]),
        (["sr-Cyrl"], ["cp1251"]),
        (["en"], ["cp1252"]),
        (["en", None], []),
        (["und", "de"], []),
        (["am"], []),
    ],
)
def test_code_pages(languages, pages):
    assert code_pages_of(languages) == pages
