"""What a file's name and folder say about it."""

from pathlib import PurePath

from vetra.formats.headings import words_in
from vetra.languages import languages_in_file_name, parse_language

_FOLDERS_SEARCHED = 2


def named_languages(path: PurePath) -> tuple[str | None, str | None]:
    """The source language and the file's own: from its name, or from a folder such as `de` or `en-de`."""
    source_lang, lang = languages_in_file_name(path.name)
    for folder in path.parts[-2 : -2 - _FOLDERS_SEARCHED : -1]:
        of_source, own = languages_in_file_name(folder)
        if of_source or (folder == path.parent.name and parse_language(folder)):
            source_lang, lang = source_lang or of_source, lang or own
    return source_lang, lang


def shared_folders(one: PurePath, other: PurePath) -> int:
    pairs = enumerate(zip(one.parent.parts, other.parent.parts, strict=False))
    return next((depth for depth, (a, b) in pairs if a != b), min(len(one.parts), len(other.parts)) - 1)


def kinship(one: PurePath, other: PurePath) -> tuple[int, int]:
    """How surely two files belong together: by their folders, and then by the words in their names."""
    return shared_folders(one, other), len({*words_in(one.stem)} & {*words_in(other.stem)})
