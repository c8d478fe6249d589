"""Giving METEOR a language's synonyms."""

from pathlib import Path

from vetra.languages import base_language, language_name
from vetra.metrics.synonyms import Synonyms
from vetra.workflows.project import Project
from vetra_db.tables.measures import synonym_list


def load_synonyms(project: Project, lang: str, path: Path) -> int:
    """They replace any that the language had. Returns the number of sets."""
    from vetra.formats.synonym_lists import read_synonyms  # brings the spreadsheet readers with it

    lang, synonyms = base_language(lang), Synonyms.of(read_synonyms(path))
    with project.change(f"Load {language_name(lang)} synonyms from {path.name}") as change:
        change.delete(synonym_list, lang=lang)
        change.insert_row(synonym_list, lang=lang, text=synonyms.text)
    return len(synonyms.sets)
