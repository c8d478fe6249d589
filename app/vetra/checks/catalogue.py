"""Every built-in check.

To add one, write a function from a `Bitext` to its flaws, and list it here. Its docstring is the description
that the QA lead reads.
"""

from vetra.checks import (
    characters,
    completeness,
    consistency,
    language,
    leftovers,
    markup,
    numbers,
    order,
    terminology,
)
from vetra.checks.findings import Check

# Each of these says that the line is no translation of its source, which makes finer points moot.
_UNREADABLE = ("empty", "encoding", "untranslated")
_FOREIGN = (*_UNREADABLE, "script", "language")
_WRONG_TEXT = (*_FOREIGN, "alignment")

CHECKS = (
    Check("empty", "Empty", completeness.empty, by_line=True),
    Check("encoding", "Garbled encoding", characters.garbled),
    Check("zawgyi", "Zawgyi encoding", characters.zawgyi),
    Check("untranslated", "Untranslated", completeness.untranslated, by_line=True),
    Check("script", "Wrong script", language.wrong_script, _UNREADABLE, by_line=True),
    Check("language", "Wrong language", language.wrong_language, (*_UNREADABLE, "script"), by_line=True),
    Check("alignment", "Out of place", order.misplaced, _UNREADABLE, by_line=True),
    Check(
        "repeated",
        "Repeated translation",
        consistency.repeated_translation,
        _UNREADABLE,
        needs_whole_file=True,
    ),
    Check(
        "inconsistent",
        "Inconsistent translation",
        consistency.inconsistent_translation,
        _WRONG_TEXT,
        needs_whole_file=True,
    ),
    Check("copied", "Copy of another delivery", consistency.copied_delivery, needs_whole_file=True),
    Check("partly-untranslated", "Partly untranslated", completeness.untranslated_stretch, _UNREADABLE),
    Check("length", "Too short or too long", completeness.length, _WRONG_TEXT),
    Check("numbers", "Numbers", numbers.numbers, _WRONG_TEXT),
    Check("addresses", "Web and e-mail addresses", markup.addresses, ("empty",)),
    Check("placeholders", "Placeholders", markup.placeholders, ("empty",), by_line=True),
    Check("tags", "Tags", markup.tags, ("empty",)),
    Check("brackets", "Unpaired brackets", markup.brackets, _UNREADABLE),
    Check("control-characters", "Control characters", characters.control_characters, ("encoding",)),
    Check("invisible-characters", "Invisible characters", characters.invisible_characters, ("encoding",)),
    Check("entities", "HTML entities", characters.entities),
    Check("csv-quoting", "Leftover CSV quoting", characters.csv_quoting),
    Check("chatbot", "Chatbot's words", leftovers.chatbot, by_line=True),
    Check("translator-note", "Translator's note", leftovers.translators_note),
    Check("required-term", "Glossary term missing", terminology.required_terms, _WRONG_TEXT, by_line=True),
    Check("forbidden-term", "Forbidden term", terminology.forbidden_terms, by_line=True),
)
