"""Synonyms for METEOR: a table with one set of words a row, or the folder of a WordNet database."""

import re
from pathlib import Path

from vetra.errors import VetraError
from vetra.formats.limits import read_bytes
from vetra.formats.lines import read_lines
from vetra.formats.tables import read_sheets

_WORDNET_FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
_SYNSET = re.compile(r"\d{8} \d\d [nvasr] ([0-9a-f]{2}) (.*)")
_SEPARATORS = re.compile(r"[\t,;|]")
_MOST_WORDS_IN_A_SET = 1000


def read_synonyms(path: Path) -> list[list[str]]:
    """Phrases are left out, as METEOR matches word with word. One of WordNet's files stands for them all."""
    folder = path.parent if path.name in _WORDNET_FILES and path.exists() else path
    rows = _wordnet_rows(folder) if folder.is_dir() else _table_rows(path)
    sets = [words for row in rows if len(words := [word for word in row if len(word.split()) == 1]) > 1]
    if not sets:
        raise VetraError(
            f"{path.name} holds no synonyms. Give a file with one set of words a line, separated by commas, "
            "or the folder of a WordNet database."
        )
    if max(map(len, sets)) > _MOST_WORDS_IN_A_SET:
        raise VetraError(
            f"{path.name} has a set of more than {_MOST_WORDS_IN_A_SET:,} words. Put one set on each line."
        )
    return sets


def _table_rows(path: Path) -> list[list[str]]:
    return [
        [word.strip() for cell in row.cells for word in _SEPARATORS.split(cell)]
        for sheet in read_sheets(path.name, read_bytes(path))
        for row in sheet.rows
    ]


def _wordnet_rows(folder: Path) -> list[list[str]]:
    files = [folder / name for name in _WORDNET_FILES if (folder / name).exists()]
    synsets = (_SYNSET.match(line) for file in files for line in read_lines(file.name, read_bytes(file)))
    # Each word is followed by a sense number, and an adjective may carry a mark such as "(p)".
    return [
        [word.partition("(")[0].replace("_", " ") for word in synset[2].split()[: 2 * int(synset[1], 16) : 2]]
        for synset in synsets
        if synset
    ]
