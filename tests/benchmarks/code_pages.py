"""How often a Windows code page is guessed right, with and without the file's language.

python -m tests.benchmarks.code_pages
"""

from collections import Counter

from tests.benchmarks.alignment_accuracy import NTREX
from tests.text_files import lines_of
from vetra.formats.decoding import decode
from vetra.languages import require_language

LANGUAGES = {
    "cp1252": "eng-GB spa fra deu por ita swe dan nld",
    "cp1250": "pol ces hun hrv",
    "cp1251": "rus bul",
    "cp1253": "ell",
    "cp1254": "tur",
    "cp1255": "heb",
    "cp1256": "arb",
    "cp1257": "lit",
    "cp874": "tha",
    "cp932": "jpn",
    "cp949": "kor",
    "cp950": "zho-TW",
    "gb18030": "zho-CN",
}
SIZES, STARTS = (1, 3, 30, 600), (0, 400, 1200)


def samples():
    for code_page, codes in LANGUAGES.items():
        for code in codes.split():
            lines = lines_of(NTREX / f"newstest2019-ref.{code}.txt")
            for part in (lines[start : start + size] for size in SIZES for start in STARTS):
                if not (data := "\r\n".join(part).encode(code_page, "replace")).isascii():
                    yield require_language(code), code_page, data


def main():
    counts = Counter()
    for lang, code_page, data in samples():
        counts["samples"] += 1
        for title, languages in (("right with the language", [lang]), ("right without", [])):
            counts[title] += decode("sample", data, None, languages).text == data.decode(code_page)
    for title, count in counts.items():
        print(f"{count:4} {title}")


if __name__ == "__main__":
    main()
